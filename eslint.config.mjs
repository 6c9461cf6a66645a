import js from "@eslint/js";
import obsidianmd from "eslint-plugin-obsidianmd";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig(
  globalIgnores(["core/", "target/", "dist/", "release/", "demo-vault/", "main.js", "tests/fixtures/"]),
  {
    // What runs inside Obsidian follows the community catalogue's rules, which include the type-checked ones.
    basePath: "plugin/src",
    extends: [obsidianmd.configs.recommended],
  },
  // The rules for dependencies.
  { files: ["package.json"], extends: [obsidianmd.configs.recommended] },
  {
    files: ["plugin/cli/**/*.mts", "scripts/**/*.mjs", "*.config.mjs"],
    extends: [js.configs.recommended, tseslint.configs.recommendedTypeChecked],
    // tsc checks these files, and knows Node's globals.
    rules: { "no-undef": "off" },
  },
  {
    files: ["plugin/**/*.{ts,tsx,mts}", "scripts/**/*.mjs", "*.config.mjs"],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: ["tests/**/*.ts"],
    extends: [js.configs.recommended, tseslint.configs.recommended],
  },
);

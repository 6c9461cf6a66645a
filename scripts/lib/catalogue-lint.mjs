// The lint of the catalogue's review: Obsidian's recommended rules on every file that its list does not pass over.
// The list is at https://docs.obsidian.md/community-directory/faq.

import obsidianmd from "eslint-plugin-obsidianmd";
import { defineConfig, globalIgnores } from "eslint/config";

export default defineConfig(
  globalIgnores(["dist/", "**/pkg/", "**/tests/", "**/scripts/", "**/docs/", "**/*.{cjs,mjs,cts,mts}", "main.js"]),
  obsidianmd.configs.recommended,
  { files: ["**/*.{ts,tsx}"], languageOptions: { parserOptions: { projectService: true } } },
);

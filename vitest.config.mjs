import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "#core": fileURLToPath(new URL("core/pkg/debrief_core.js", import.meta.url)) } },
  test: {
    include: ["tests/**/*.test.ts"],
    // These only catch a hang: a test may start a browser, or compile the core, on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

import { defineConfig } from "vitest/config";
import { bindingsModule } from "./esbuild.config.mjs";

export default defineConfig({
  plugins: [
    {
      name: "bindings",
      resolveId: (id) => (id === "inline:bindings" ? "\0bindings" : null),
      load: (id) => (id === "\0bindings" ? bindingsModule() : null),
    },
  ],
  test: {
    include: ["tests/**/*.test.ts"],
    setupFiles: ["tests/support/setup.ts"],
    // A worker keeps its browser and its compiled core from one file to the next.
    isolate: false,
    // The default leaves a core idle, though a test mostly waits for its browser.
    maxWorkers: "100%",
    // These only catch a hang: a test may start a browser, or compile the core, on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
});

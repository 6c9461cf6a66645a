// Measures the plugin's load, and its main-thread tasks on first use. Needs a build.

import { startVitest } from "vitest/node";

await startVitest("test", [], { watch: false, include: ["tests/plugin/startup.measure.ts"] });

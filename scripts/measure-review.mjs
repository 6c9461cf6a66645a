// Measures how long the review's screens take to draw. Needs a build.

import { startVitest } from "vitest/node";

await startVitest("test", [], { watch: false, include: ["tests/review/speed.measure.ts"] });

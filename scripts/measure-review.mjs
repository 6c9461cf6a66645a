// Measures how long the review's screens take to draw. Given VAULTS [REPLIES], it measures how long real reviews are:
// each folder in VAULTS is a campaign with one transcript, and REPLIES has a model's reply for it as FOLDER.json.
// Needs a build.

import { startVitest } from "vitest/node";

const [VAULTS = "", REPLIES = ""] = process.argv.slice(2);
const include = [`tests/review/${VAULTS ? "length" : "speed"}.measure.ts`];
await startVitest("test", [], { watch: false, include, env: { VAULTS, REPLIES } });

// Builds main.js and dist/cli.js. With --dev it skips optimisation, which takes minutes.
import { execFileSync } from "node:child_process";
import { bundle } from "../esbuild.config.mjs";

const release = !process.argv.includes("--dev");
const wasm = "core/pkg/debrief_core_bg.wasm";

const flags = ["--target", "web", "--no-pack", "--no-opt", release ? "--release" : "--dev"];
execFileSync("wasm-pack", ["--quiet", "build", "core", ...flags], { stdio: "inherit" });
if (release) execFileSync(process.execPath, ["node_modules/binaryen/bin/wasm-opt", "-O2", wasm, "-o", wasm]);
await bundle({ release });

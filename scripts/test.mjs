// npm test: every check, side by side. One that fails does not hide the others.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { build } from "./lib/build.mjs";
import { ensureChromium } from "./lib/chromium.mjs";
import { isPrebuiltCurrent, STALE } from "./lib/prebuilt.mjs";
import { announce, Failure, script } from "./lib/process.mjs";
import { ensureLinters, ensureRust } from "./lib/rust.mjs";

const node = process.execPath;
const FUZZ = ["--manifest-path", "fuzz/Cargo.toml"];

/** @typedef {[name: string, program: string, ...args: string[]]} Check */

/**
 * The checks of one lane run in turn. Cargo's share a lane because they would wait for each other's lock.
 * @type {Check[][]}
 */
const LANES = [
  [["Vitest", node, "node_modules/vitest/vitest.mjs", "run"]],
  [
    ["cargo test", "cargo", "test", "--locked", "--workspace", "--no-fail-fast", "--quiet"],
    ["clippy", "cargo", "clippy", "--locked", "--workspace", "--all-targets", "--quiet", "--", "-D", "warnings"],
  ],
  [
    ["rustfmt", "cargo", "fmt", "--all", "--check"],
    ["rustfmt of fuzz/", "cargo", "fmt", ...FUZZ, "--check"],
    ["rustfmt of the tools", "cargo", "fmt", "--manifest-path", "scripts/tools/Cargo.toml", "--check"],
    ["Prettier", node, "node_modules/prettier/bin/prettier.cjs", "--check", "."],
    ["tsc", node, "node_modules/typescript/bin/tsc"],
    ["ESLint", node, "node_modules/eslint/bin/eslint.js", "--max-warnings", "0", "."],
  ],
];

await script(async () => {
  // Ahead of the build, so that what is missing is reported at once.
  ensureChromium();
  ensureRust();
  ensureLinters();
  await build({ dev: true });

  announce("Running the checks. Each prints its output when it ends");
  const failed = (await Promise.all(LANES.map(failuresIn))).flat();
  if (!isPrebuiltCurrent()) announce(STALE);
  if (failed.length > 0) throw new Failure(`These checks failed: ${failed.join(", ")}.`);
  console.log(`\nAll ${LANES.flat().length} checks passed.`);
});

/** @param {Check[]} lane */
async function failuresIn(lane) {
  const failed = [];
  for (const [name, program, ...args] of lane) {
    const start = performance.now();
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
    /** @type {Buffer[]} */
    const printed = [];
    for (const stream of [child.stdout, child.stderr]) stream.on("data", printed.push.bind(printed));
    await once(child, "close");
    const passed = child.exitCode === 0;
    announce(`${name} ${passed ? "passed" : "FAILED"} in ${Math.round((performance.now() - start) / 1000)} s`);
    process.stdout.write(Buffer.concat(printed));
    if (!passed) failed.push(name);
  }
  return failed;
}

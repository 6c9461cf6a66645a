// npm run check-catalogue: repeats the automated review of Obsidian's catalogue on the last commit. It is stricter than
// the real one, since a warning fails it too.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { build } from "./lib/build.mjs";
import { isPrebuiltCurrent, STALE } from "./lib/prebuilt.mjs";
import { npm } from "./lib/npm.mjs";
import { announce, Failure, output, run, script } from "./lib/process.mjs";

/** Code made from text at run time, and the names that obfuscators give. */
const SUSPECT = /\beval\(|\bFunction\(["'`]|\bnew Function\b|_0x[\da-f]+/;

await script(async () => {
  if (!isPrebuiltCurrent()) throw new Failure(STALE);
  await build();

  const clone = mkdtempSync(join(tmpdir(), "session-debrief-"));
  try {
    announce("Building a fresh clone without Rust");
    run("git", ["clone", "--quiet", ".", clone]);
    hideRust(clone);
    npm(["ci", "--no-audit", "--no-fund"], clone);
    npm(["run", "build"], clone);

    const bundle = readFileSync(join(clone, "main.js"), "utf8");
    if (bundle !== readFileSync("main.js", "utf8")) throw new Failure("The last commit builds another main.js.");
    const suspect = SUSPECT.exec(bundle)?.[0];
    if (suspect) throw new Failure(`main.js holds "${suspect}", which the review takes for hidden code.`);

    announce("Linting the clone as the catalogue does");
    const lint = ["--config", "scripts/lib/catalogue-lint.mjs", "--max-warnings", "0", "."];
    run(process.execPath, ["node_modules/eslint/bin/eslint.js", ...lint], { cwd: clone });
  } finally {
    rmSync(clone, { recursive: true, force: true });
  }
  console.log("The build needs no Rust and gives the same main.js, and the lint finds nothing.");
});

/** @param {string} empty A folder without Rust. */
function hideRust(empty) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  process.env.PATH = folders.filter((folder) => !output(join(folder, "rustc"), ["--version"])).join(delimiter);
  process.env.CARGO_HOME = process.env.RUSTUP_HOME = empty;
}

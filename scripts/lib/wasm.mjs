import { readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { run } from "./process.mjs";
import { CARGO_HOME, ensureRust, TARGET } from "./rust.mjs";
import { ensureTools } from "./tools.mjs";

/** How the paths of the built core's files start. */
export const CORE = "core/pkg/debrief_core";

/**
 * Compiles a crate, and writes its wasm, glue and types to files whose paths start with `stem`. A release is packed
 * with xz as well. There is no wasm-opt: after link-time optimisation it makes the packed core no smaller or quicker.
 * @param {string} crate
 * @param {string} stem
 * @param {{ release: boolean, names?: boolean }} options
 */
export function compileWasm(crate, stem, { release, names = false }) {
  ensureRust();
  const tools = ensureTools();
  const cargo = ["build", "--locked", "--package", crate, "--target", TARGET, "--target-dir", "target"];
  // Wholly unoptimised, the core is so large that every test of a screen spends seconds on starting it. With several
  // units to a crate, the linker drops one that nothing calls, and the TypeScript types that it holds.
  const quick = ["--config", "profile.dev.opt-level=1", "--config", "profile.dev.codegen-units=1"];
  run("cargo", [...cargo, ...(release ? ["--release", "--config", withoutLocalPaths()] : quick)]);

  const compiled = `target/${TARGET}/${release ? "release" : "debug"}/${crate.replaceAll("-", "_")}.wasm`;
  run(tools, ["bind", compiled, dirname(stem), basename(stem), ...(names ? ["--names"] : [])]);
  if (release) run(tools, ["xz", `${stem}_bg.wasm`, `${stem}_bg.wasm.xz`]);
  markAsModule(stem);
}

/**
 * Without it, Node warns that it had to guess the glue's kind of module.
 * @param {string} stem
 */
export function markAsModule(stem) {
  writeFileSync(join(dirname(stem), "package.json"), '{ "type": "module" }\n');
}

/** A setting that keeps this machine's folders out of the libraries' panic messages, and so out of a release. */
function withoutLocalPaths() {
  run("cargo", ["fetch", "--locked", "--quiet", "--target", TARGET]);
  const sources = join(CARGO_HOME, "registry", "src");
  const flags = readdirSync(sources).map((registry) => `--remap-path-prefix=${join(sources, registry)}=crates`);
  return `target.${TARGET}.rustflags=${JSON.stringify(flags)}`;
}

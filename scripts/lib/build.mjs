import { ensurePackages } from "./npm.mjs";
import { isPrebuiltCurrent, restorePrebuilt } from "./prebuilt.mjs";
import { announce } from "./process.mjs";
import { compileWasm, CORE } from "./wasm.mjs";

/**
 * Sets up what is missing, then writes core/pkg, main.js and dist/cli.js. `--dev` skips the slow optimisation, and
 * `--names` keeps the functions' names for a profiler or a stack trace.
 */
export async function build({ dev = process.argv.includes("--dev") } = {}) {
  const names = process.argv.includes("--names");
  const prebuilt = !names && isPrebuiltCurrent();
  ensurePackages();

  if (prebuilt) {
    announce("Unpacking core/prebuilt, which was compiled from these very sources");
    await restorePrebuilt();
  } else {
    const why = names ? "with its names" : "since core/prebuilt is out of date";
    announce(`Compiling the core ${why}. ${dev ? "It will be barely optimised" : "Optimising it takes a few minutes"}`);
    compileWasm("debrief-wasm", CORE, { release: !dev, names });
  }

  announce("Bundling main.js and dist/cli.js");
  // Imported late, because esbuild may only just have been installed.
  const { bundle } = await import("../../esbuild.config.mjs");
  await bundle({ release: prebuilt || !dev });
}

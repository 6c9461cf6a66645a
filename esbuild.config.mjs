import { chmod, readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { sha256 } from "./scripts/lib/digest.mjs";

const WASM = "core/pkg/debrief_core_bg.wasm";

/** @type {import("esbuild").BuildOptions} */
const shared = {
  bundle: true,
  format: "cjs",
  target: "es2022",
  logLevel: "warning",
};

/**
 * The source of `inline:bindings`. wasm-bindgen's glue keeps its one instance in module variables for good. Wrapped in
 * a function, it can be made again after a panic has left that instance unusable.
 */
export async function bindingsModule() {
  const glue = await readFile(new URL("core/pkg/debrief_core.js", import.meta.url), "utf8");
  const { code } = await transform(glue, { format: "iife", globalName: "bindings" });
  return `export default function makeBindings() {\n${code}\nreturn bindings;\n}`;
}

/**
 * Serves `inline:bindings`, and the given `inline:NAME` imports as strings.
 * @param {Record<string, string>} texts
 * @returns {import("esbuild").Plugin}
 */
function inline(texts) {
  return {
    name: "inline",
    setup(bundler) {
      bundler.onResolve({ filter: /^inline:/ }, ({ path }) => ({ path: path.slice(7), namespace: "inline" }));
      // xz-decompress asks for Node's streams, which it uses only where there are no others and which a phone lacks.
      bundler.onResolve({ filter: /^stream\/web$/ }, () => ({ path: "nothing", namespace: "inline" }));
      bundler.onLoad({ filter: /./, namespace: "inline" }, async ({ path }) =>
        path === "bindings" ? { contents: await bindingsModule() } : { contents: texts[path] ?? "", loader: "text" },
      );
    },
  };
}

/**
 * The options for a bundle that may import the wasm in core/pkg and the worker.
 * @param {{ release: boolean, smallest?: boolean }} options
 * @returns {Promise<import("esbuild").BuildOptions>}
 */
export async function inlinedOptions({ release, smallest = false }) {
  // xz saves a quarter, but takes longer to pack and to unpack.
  const packed = smallest ? await readFile(`${WASM}.xz`) : gzipSync(await readFile(WASM), { level: release ? 9 : 1 });
  const { outputFiles } = await build({
    ...shared,
    entryPoints: ["plugin/src/engine/worker.ts"],
    format: "iife",
    minify: release,
    write: false,
    plugins: [inline({})],
  });
  return { ...shared, plugins: [inline({ wasm: packed.toString("base64"), worker: outputFiles[0]?.text ?? "" })] };
}

/**
 * Tells whoever reads a bundle what its one long string is, and how to check that.
 * @param {string} packer
 */
async function aboutTheCore(packer) {
  return `/*!
Session Debrief, bundled by esbuild from the TypeScript in its repository's plugin/ folder.
The long base64 string below is its engine: WebAssembly, compiled from the Rust in core/, and packed with ${packer} to keep
this file small. It only computes, and has no access to files or the network.
Unpacked with "base64 -d | ${packer} -d", its SHA-256 is ${sha256(await readFile(WASM))}.
*/`;
}

/**
 * Writes main.js and dist/cli.js around the wasm in core/pkg.
 * @param {{ release: boolean }} options
 */
export async function bundle({ release }) {
  // The dictionary's sources ask that their notices go with every copy.
  const footer = { js: `/*!\n${await readFile("core/text/src/lexicon/NOTICE", "utf8")}*/` };
  await build({
    ...(await inlinedOptions({ release, smallest: release })),
    banner: { js: await aboutTheCore(release ? "xz" : "gzip") },
    footer,
    entryPoints: ["plugin/src/main.ts"],
    outfile: "main.js",
    external: ["obsidian", "@codemirror/*"],
    minify: release,
  });
  await build({
    ...(await inlinedOptions({ release })),
    footer,
    entryPoints: ["plugin/cli/main.mts"],
    outfile: "dist/cli.js",
    platform: "node",
    banner: { js: `#!/usr/bin/env node\n${await aboutTheCore("gzip")}` },
  });
  await chmod("dist/cli.js", 0o755);
}

import { chmod, readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const shared = {
  bundle: true,
  format: "cjs",
  target: "es2022",
  alias: { "#core": "./core/pkg/debrief_core.js" },
  // wasm-bindgen's glue names it for a default that is never used here.
  define: { "import.meta.url": "undefined" },
  logLevel: "warning",
};

/**
 * Serves `inline:NAME` imports as strings.
 * @param {Record<string, string>} texts
 * @returns {import("esbuild").Plugin}
 */
function inline(texts) {
  return {
    name: "inline",
    setup(bundler) {
      bundler.onResolve({ filter: /^inline:/ }, ({ path }) => ({ path: path.slice(7), namespace: "inline" }));
      bundler.onLoad({ filter: /./, namespace: "inline" }, ({ path }) => ({ contents: texts[path], loader: "text" }));
    },
  };
}

/**
 * Writes main.js and dist/cli.js around the wasm in core/pkg.
 * @param {{ release: boolean }} options
 */
export async function bundle({ release }) {
  const wasm = gzipSync(await readFile("core/pkg/debrief_core_bg.wasm"), { level: release ? 9 : 1 }).toString("base64");
  await build({
    ...shared,
    entryPoints: ["plugin/src/main.ts"],
    outfile: "main.js",
    external: ["obsidian", "@codemirror/*"],
    minify: release,
    plugins: [inline({ wasm })],
  });
  await build({
    ...shared,
    entryPoints: ["plugin/cli/main.ts"],
    outfile: "dist/cli.js",
    platform: "node",
    banner: { js: "#!/usr/bin/env node" },
    plugins: [inline({ wasm })],
  });
  await chmod("dist/cli.js", 0o755);
}

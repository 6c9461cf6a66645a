// core/prebuilt holds the last release's core, because the catalogue's review builds without Rust. It is used only
// while the sources are those that it was compiled from.

import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { digestOf, sha256 } from "./digest.mjs";
import { readJson } from "./json.mjs";
import { Failure, output } from "./process.mjs";
import { TOOL_SOURCES } from "./tools.mjs";
import { CORE, markAsModule } from "./wasm.mjs";

const FOLDER = "core/prebuilt";
const STAMP = `${FOLDER}/stamp.json`;
/** The generated code has endings that the catalogue's lint passes over. */
const COPIES = Object.entries({
  [`${CORE}_bg.wasm.xz`]: `${FOLDER}/debrief_core.wasm.xz`,
  [`${CORE}.js`]: `${FOLDER}/debrief_core.mjs`,
  [`${CORE}.d.ts`]: `${FOLDER}/debrief_core.d.mts`,
});
const NOT_COMPILED = /^core\/(pkg|prebuilt)$|\/(tests|tests\.rs|snapshots|target|\..*)$|\.snap(\.new)?$/;

export const STALE = `${FOLDER} was not compiled from these sources. Before a release, run: npm run build-core`;

/** @typedef {{ sources: string, files: string, wasm: string, compiler?: string }} Stamp */

export function isPrebuiltCurrent() {
  return existsSync(STAMP) && readStamp().sources === sourcesDigest();
}

export function sourcesDigest() {
  return digestOf(["Cargo.toml", "Cargo.lock", ...TOOL_SOURCES, ...sourcesIn("core")]);
}

/**
 * Keeps the release build that is in core/pkg.
 * @param {string} sources Their digest from before the build, which is long enough for someone to edit them.
 */
export function savePrebuilt(sources) {
  mkdirSync(FOLDER, { recursive: true });
  for (const [built, kept] of COPIES) copyFileSync(built, kept);
  const wasm = sha256(readFileSync(`${CORE}_bg.wasm`));
  /** @type {Stamp} */
  const stamp = { sources, files: filesDigest(), wasm, compiler: output("rustc", ["--version"]) };
  writeFileSync(STAMP, `${JSON.stringify(stamp, null, 2)}\n`);
}

/** Fills core/pkg as a release build would. */
export async function restorePrebuilt() {
  if (readStamp().files !== filesDigest()) {
    throw new Failure(`The files in ${FOLDER} have been changed. Restore them, or run: npm run build-core`);
  }
  mkdirSync(dirname(CORE), { recursive: true });
  for (const [built, kept] of COPIES) copyFileSync(kept, built);
  markAsModule(CORE);
  // Imported late, because it may only just have been installed.
  const { default: xz } = await import("xz-decompress");
  const unpacked = new xz.XzReadableStream(new Blob([readFileSync(`${CORE}_bg.wasm.xz`)]).stream());
  writeFileSync(`${CORE}_bg.wasm`, Buffer.from(await new Response(unpacked).arrayBuffer()));
}

function readStamp() {
  return /** @type {Stamp} */ (readJson(STAMP));
}

function filesDigest() {
  return digestOf(COPIES.map(([, kept]) => kept));
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sourcesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (NOT_COMPILED.test(path)) return [];
    return entry.isDirectory() ? sourcesIn(path) : [path];
  });
}

// The licences of the libraries in main.js and dist/cli.js, which ask that their notices go with every release.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson } from "./json.mjs";
import { Failure, output } from "./process.mjs";

/** @typedef {{ name: string, version: string, license?: string | null }} Manifest */
/** @typedef {Manifest & { folder: string }} Library */

/** Each licence text once, under the libraries that it covers. */
export async function notices() {
  /** @type {Map<string, string[]>} */
  const covered = new Map();
  for (const library of [...(await packages()), ...crates()]) {
    const name = `${library.name} ${library.version}`;
    for (const text of licencesOf(library)) covered.set(text, [...(covered.get(text) ?? []), name]);
  }
  const entries = [...covered].map(([text, names]) => `${names.join(", ")}\n\n${text}\n`);
  return ["Session Debrief includes these libraries.\n", ...entries].join(`\n${"=".repeat(79)}\n`);
}

/** @param {Library} library */
function licencesOf({ folder, license }) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const licences = files.filter(({ name }) => /^(licen[cs]e|copying|copyright|notice)/i.test(name));
  const texts = licences.map(({ name }) => readFileSync(join(folder, name), "utf8").trim());
  return texts.length > 0 ? new Set(texts) : [`Licence: ${license}. The package holds no copy of it.`];
}

/** @returns {Promise<Library[]>} */
async function packages() {
  // Imported late, because esbuild may only just have been installed.
  const { build } = await import("esbuild");
  const { metafile } = await build({
    entryPoints: ["plugin/src/main.ts", "plugin/cli/main.mts"],
    external: ["obsidian", "@codemirror/*", "inline:*", "node:*", "stream/web"],
    bundle: true,
    metafile: true,
    outdir: "release",
    write: false,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  return [...new Set(folders)].map((folder) => ({
    .../** @type {Manifest} */ (readJson(join(folder, "package.json"))),
    folder,
  }));
}

/** @returns {Library[]} */
function crates() {
  const target = "wasm32-unknown-unknown";
  const edges = ["--edges", "normal,no-proc-macro", "--prefix", "none"];
  const tree = output("cargo", ["tree", "--locked", "--package", "debrief-wasm", "--target", target, ...edges]);
  const metadata = output("cargo", ["metadata", "--locked", "--format-version", "1", "--filter-platform", target]);
  if (!tree || !metadata) throw new Failure("Cargo could not list the core's libraries.");
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {unknown} */
  const parsed = JSON.parse(metadata);
  return /** @type {{ packages: (Manifest & { source: string | null, manifest_path: string })[] }} */ (parsed).packages
    .filter(({ name, version, source }) => source !== null && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

import { readFileSync } from "node:fs";

/**
 * @param {string} file
 * @returns {unknown}
 */
export function readJson(file) {
  return JSON.parse(readFileSync(file, "utf8"));
}

/** @param {string} file A manifest.json or a package.json. */
export function versionIn(file) {
  return /** @type {{ version: string }} */ (readJson(file)).version;
}

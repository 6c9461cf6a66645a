import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** @param {string | Uint8Array} content */
export function sha256(content) {
  return createHash("sha256").update(content).digest("hex");
}

/**
 * Changes whenever one of the files is edited or renamed.
 * @param {string[]} files
 */
export function digestOf(files) {
  const lines = files.toSorted().map((file) => `${sha256(readFileSync(file))}  ${file}\n`);
  return sha256(lines.join(""));
}

import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";

export const PLUGIN_ID = "session-debrief";

/**
 * Copies the three files that Obsidian installs.
 * @param {string} folder
 */
export function copyPlugin(folder) {
  mkdirSync(folder, { recursive: true });
  for (const file of ["main.js", "manifest.json", "styles.css"]) copyFileSync(file, join(folder, file));
}

/**
 * Installs or updates the built plugin, leaving its settings as they are.
 * @param {string} vault
 */
export function installPlugin(vault) {
  const folder = join(vault, ".obsidian", "plugins", PLUGIN_ID);
  copyPlugin(folder);
  return folder;
}

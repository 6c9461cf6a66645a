import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { STORE_FOLDER } from "../../src/shell/files";
import { readSettings, SETTINGS_FILE, type Settings } from "../../src/shell/settings";
import { Stop } from "../errors";
import type { Output } from "../output";
import { cause, unlessMissing } from "./disk";

const CONFIG_FOLDER = ".obsidian";
const VAULT_MARKS = [CONFIG_FOLDER, STORE_FOLDER, "campaign-context.md"];

/** The vault around the first of these places that lies in one. Obsidian's own mark counts most. */
export function vaultAround(places: string[]): string | undefined {
  for (const place of places) {
    const folders = [place];
    for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
    for (const mark of VAULT_MARKS) {
      const found = folders.find((folder) => existsSync(join(folder, mark)));
      if (found) return found;
    }
  }
  return undefined;
}

export function requireFolder(folder: string): void {
  const stats = unlessMissing(() => statSync(folder));
  if (!stats?.isDirectory()) throw new Stop(`The vault ${folder} ${stats ? "is not a folder" : "does not exist"}.`);
}

/** The plugin's saved settings. They say what is private, so a file that cannot be read stops the command. */
export function savedSettings(root: string, out: Output): Settings {
  const file = `${CONFIG_FOLDER}/${SETTINGS_FILE}`;
  let stored: unknown;
  try {
    stored = readJson(join(root, file));
  } catch (error) {
    throw new Stop(`Could not read the settings in ${file}, which say what is private: ${cause(error)}.`);
  }
  const { settings, warnings } = readSettings(stored);
  for (const warning of warnings) out.warn(`${file}: ${warning}`);
  return settings;
}

/** Whether Obsidian is set to write Markdown links in this vault, not wikilinks. */
export function usesMarkdownLinks(root: string): boolean {
  try {
    return (
      (readJson(join(root, CONFIG_FOLDER, "app.json")) as { useMarkdownLinks?: unknown }).useMarkdownLinks === true
    );
  } catch {
    return false;
  }
}

function readJson(file: string): unknown {
  // Trimming also drops a byte order mark.
  return JSON.parse(unlessMissing(() => readFileSync(file, "utf8").trim()) || "{}");
}

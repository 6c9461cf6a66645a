import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Privacy } from "#core";
import { STORE_FOLDER } from "../../src/shell/files";
import { readSettings, SETTINGS_FILE, type Settings } from "../../src/shell/settings";
import { Stop } from "../errors.mts";
import type { Output } from "../output.mts";
import { cause, unlessMissing } from "./disk.mts";

const CONFIG_FOLDER = ".obsidian";

/** The vault around the first of these places that lies in one. Obsidian's own mark counts most. */
export function vaultAround(places: string[]): string | undefined {
  const holds = (name: string) => (folder: string) => existsSync(join(folder, name));
  for (const place of places) {
    for (const isVault of [isObsidianVault, holds(STORE_FOLDER), holds("campaign-context.md")]) {
      const found = foldersAround(place).find(isVault);
      if (found) return found;
    }
  }
  return undefined;
}

export function requireFolder(folder: string): void {
  const stats = unlessMissing(() => statSync(folder));
  if (!stats?.isDirectory()) throw new Stop(`The vault ${folder} ${stats ? "is not a folder" : "does not exist"}.`);
}

/**
 * The plugin's saved settings. They say what is private, so a file that cannot be read stops the command. A vault can
 * have a configuration folder for each device, and what any of them makes private is so.
 */
export function savedSettings(root: string, out: Output): Settings & { privacy: Privacy } {
  const vault = foldersAround(root).find(isObsidianVault) ?? root;
  const [settings = readSettings({}).settings, ...others] = configFolders(vault).map((folder) => {
    const file = relative(root, join(vault, folder, SETTINGS_FILE));
    let stored: unknown;
    try {
      stored = readJson(join(root, file));
    } catch (error) {
      throw new Stop(`Could not read the settings in ${file}, which say what is private: ${cause(error)}.`);
    }
    const { settings, warnings } = readSettings(stored);
    for (const warning of warnings) out.warn(`${file}: ${warning}`);
    return settings;
  });
  const all = (key: keyof Settings["privacy"]) => [settings, ...others].flatMap(({ privacy }) => privacy[key]);
  const privacy = { headings: all("headings"), callouts: all("callouts"), tags: all("tags"), folders: all("folders") };
  return { ...settings, privacy: { ...privacy, within: relative(vault, root) } };
}

/** Whether Obsidian is set to write Markdown links in this vault, not wikilinks. */
export function usesMarkdownLinks(root: string): boolean {
  try {
    return (
      (readJson(join(root, configFolders(root)[0] ?? CONFIG_FOLDER, "app.json")) as { useMarkdownLinks?: unknown })
        .useMarkdownLinks === true
    );
  } catch {
    return false;
  }
}

function foldersAround(place: string): string[] {
  return dirname(place) === place ? [place] : [place, ...foldersAround(dirname(place))];
}

function isObsidianVault(folder: string): boolean {
  return existsSync(join(folder, CONFIG_FOLDER)) || configFolders(folder).length > 0;
}

/** Those that hold the plugin's settings, the usual one first. Obsidian takes any name that starts with a dot. */
function configFolders(vault: string): string[] {
  const names = new Set([CONFIG_FOLDER, ...namesIn(vault).filter((name) => name.startsWith("."))]);
  return [...names].filter((name) => existsSync(join(vault, name, SETTINGS_FILE)));
}

/** A folder above the vault may be closed to the user. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function readJson(file: string): unknown {
  // Trimming also drops a byte order mark.
  return JSON.parse(unlessMissing(() => readFileSync(file, "utf8").trim()) || "{}");
}

import { isRecord } from "./json";
import { readModelSettings, type ModelSettings } from "./model/settings";
import { readSpeechSettings, type SpeechSettings } from "./speech/settings";
import { StoredValues } from "./stored-values";

/** Where Obsidian keeps the settings, relative to the vault's configuration folder. The command line reads them too. */
export const SETTINGS_FILE = "plugins/session-debrief/data.json";

const SETTINGS_VERSION = 1;
export const MAX_EVENTS = { min: 1, max: 200, usual: 30 };

export interface Settings {
  version: number;
  /** The most events that a recap holds unless the user adds more. */
  maxEvents: number;
  /** What is private besides DM Secrets sections and `%%` comments. */
  privacy: { headings: string[]; callouts: string[]; tags: string[]; folders: string[] };
  model: ModelSettings;
  speech: SpeechSettings;
  /** The folder that holds `campaigns/`, and the campaign last played. Both may be empty. */
  ironsworn: { game: string; campaign: string };
}

/**
 * Checks stored settings. A missing value takes its default, and so does an unusable one, with a warning. Unknown keys
 * stay, so that saving loses nothing written by a newer version on another device.
 */
export function readSettings(data: unknown): { settings: Settings; warnings: string[] } {
  const warnings = data === null || data === undefined || isRecord(data) ? [] : ["The settings are not a JSON object."];
  const stored = new StoredValues(data, warnings);
  const privacy = stored.group("privacy");
  const ironsworn = stored.group("ironsworn");
  const settings = stored.with({
    version: stored.integer("version", { min: 1, max: Number.MAX_SAFE_INTEGER, usual: SETTINGS_VERSION }),
    maxEvents: stored.integer("maxEvents", MAX_EVENTS),
    privacy: privacy.with({
      headings: privacy.list("headings"),
      callouts: privacy.list("callouts"),
      tags: privacy.list("tags"),
      folders: privacy.list("folders"),
    }),
    model: readModelSettings(stored.group("model")),
    speech: readSpeechSettings(stored.group("speech")),
    ironsworn: ironsworn.with({ game: ironsworn.text("game"), campaign: ironsworn.text("campaign") }),
  });
  return { settings, warnings };
}

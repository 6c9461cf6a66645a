import { Notice } from "obsidian";
import { messageOf } from "../engine/engine";
import type { Services } from "../services";

/** Saves after a control has changed a setting, and tells the user when that fails. */
export async function saveOrTell(services: Services): Promise<void> {
  try {
    await services.saveSettings();
  } catch (error) {
    new Notice(`The settings could not be saved, and last only until the app closes: ${messageOf(error)}`);
  }
}

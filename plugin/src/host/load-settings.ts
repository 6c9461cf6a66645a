import { Notice, type Plugin } from "obsidian";
import { readSettings, SETTINGS_FILE, type Settings } from "../shell/settings";

/** Never writes, so a damaged file stays as it is for the user to mend. They are told, since it may hold what is private. */
export async function loadSettings(plugin: Plugin): Promise<Settings> {
  const { vault, workspace } = plugin.app;
  const path = `${vault.configDir}/${SETTINGS_FILE}`;
  const data: unknown = await plugin.loadData().catch(() => undefined);
  const { settings, warnings } = readSettings(data);
  workspace.onLayoutReady(async () => {
    if ((data ?? null) === null && (await vault.adapter.exists(path))) {
      warnings.push("It is not valid JSON, so the default settings are used.");
    }
    if (warnings.length > 0) new Notice(`Session Debrief found a problem in ${path}. ${warnings.join(" ")}`, 0);
  });
  return settings;
}

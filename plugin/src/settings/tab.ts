import { PluginSettingTab } from "obsidian";
import type { Services } from "../services";
import { SECTIONS } from "./sections";

export class SettingsTab extends PluginSettingTab {
  constructor(private readonly services: Services) {
    super(services.app, services.plugin);
  }

  override display(): void {
    this.containerEl.empty();
    this.containerEl.addClass("debrief-settings");
    for (const section of SECTIONS) section(this.containerEl.createDiv("debrief-settings-section"), this.services);
  }
}

import { PluginSettingTab, requireApiVersion, SettingGroup, type SettingDefinitionItem } from "obsidian";
import type { Services } from "../../services";
import type { Section } from "../rows";
import { sections } from "./sections";

/** Obsidian 1.13 draws and searches the definitions itself. For earlier versions, `display` draws the same ones. */
export class SettingsTab extends PluginSettingTab {
  override icon = "scroll-text";

  constructor(private readonly services: Services) {
    super(services.app, services.plugin);
    this.containerEl.addClass("debrief-settings");
  }

  override getSettingDefinitions(): SettingDefinitionItem[] {
    return this.currentSections().map((section) => ({ type: "group", ...section }));
  }

  override display(): void {
    this.drawSections();
  }

  /** Call when the settings have changed under the tab, open or not. */
  followSettings(): void {
    if (requireApiVersion("1.13.0")) this.update();
    else if (this.containerEl.isShown()) this.drawSections();
  }

  private currentSections(): Section[] {
    return sections(this.services, (field) => {
      this.followSettings();
      this.containerEl.querySelector<HTMLElement>(`.${field}`)?.focus();
    });
  }

  private drawSections(): void {
    this.containerEl.empty();
    for (const { heading, items } of this.currentSections()) {
      const group = new SettingGroup(this.containerEl);
      if (heading) group.setHeading(heading);
      for (const { name, desc = "", render } of items) {
        group.addSetting((setting) => {
          setting.setName(name).setDesc(desc);
          render?.(setting);
        });
      }
    }
  }
}

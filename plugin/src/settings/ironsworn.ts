import { normalizePath, Setting } from "obsidian";
import type { Services } from "../services";
import { saveOrTell } from "./save";

export function ironswornSection(container: HTMLElement, services: Services): void {
  new Setting(container).setName("Ironsworn").setHeading();
  new Setting(container)
    .setName("Game folder")
    .setDesc("The folder that holds the campaigns folder. Leave it empty for the vault's root.")
    .addText((text) => {
      text.inputEl.setAttr("aria-label", "Game folder");
      text.setValue(services.settings.ironsworn.game).onChange((folder) => {
        services.settings.ironsworn.game = normalizePath(folder.trim()).replace(/^\/$/, "");
        return saveOrTell(services);
      });
    });
}

import { Setting } from "obsidian";
import type { Services } from "../services";
import { MAX_EVENTS } from "../shell/settings";
import { saveOrTell } from "./save";

export function recapSection(container: HTMLElement, services: Services): void {
  const { min, max } = MAX_EVENTS;
  const name = "Most events in a recap";
  const setting = new Setting(container)
    .setName(name)
    .setDesc("The weightiest events are kept, up to this many. You can add more in the review.");
  const error = setting.descEl.createDiv({ cls: "mod-warning", attr: { role: "alert" } });
  setting.addText((field) => {
    field.inputEl.setAttrs({ type: "number", inputmode: "numeric", min, max, "aria-label": name });
    field.setValue(String(services.settings.maxEvents)).onChange(async (text) => {
      const most = Number(text);
      const fits = Number.isInteger(most) && most >= min && most <= max;
      error.setText(
        fits ? "" : `Enter a whole number from ${min} to ${max}. It is still ${services.settings.maxEvents}.`,
      );
      if (!fits) return;
      services.settings.maxEvents = most;
      await saveOrTell(services);
    });
  });
}

import { Setting } from "obsidian";
import type { Services } from "../services";
import type { Settings } from "../shell/settings";
import { saveOrTell } from "./save";

const LISTS: { key: keyof Settings["privacy"]; name: string; covers: string; example: string }[] = [
  {
    key: "headings",
    name: "Private headings",
    covers: "Sections whose heading starts with one of these.",
    example: "Spoilers",
  },
  { key: "callouts", name: "Private callouts", covers: "Callouts of one of these types.", example: "secret" },
  {
    key: "tags",
    name: "Private tags",
    covers: "The paragraph or section with such a tag, or the whole note when it is in the properties.",
    example: "gm-only",
  },
  { key: "folders", name: "Private folders", covers: "Every note in or below one of these.", example: "Campaign/Prep" },
];

const ALWAYS_PRIVATE =
  "Private text is left out of anything made for players, and of what a model is sent unless you allow it. " +
  "DM Secrets sections and %% comments are always private. Add your own here, one on each line.";

export function privacySection(container: HTMLElement, services: Services): void {
  new Setting(container).setName("Private text").setDesc(ALWAYS_PRIVATE).setHeading();
  for (const { key, name, covers, example } of LISTS) {
    const setting = new Setting(container).setName(name).setDesc(covers);
    setting.addTextArea((field) => {
      field.inputEl.setAttrs({ rows: 3, "aria-label": name });
      field.setPlaceholder(`For example: ${example}`).setValue(services.settings.privacy[key].join("\n"));
      field.onChange(async (text) => {
        const entries = text.split("\n").map((entry) => entry.trim());
        services.settings.privacy[key] = entries.filter((entry) => entry !== "");
        await saveOrTell(services);
      });
    });
  }
}

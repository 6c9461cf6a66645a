import type { Setting } from "obsidian";
import type { Services } from "../../services";
import type { Settings } from "../../shell/settings";
import { saveOrTell, type Row, type Section } from "../rows";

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

const ALWAYS_PRIVATE: Row = {
  name: "What is private",
  desc:
    "Private text is left out of anything made for players, and of what a model is sent unless you allow it. " +
    "DM Secrets sections and %% comments are always private. Add your own here, one on each line or with commas.",
};

export function privacySection(services: Services): Section {
  const lists = LISTS.map(({ key, name, covers, example }): Row => {
    const render = (setting: Setting) =>
      void setting.addTextArea((field) => {
        field.inputEl.setAttrs({ rows: 3, "aria-label": name });
        field.setPlaceholder(`For example: ${example}`).setValue(services.settings.privacy[key].join("\n"));
        field.onChange((text) => {
          const entries = text.split("\n").map((entry) => entry.trim());
          services.settings.privacy[key] = entries.filter((entry) => entry !== "");
          return saveOrTell(services);
        });
      });
    return { name, desc: covers, render };
  });
  return { heading: "Private text", items: [ALWAYS_PRIVATE, ...lists] };
}

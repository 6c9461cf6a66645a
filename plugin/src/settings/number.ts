import type { Setting } from "obsidian";
import type { Services } from "../services";
import { saveOrTell } from "./save";

interface NumberField {
  min: number;
  max: number;
  /** Shown in an empty field, which stands for it. */
  usual: number;
  value: number;
  set: (value: number | undefined) => void;
}

export function addNumber(setting: Setting, services: Services, { min, max, usual, value, set }: NumberField): void {
  const error = setting.descEl.createDiv({ cls: "mod-warning", attr: { role: "alert" } });
  setting.addText((field) => {
    field.inputEl.setAttrs({
      type: "number",
      inputmode: "numeric",
      min,
      max,
      "aria-label": setting.nameEl.textContent,
    });
    field.setPlaceholder(String(usual)).setValue(value === 0 ? "" : String(value));
    field.onChange(async (text) => {
      const typed = text.trim() === "" ? undefined : Number(text);
      const fits = typed === undefined || (Number.isInteger(typed) && typed >= min && typed <= max);
      error.setText(fits ? "" : `Enter a whole number from ${min} to ${max}. This one is not saved.`);
      if (!fits) return;
      set(typed);
      await saveOrTell(services);
    });
  });
}

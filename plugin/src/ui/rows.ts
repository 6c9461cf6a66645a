// The kinds of row in the settings tab. Each reads its value when it is drawn, since a sync may replace the settings.

import { Notice, type Setting, type TextComponent } from "obsidian";
import { messageOf } from "../engine/engine";
import type { Services } from "../services";

/** What the app's settings search finds a row by. */
export interface Words {
  name: string;
  desc?: string;
  aliases?: string[];
}

export type Row = Words & ({ render: (setting: Setting) => void } | { render?: never });

export interface Section {
  heading?: string;
  items: Row[];
}

interface Binding<Value> {
  get: () => Value;
  set: (value: Value) => void;
}

interface NumberBinding extends Binding<number> {
  min: number;
  max: number;
  /** What an empty field stands for. */
  empty: number;
  /** Shown in an empty field. */
  usual: () => Promise<number> | number;
}

/** Saves after a control has changed a setting, and tells the user when that fails. */
export async function saveOrTell(services: Services): Promise<void> {
  try {
    await services.saveSettings();
  } catch (error) {
    new Notice(`The settings could not be saved, and last only until the app closes: ${messageOf(error)}`);
  }
}

/** A line under the description that says what is wrong with a value. */
export function addError(setting: Setting): HTMLElement {
  return setting.descEl.createDiv({ cls: "mod-warning", attr: { role: "alert" } });
}

export function textRow(
  services: Services,
  words: Words,
  { get, set }: Binding<string>,
  refine?: (field: TextComponent, setting: Setting) => void,
): Row {
  const render = (setting: Setting) =>
    void setting.addText((field) => {
      field.inputEl.setAttr("aria-label", words.name);
      field.setValue(get()).onChange((text) => {
        set(text.trim());
        return saveOrTell(services);
      });
      refine?.(field, setting);
    });
  return { ...words, render };
}

export function numberRow(services: Services, words: Words, { get, set, min, max, empty, usual }: NumberBinding): Row {
  const render = (setting: Setting) =>
    void setting.addText((field) => {
      const error = addError(setting);
      field.inputEl.setAttrs({ type: "number", inputmode: "numeric", min, max, "aria-label": words.name });
      void Promise.resolve(usual()).then((number) => void field.setPlaceholder(number ? String(number) : ""));
      field.setValue(get() ? String(get()) : "").onChange(async (text) => {
        // A number field gives an empty text for what is no number, too.
        const isEmpty = text === "" && !field.inputEl.validity.badInput;
        const fits = isEmpty || (Number.isInteger(Number(text)) && Number(text) >= min && Number(text) <= max);
        const kept = get() || field.inputEl.placeholder;
        error.setText(fits ? "" : `Enter a whole number from ${min} to ${max}. It is still ${kept}.`);
        if (!fits) return;
        set(isEmpty ? empty : Number(text));
        await saveOrTell(services);
      });
    });
  return { ...words, render };
}

export function choiceRow<Option extends string>(
  services: Services,
  words: Words,
  labels: Record<Option, string>,
  { get, set }: Binding<Option>,
): Row {
  const render = (setting: Setting) =>
    void setting.addDropdown((field) => {
      field.selectEl.setAttr("aria-label", words.name);
      field.addOptions(labels).setValue(get());
      field.onChange((value) => {
        set(value as Option);
        return saveOrTell(services);
      });
    });
  return { ...words, render };
}

export function toggleRow(services: Services, words: Words, { get, set }: Binding<boolean>): Row {
  const render = (setting: Setting) =>
    void setting.addToggle((toggle) => {
      toggle.toggleEl.setAttr("aria-label", words.name);
      toggle.setValue(get()).onChange((isOn) => {
        set(isOn);
        return saveOrTell(services);
      });
    });
  return { ...words, render };
}

/** What `request` resolves to, or why it failed, is shown under the setting. Meanwhile the button cancels it. */
export function addRequestButton(
  setting: Setting,
  label: string,
  request: (signal: AbortSignal) => Promise<string>,
): void {
  const status = setting.descEl.createDiv({ attr: { role: "status" } });
  const show = (text: string, tone = "") => {
    status.className = tone;
    status.setText(text);
  };
  let running: AbortController | undefined;
  setting.addButton((button) =>
    button.setButtonText(label).onClick(() => {
      if (running) return running.abort();
      running = new AbortController();
      button.setButtonText("Stop");
      show("Working…");
      void request(running.signal)
        .then(
          (news) => show(news, "mod-success"),
          (error) => show(messageOf(error), "mod-warning"),
        )
        .finally(() => {
          running = undefined;
          button.setButtonText(label);
        });
    }),
  );
}

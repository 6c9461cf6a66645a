import type { App } from "obsidian";
import { messageOf } from "../../engine/engine";
import { Dialog } from "../../ui/dialogs/dialog";

export const titled = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

/** A row of fields that stays open, showing why, until what it sends is taken. */
export class FormDialog<Result> extends Dialog<Result> {
  private readonly fields: HTMLElement;

  constructor(app: App, title: string, lead: string) {
    super(app, title);
    this.contentEl.createEl("p", { text: lead, cls: "debrief-muted" });
    this.fields = this.contentEl.createDiv("debrief-roll");
  }

  /** A label, for the caller to put a control in. */
  field(text: string): HTMLElement {
    return this.fields.createEl("label", { cls: "debrief-dialog-field" }, (label) => label.createSpan({ text }));
  }

  /** Gives a function that reads the chosen value. */
  dropdown<Value extends string>(text: string, values: Value[], chosen: Value): () => Value {
    const list = this.field(text).createEl("select", { cls: "dropdown" });
    for (const value of values) list.createEl("option", { text: titled(value), value });
    list.value = chosen;
    return () => values[list.selectedIndex] ?? chosen;
  }

  askUntilSent(
    action: string,
    focus: HTMLElement,
    send: () => Promise<Result>,
    dismiss = "Cancel",
  ): Promise<Result | undefined> {
    const error = this.contentEl.createDiv({ cls: "mod-warning", attr: { role: "alert" } });
    let isSending = false;
    const submit = async () => {
      if (isSending) return;
      isSending = true;
      try {
        this.give(await send());
      } catch (problem) {
        isSending = false;
        error.setText(messageOf(problem));
      }
    };
    this.addButton(action, "mod-cta", () => void submit());
    this.addButton(dismiss, "", () => this.close());
    this.scope.register([], "Enter", (event) => {
      if (event.isComposing || (event.target as Element).matches("button")) return true;
      void submit();
      return false;
    });
    return this.ask(focus);
  }
}

// The one screen that asks how sessions are to be read, and sets a model up.

import { Setting } from "obsidian";
import type { Provider, ProviderFacts } from "#core";
import type { Services } from "../../services";
import { setUpRows } from "./server-rows";
import { saveOrTell } from "../rows";
import { Dialog } from "../dialogs/dialog";
import { ignoreStrayClicks } from "../stray-clicks";

interface Way {
  name: string;
  /** What it gives, costs and sends. */
  line: string;
  /** The first is the usual one. None for reading without a model. */
  providers: Provider[];
}

const CHAT: Way = {
  name: "A chat that you already use",
  line: "The full recap, for one copy and one paste. No key and no new cost. The chat gets the transcript when you paste it.",
  providers: ["exchange"],
};

const WAYS: Way[] = [
  CHAT,
  {
    name: "A model on this machine",
    line: "The full recap, as good as the model is, and slower. Free, with Ollama or the like. Nothing leaves the machine.",
    providers: ["ollama", "lm-studio", "llama-cpp"],
  },
  {
    name: "A hosted model, with your API key",
    line: "The full recap, in one click. The provider charges for each session, and is sent the transcript.",
    providers: ["anthropic", "openai", "gemini", "openrouter", "compatible"],
  },
  {
    name: "No model",
    line: "An outline of names and quoted passages, with no story. Free and instant. Nothing is sent.",
    providers: [],
  },
];

/** Asks unless the user has chosen before. False when they cancelled. */
export async function chooseModelOnce(services: Services): Promise<boolean> {
  const { provider, choseNone } = services.settings.model;
  return provider !== "none" || choseNone || chooseModel(services, { offersNone: true });
}

/** Saves the choice in the settings. False when the user cancelled. */
export async function chooseModel(services: Services, { offersNone }: { offersNone: boolean }): Promise<boolean> {
  const facts = await services.workspace.engine.call("listProviders", null);
  const ways = WAYS.filter(({ providers }) => offersNone || providers.length > 0);
  const provider = await new ChoiceDialog(services, facts, ways).choose();
  if (!provider) return false;
  Object.assign(services.settings.model, { provider, choseNone: provider === "none" });
  await saveOrTell(services);
  return true;
}

class ChoiceDialog extends Dialog<Provider | "none"> {
  private provider: ProviderFacts | undefined;
  private readonly setUp: HTMLElement;
  private readonly error: HTMLElement;

  constructor(
    private readonly services: Services,
    private readonly facts: ProviderFacts[],
    ways: Way[],
  ) {
    super(services.app, "How should sessions be read?");
    this.modalEl.addClass("debrief-ways");
    ignoreStrayClicks(this);
    const list = this.contentEl.createDiv({ attr: { role: "radiogroup", "aria-labelledby": this.titleEl.id } });
    for (const way of ways) this.addWay(list, way);
    this.setUp = this.contentEl.createDiv();
    const note = "A model also gets your notes on the names that come up, without their private text.";
    this.contentEl.createEl("p", { cls: "debrief-muted", text: `${note} You can change this in the settings.` });
    this.error = this.modalEl.createDiv({ cls: "mod-warning", attr: { role: "alert" } });
    this.contentEl.addEventListener("input", () => this.error.empty());
    this.select(CHAT);
  }

  choose(): Promise<Provider | "none" | undefined> {
    const next = this.addButton("Continue", "mod-cta", () => {
      const lack = this.lack();
      if (lack) this.error.setText(lack);
      else this.give(this.provider?.provider ?? "none");
    });
    this.addButton("Cancel", "", () => this.close());
    return this.ask(next);
  }

  private addWay(list: HTMLElement, way: Way): void {
    const row = list.createEl("label", "debrief-way");
    const attr = { name: "debrief-way", checked: way === CHAT ? "" : null };
    row.createEl("input", { type: "radio", attr }).addEventListener("change", () => this.select(way));
    const words = row.createDiv();
    words.createDiv({ cls: "debrief-way-name", text: way.name });
    words.createDiv({ cls: "debrief-muted", text: way.line });
  }

  private select({ providers }: Way): void {
    const offered = providers.flatMap((provider) => this.facts.filter((facts) => facts.provider === provider));
    this.provider = offered[0];
    this.setUp.empty();
    if (offered.length < 2) return;

    const picker = new Setting(this.setUp).setName("Provider");
    const rows = this.setUp.createDiv();
    const drawRows = () => {
      rows.empty();
      for (const { name, desc = "", render } of this.provider ? setUpRows(this.services, this.provider) : []) {
        render?.(new Setting(rows).setName(name).setDesc(desc));
      }
    };
    picker.addDropdown((field) => {
      field.selectEl.setAttr("aria-label", "Provider");
      for (const { provider, label } of offered) field.addOption(provider, label);
      field.onChange((value) => {
        this.provider = offered.find(({ provider }) => provider === value);
        drawRows();
      });
    });
    drawRows();
  }

  /** What is still to be filled in. */
  private lack(): string | undefined {
    if (!this.provider || this.provider.provider === "exchange") return undefined;
    const { baseUrl, secretName, model } = this.services.settings.model.servers[this.provider.provider];
    if (!baseUrl && !this.provider.baseUrl) return "Give the server's address.";
    if (!secretName && this.provider.keyVariable) return "Add your API key.";
    return model ? undefined : "Choose a model.";
  }
}

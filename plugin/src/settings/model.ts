import { Notice, Setting } from "obsidian";
import type { Length, ProviderFacts, Voice } from "#core";
import { messageOf } from "../engine/engine";
import type { Services } from "../services";
import { clearCache } from "../shell/model/cache";
import { CONTEXT_TOKENS, LENGTHS, PROVIDERS, TIMEOUT_SECONDS, VOICES } from "../shell/model/settings";
import { serverSettings } from "./model-server";
import { addNumber } from "./number";
import { saveOrTell } from "./save";

const ABOUT =
  "Optional. A model writes a fuller debrief, and each of its claims is checked against the transcript. " +
  "Nothing is sent until you ask for it in a review and agree to what goes where.";

const LENGTH_LABELS: Record<Length, string> = { short: "Short", standard: "Standard", long: "Long" };
const VOICE_LABELS: Record<Voice, string> = {
  archivist: "Archivist: plain and exact",
  storyteller: "Storyteller: vivid",
  journal: "The party's journal: “we”",
};

export function modelSection(container: HTMLElement, services: Services): void {
  new Setting(container).setName("Language model").setDesc(ABOUT).setHeading();
  const choice = new Setting(container).setName("Provider");
  const details = container.createDiv("debrief-settings-details");
  const { model } = services.settings;

  const offer = (providers: ProviderFacts[]) => {
    const drawDetails = () => {
      details.empty();
      const facts = providers.find(({ provider }) => provider === model.provider);
      if (facts) providerSettings(details, services, facts);
    };
    choice.addDropdown((field) => {
      field.selectEl.setAttr("aria-label", "Provider");
      field.addOption("none", "None");
      for (const { provider, label } of providers) field.addOption(provider, label);
      field.setValue(model.provider).onChange(async (value) => {
        model.provider = PROVIDERS.find((provider) => provider === value) ?? "none";
        drawDetails();
        await saveOrTell(services);
      });
    });
    drawDetails();
  };
  services.workspace.engine.call("listProviders", null).then(offer, (error) => void choice.setDesc(messageOf(error)));
}

function providerSettings(container: HTMLElement, services: Services, facts: ProviderFacts): void {
  const { model } = services.settings;
  const server = model.servers[facts.provider];
  const byHand = facts.provider === "exchange";
  if (!byHand) serverSettings(container, services, facts);

  const sizeAdvice = byHand
    ? "In tokens. Lower it if your chat turns a prompt down as too long; raise it for fewer prompts."
    : facts.provider === "ollama"
      ? "In tokens. A larger one means fewer requests and a better overview, and takes more memory."
      : "In tokens. It must not be more than the model really has on this server.";
  addNumber(new Setting(container).setName("Context size").setDesc(sizeAdvice), services, {
    ...CONTEXT_TOKENS,
    usual: facts.contextTokens,
    value: server.contextTokens,
    set: (tokens) => (server.contextTokens = tokens ?? 0),
  });
  if (!byHand) {
    const advice = "Seconds to wait for one reply, before asking for a smaller part.";
    addNumber(new Setting(container).setName("Time limit").setDesc(advice), services, {
      ...TIMEOUT_SECONDS,
      value: model.timeoutSeconds,
      set: (seconds) => (model.timeoutSeconds = seconds ?? TIMEOUT_SECONDS.usual),
    });
  }
  styleSettings(container, services);
  privacySettings(container, services);
}

function styleSettings(container: HTMLElement, services: Services): void {
  const { model } = services.settings;
  new Setting(container).setName("Recap length").addDropdown((field) => {
    field.selectEl.setAttr("aria-label", "Recap length");
    field.addOptions(LENGTH_LABELS).setValue(model.length);
    field.onChange(async (value) => {
      model.length = LENGTHS.find((length) => length === value) ?? model.length;
      await saveOrTell(services);
    });
  });
  new Setting(container).setName("Recap voice").addDropdown((field) => {
    field.selectEl.setAttr("aria-label", "Recap voice");
    field.addOptions(VOICE_LABELS).setValue(model.voice);
    field.onChange(async (value) => {
      model.voice = VOICES.find((voice) => voice === value) ?? model.voice;
      await saveOrTell(services);
    });
  });
}

function privacySettings(container: HTMLElement, services: Services): void {
  const { model } = services.settings;
  new Setting(container)
    .setName("Let the model read private text")
    .setDesc(
      "It can then check the session against your secrets, but they go to the provider and may be quoted in a flag.",
    )
    .addToggle((toggle) => {
      toggle.toggleEl.setAttr("aria-label", "Let the model read private text");
      toggle.setValue(model.allowPrivate).onChange(async (allowed) => {
        model.allowPrivate = allowed;
        await saveOrTell(services);
      });
    });
  new Setting(container)
    .setName("Saved replies")
    .setDesc("Replies are kept in the vault's hidden folder, so that asking the same thing again costs nothing.")
    .addButton((button) =>
      button.setButtonText("Delete").onClick(async () => {
        const outcome = clearCache(services.workspace.files.store).then((count) => `Saved replies deleted: ${count}.`);
        new Notice(await outcome.catch(messageOf));
      }),
    );
}

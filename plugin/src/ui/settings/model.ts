import type { Setting } from "obsidian";
import type { Length, Voice } from "#core";
import { messageOf } from "../../engine/engine";
import type { Services } from "../../services";
import { clearCache } from "../../shell/model/cache";
import { PROVIDERS } from "../../shell/model/settings";
import { serverRows } from "../model/server-rows";
import { addError, addRequestButton, choiceRow, saveOrTell, toggleRow, type Row, type Section } from "../rows";

export const PROVIDER_FIELD = "debrief-provider";

const ABOUT =
  "A model writes the full recap, and each of its claims is checked against the transcript. Without one you get an " +
  "outline. Nothing is sent until you have agreed to what goes where.";

const LENGTH_LABELS: Record<Length, string> = { short: "Short", standard: "Standard", long: "Long" };
const VOICE_LABELS: Record<Voice, string> = {
  archivist: "Archivist: plain and exact",
  storyteller: "Storyteller: vivid",
  journal: "The party's journal: “we”",
};

export function modelSection(services: Services, onProviderChange: () => void): Section {
  const { provider } = services.settings.model;
  const details =
    provider === "none" ? [] : [...serverRows(services, provider), ...styleRows(services), ...privacyRows(services)];
  return { heading: "Language model", items: [providerRow(services, onProviderChange), ...details] };
}

function providerRow(services: Services, onChange: () => void): Row {
  const { settings, workspace } = services;
  const render = (setting: Setting) =>
    void setting.addDropdown((field) => {
      field.selectEl.addClass(PROVIDER_FIELD);
      field.selectEl.setAttr("aria-label", "Provider");
      field.onChange((value) => {
        settings.model.provider = PROVIDERS.find((provider) => provider === value) ?? "none";
        settings.model.choseNone = settings.model.provider === "none";
        onChange();
        return saveOrTell(services);
      });
      workspace.engine.call("listProviders", null).then(
        (providers) => {
          field.addOption("none", "None");
          for (const { provider, label } of providers) field.addOption(provider, label);
          field.setValue(settings.model.provider);
        },
        (error) => addError(setting).setText(messageOf(error)),
      );
    });
  return { name: "Provider", desc: ABOUT, aliases: ["AI", "LLM", "API key", ...PROVIDERS], render };
}

function styleRows(services: Services): Row[] {
  const { settings } = services;
  return [
    choiceRow(services, { name: "Recap length" }, LENGTH_LABELS, {
      get: () => settings.model.length,
      set: (length) => (settings.model.length = length),
    }),
    choiceRow(services, { name: "Recap voice" }, VOICE_LABELS, {
      get: () => settings.model.voice,
      set: (voice) => (settings.model.voice = voice),
    }),
  ];
}

function privacyRows(services: Services): Row[] {
  const { settings, files } = services;
  const desc =
    "It can then check the session against your secrets, but they go to the provider and may be quoted in a flag.";
  return [
    toggleRow(
      services,
      { name: "Let the model read private text", desc },
      {
        get: () => settings.model.allowPrivate,
        set: (allowed) => (settings.model.allowPrivate = allowed),
      },
    ),
    {
      name: "Consent",
      desc: "You are asked once for each destination.",
      render: (setting) =>
        addRequestButton(setting, "Ask again", async () => {
          settings.model.consents = [];
          await services.saveSettings();
          return "You will be asked before anything more is sent.";
        }),
    },
    {
      name: "Saved replies",
      desc: "The latest replies are kept in the vault's hidden folder, so that asking the same thing again costs nothing.",
      render: (setting) =>
        addRequestButton(setting, "Delete", async () => `Saved replies deleted: ${await clearCache(files.store)}.`),
    },
  ];
}

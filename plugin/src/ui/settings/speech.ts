import type { Setting } from "obsidian";
import type { SpeechFacts } from "#core";
import { messageOf } from "../../engine/engine";
import type { Services } from "../../services";
import { SPEECH_PROVIDERS, type SpeechProvider } from "../../shell/speech/settings";
import { addressRow, keyRow } from "../model/connection";
import { addError, saveOrTell, textRow, type Row, type Section } from "../rows";

export const SPEECH_FIELD = "debrief-speech-provider";

const ABOUT: Record<SpeechProvider | "none", string> = {
  none: "Turns a recording into a transcript. Nothing is sent until you agree to what goes where.",
  "whisper-cpp": "Free, and no voice leaves this machine. Start whisper.cpp's whisper-server first.",
  compatible: "Any server with OpenAI's protocol for transcriptions, on this machine or elsewhere.",
  groq: "Hosted, with your API key. Quick, but it cannot tell speakers apart on one microphone.",
  openai: "Hosted, with your API key. It cannot tell speakers apart on one microphone.",
  deepgram: "Hosted, with your API key. It tells speakers apart on one microphone.",
};

export function speechSection(services: Services, onProviderChange: () => void): Section {
  const { provider } = services.settings.speech;
  const details = provider === "none" ? [] : serverRows(services, provider);
  return { heading: "Recordings", items: [providerRow(services, onProviderChange), ...details] };
}

function providerRow(services: Services, onChange: () => void): Row {
  const { settings, workspace } = services;
  const name = "Speech server";
  const render = (setting: Setting) =>
    void setting.addDropdown((field) => {
      field.selectEl.addClass(SPEECH_FIELD);
      field.selectEl.setAttr("aria-label", name);
      field.onChange((value) => {
        settings.speech.provider = SPEECH_PROVIDERS.find((provider) => provider === value) ?? "none";
        onChange();
        return saveOrTell(services);
      });
      workspace.engine.call("listSpeechProviders", null).then(
        (providers) => {
          field.addOption("none", "None");
          for (const { provider, label } of providers) field.addOption(provider, label);
          field.setValue(settings.speech.provider);
        },
        (error) => addError(setting).setText(messageOf(error)),
      );
    });
  return { name, desc: ABOUT[settings.speech.provider], aliases: ["audio", "transcribe", ...SPEECH_PROVIDERS], render };
}

function serverRows(services: Services, provider: SpeechProvider): Row[] {
  const server = () => services.settings.speech.servers[provider];
  const usual = async (key: keyof Pick<SpeechFacts, "baseUrl" | "model">) => {
    const providers = await services.workspace.engine.call("listSpeechProviders", null).catch(() => []);
    return providers.find((facts) => facts.provider === provider)?.[key] ?? "";
  };
  const desc = provider === "compatible" ? "It usually ends in /v1." : "Leave it empty for the usual one.";
  const address = addressRow(services, { name: "Speech address", desc }, server, () => usual("baseUrl"));
  if (provider === "whisper-cpp") return [address];
  const key = keyRow(services, { name: "Speech key", desc: "Kept in this device's secret storage." }, server);
  const model = textRow(
    services,
    { name: "Speech model", desc: "Leave it empty for the usual one." },
    { get: () => server().model, set: (name) => (server().model = name) },
    (field) => void usual("model").then((name) => void field.setPlaceholder(name)),
  );
  return provider === "compatible" ? [address, key, model] : [key, model];
}

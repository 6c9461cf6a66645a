// The settings that are kept for each provider. Nothing here makes a request until its button is pressed.

import type { Setting } from "obsidian";
import type { Provider, ProviderFacts } from "#core";
import type { Services } from "../../services";
import { listModels, testConnection } from "../../shell/model/run";
import { CONTEXT_TOKENS, TIMEOUT_SECONDS } from "../../shell/model/settings";
import { pick } from "../dialogs";
import { modelAccess } from "./access";
import * as connection from "./connection";
import { addRequestButton, numberRow, saveOrTell, textRow, type Row } from "../rows";

export function serverRows(services: Services, provider: Provider): Row[] {
  if (provider === "exchange") return [contextRow(services, provider)];
  return [
    addressRow(services, provider),
    keyRow(services, provider),
    modelRow(services, provider),
    ...(provider === "anthropic" ? [] : [embeddingsRow(services, provider)]),
    connectionRow(services, provider),
    contextRow(services, provider),
    timeLimitRow(services),
  ];
}

/** The least that it takes to start with a provider. */
export function setUpRows(services: Services, { provider, baseUrl, keyVariable }: ProviderFacts): Row[] {
  const isLocal = Boolean(baseUrl) && !keyVariable;
  return [
    ...(keyVariable ? [] : [addressRow(services, provider)]),
    ...(isLocal ? [] : [keyRow(services, provider)]),
    modelRow(services, provider),
    connectionRow(services, provider),
  ];
}

function serverOf({ settings }: Services, provider: Provider) {
  return settings.model.servers[provider];
}

/** Undefined when the engine cannot start, which the provider's row reports. */
async function factsOf({ workspace }: Services, provider: Provider): Promise<ProviderFacts | undefined> {
  const providers = await workspace.engine.call("listProviders", null).catch(() => []);
  return providers.find((facts) => facts.provider === provider);
}

function addressRow(services: Services, provider: Provider): Row {
  const desc = provider === "compatible" ? "It usually ends in /v1." : "Leave it empty for the usual one.";
  const usual = async () => (await factsOf(services, provider))?.baseUrl ?? "";
  return connection.addressRow(services, { name: "Address", desc }, () => serverOf(services, provider), usual);
}

function keyRow(services: Services, provider: Provider): Row {
  const terms = provider === "gemini" ? " On the free tier, Google trains on what it is sent." : "";
  const desc = `Kept in this device's secret storage.${terms}`;
  return connection.keyRow(services, { name: "API key", desc }, () => serverOf(services, provider));
}

function modelRow(services: Services, provider: Provider): Row {
  const binding = {
    get: () => serverOf(services, provider).model,
    set: (name: string) => (serverOf(services, provider).model = name),
  };
  return textRow(services, { name: "Model" }, binding, (field, setting) =>
    addRequestButton(setting, "Choose…", async (signal) => {
      const names = await listModels(services.workspace.engine, { ...modelAccess(services, provider), signal });
      if (!names) return "";
      if (names.length === 0) return "The server has no models yet.";
      const options = names.map((name) => ({ label: name, value: name }));
      const name = await pick(services.app, "Which model?", options);
      if (name === undefined) return "";
      field.setValue(name);
      binding.set(name);
      await saveOrTell(services);
      return "";
    }),
  );
}

function embeddingsRow(services: Services, provider: Provider): Row {
  const desc = "An embedding model lets recall search by meaning too. Leave it empty to search by words alone.";
  return textRow(
    services,
    { name: "Embeddings", desc },
    {
      get: () => serverOf(services, provider).embeddingModel,
      set: (name) => (serverOf(services, provider).embeddingModel = name),
    },
  );
}

function connectionRow(services: Services, provider: Provider): Row {
  const render = (setting: Setting) =>
    addRequestButton(setting, "Test", async (signal) => {
      const access = { ...modelAccess(services, provider), signal };
      return (await testConnection(services.workspace.engine, access)) ? `${access.config.model} works.` : "";
    });
  return { name: "Connection", desc: "Asks the model to say hello. Sends nothing of yours.", render };
}

function contextRow(services: Services, provider: Provider): Row {
  const advice: Partial<Record<Provider, string>> = {
    exchange: "Lower it if your chat always turns the prompt down as too long.",
    ollama: "A larger one means fewer requests and a better overview, and takes more memory.",
  };
  const asked = ["lm-studio", "llama-cpp", "openrouter", "compatible"].includes(provider);
  const usual = asked ? "Leave it empty to ask the server." : "It must not be more than the model really has.";
  const desc = `In tokens. ${advice[provider] ?? usual}`;
  return numberRow(
    services,
    { name: "Context size", desc },
    {
      ...CONTEXT_TOKENS,
      empty: 0,
      usual: async () => (await factsOf(services, provider))?.contextTokens ?? 0,
      get: () => serverOf(services, provider).contextTokens,
      set: (tokens) => (serverOf(services, provider).contextTokens = tokens),
    },
  );
}

function timeLimitRow(services: Services): Row {
  const desc = "Seconds to wait for one reply, before asking for a smaller part.";
  return numberRow(
    services,
    { name: "Time limit", desc },
    {
      ...TIMEOUT_SECONDS,
      empty: TIMEOUT_SECONDS.usual,
      usual: () => TIMEOUT_SECONDS.usual,
      get: () => services.settings.model.timeoutSeconds,
      set: (seconds) => (services.settings.model.timeoutSeconds = seconds),
    },
  );
}

import type { Length, ModelConfig, Provider, Voice } from "#core";
import type { StoredValues } from "../stored-values";

export const PROVIDERS = [
  "ollama",
  "lm-studio",
  "llama-cpp",
  "openai",
  "anthropic",
  "gemini",
  "openrouter",
  "compatible",
  "exchange",
] as const satisfies Provider[];
export const LENGTHS = ["short", "standard", "long"] as const satisfies Length[];
export const VOICES = ["archivist", "storyteller", "journal"] as const satisfies Voice[];
export const CONTEXT_TOKENS = { min: 4096, max: 10_000_000 };
export const TIMEOUT_SECONDS = { min: 1, max: 86_400, usual: 600 };

/** Kept apart for each provider, so that changing provider never sends one's key to another. */
export interface ServerSettings {
  /** Empty for the provider's usual address. */
  baseUrl: string;
  model: string;
  /** For the recall search; empty to search by words alone. */
  embeddingModel: string;
  /** The name under which the key is in Obsidian's secret storage; never the key. */
  secretName: string;
  /** Zero for the provider's usual size. */
  contextTokens: number;
}

export interface ModelSettings {
  provider: Provider | "none";
  /** Having no model is the user's choice, so a debrief does not ask. */
  choseNone: boolean;
  /** The destinations that the user has agreed to. */
  consents: string[];
  servers: Record<Provider, ServerSettings>;
  timeoutSeconds: number;
  length: Length;
  voice: Voice;
  allowPrivate: boolean;
}

export function readModelSettings(stored: StoredValues): ModelSettings {
  const servers = stored.group("servers");
  const read = PROVIDERS.map((provider) => [provider, readServer(servers.group(provider))]);
  return stored.with({
    provider: stored.choice("provider", ["none", ...PROVIDERS], "none"),
    choseNone: stored.toggle("choseNone", false),
    consents: stored.list("consents"),
    servers: servers.with(Object.fromEntries(read) as ModelSettings["servers"]),
    timeoutSeconds: stored.integer("timeoutSeconds", TIMEOUT_SECONDS),
    length: stored.choice("length", LENGTHS, "standard"),
    voice: stored.choice("voice", VOICES, "archivist"),
    allowPrivate: stored.toggle("allowPrivate", false),
  });
}

function readServer(stored: StoredValues): ServerSettings {
  return stored.with({
    baseUrl: stored.text("baseUrl"),
    model: stored.text("model"),
    embeddingModel: stored.text("embeddingModel"),
    secretName: stored.text("secretName"),
    contextTokens: stored.integer("contextTokens", { ...CONTEXT_TOKENS, min: 0, usual: 0 }),
  });
}

export function configFor(settings: ModelSettings, provider: Provider): ModelConfig {
  const { baseUrl, model, contextTokens } = settings.servers[provider];
  const { timeoutSeconds, length, voice, allowPrivate } = settings;
  return { provider, baseUrl, model, contextTokens, timeoutSeconds, length, voice, allowPrivate };
}

/** What a consent covers. Another address, or private text, needs a new one. */
export function destinationOf({ provider, baseUrl, model = "", allowPrivate }: ModelConfig): string {
  // OpenRouter hands the text on to whoever serves the model, on that party's terms.
  const onward = provider === "openrouter" && model;
  return [provider, baseUrl, onward, allowPrivate && "with private text"].filter(Boolean).join(" ");
}

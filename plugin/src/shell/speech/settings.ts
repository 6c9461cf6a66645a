import type { SpeechConfig } from "#core";
import type { StoredValues } from "../stored-values";

export type SpeechProvider = SpeechConfig["provider"];

export const SPEECH_PROVIDERS = [
  "whisper-cpp",
  "compatible",
  "groq",
  "openai",
  "deepgram",
] as const satisfies SpeechProvider[];

/** Kept apart for each provider, so that changing provider never sends one's key to another. Empty is the usual. */
export interface SpeechServer {
  baseUrl: string;
  model: string;
  /** The name under which the key is in Obsidian's secret storage; never the key. */
  secretName: string;
}

export interface SpeechSettings {
  provider: SpeechProvider | "none";
  servers: Record<SpeechProvider, SpeechServer>;
}

export function readSpeechSettings(stored: StoredValues): SpeechSettings {
  const servers = stored.group("servers");
  const read = SPEECH_PROVIDERS.map((provider) => {
    const server = servers.group(provider);
    const [baseUrl, model, secretName] = ["baseUrl", "model", "secretName"].map((key) => server.text(key));
    return [provider, server.with({ baseUrl, model, secretName })];
  });
  return stored.with({
    provider: stored.choice("provider", ["none", ...SPEECH_PROVIDERS], "none"),
    servers: servers.with(Object.fromEntries(read) as SpeechSettings["servers"]),
  });
}

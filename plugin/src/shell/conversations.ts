// An account's export from ChatGPT or Claude holds every conversation, and one is read at a time.

import type { ListedConversation, SourceFile } from "#core";
import type { Engine } from "../engine/engine";

/**
 * `source` cut down to the one conversation that `wanted` names by its number or by words of its title, or else the
 * conversations to choose from. Any other file is given back as it is.
 */
export async function narrowed(
  engine: Engine,
  source: SourceFile,
  wanted?: string,
): Promise<SourceFile | ListedConversation[]> {
  // This only spares the engine a second copy of a file that cannot be a list of records.
  if (!/^\s*\[\s*\{/.test(new TextDecoder().decode(source.bytes.subarray(0, 100)))) return source;
  const { total, matches, text } = await engine.call("findConversations", { source, wanted: wanted ?? null });
  if (total < 2) return source;
  return text ? { ...source, bytes: new TextEncoder().encode(text) } : matches;
}

import { cliJson } from "../support/cli";
import type { TempVault } from "../support/vault";

export const CONTEXT = {
  "campaign-context.md": "---\nlang: en\ngm: Mara\nplayers:\n  - { name: Jon, character: Tansy Vell }\n---\n",
};

/** Saves the transcript, and gives its turns as the product reads them back: `0:02 mara: We reach…`. */
export async function transcribed(vault: TempVault, ...args: string[]) {
  const { path, warnings } = await cliJson(vault, ["transcribe", ...args, "--apply"]);
  const { turns } = await cliJson(vault, ["turns", path]);
  const lines: string[] = turns.map(({ time, speaker, text }) => `${time} ${speaker ? `${speaker}: ` : ""}${text}`);
  return { path, warnings, lines, turns };
}

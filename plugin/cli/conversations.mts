import type { SourceFile } from "#core";
import { narrowed } from "../src/shell/conversations";
import type { Flags } from "./args.mts";
import type { Context } from "./context.mts";
import { EXIT, Stop } from "./errors.mts";
import { columns } from "./output.mts";

export const CONVERSATION_FLAG: Flags = {
  conversation: {
    value: "WHICH",
    help: "In a ChatGPT or Claude export: a conversation's number, or words of its title",
  },
};

/** The files named on the command line, each export cut down to the conversation that the flag names. */
export async function chosenSources(context: Context, operands: string[]): Promise<SourceFile[]> {
  const wanted = context.args.text("conversation");
  const sources: SourceFile[] = [];
  for (const source of await context.sources(operands)) {
    const found = await narrowed(context.engine, source, wanted);
    if (!Array.isArray(found)) sources.push(found);
    else if (found.length === 0) throw new Stop(`${source.name} has no conversation "${wanted}".`);
    else {
      const rows = found.map(({ number, date, title }): [string, string] => [
        `--conversation ${number}`,
        `${date ?? ""} ${title}`.trim(),
      ]);
      const which = wanted === undefined ? "" : ` with "${wanted}" in their titles`;
      throw new Stop(
        `${source.name} holds ${found.length} conversations${which}. Choose one:\n${columns(rows)}`,
        EXIT.undecided,
      );
    }
  }
  return sources;
}

import { leftOutPlace, leftOutTitle } from "../../src/shell/left-out";
import { JSON_FLAG, type Command } from "../command.mts";
import { chosenSources, CONVERSATION_FLAG } from "../conversations.mts";

export const turns: Command = {
  name: "turns",
  operands: "FILE...",
  summary: "Show how a transcript is read: who says what, on which lines",
  details: "Needs no vault. Several files are read as one session, and - reads standard input.",
  flags: {
    ...JSON_FLAG,
    ...CONVERSATION_FLAG,
    "left-out": { help: "Show what was not read as speech, in place of the turns" },
  },
  async run(context) {
    const { args, engine, out } = context;
    const read = await engine.call("readTurns", { sources: await chosenSources(context, args.operands) });
    for (const warning of read.warnings) out.warn(warning);
    if (args.has("json")) return out.json(read);
    if (args.has("left-out")) {
      for (const part of read.leftOut) out.print(`${leftOutPlace(part, read.leftOut)}: ${part.text}`);
      return;
    }

    for (const { lines, time, speaker, text } of read.turns) {
      out.print(`${String(lines[0]).padStart(5)}  ${time ? `[${time}] ` : ""}${speaker ? `${speaker}: ` : ""}${text}`);
    }
    if (read.leftOut.length > 0) out.note(`${leftOutTitle(read.leftOut)}. Add --left-out to see them.`);
  },
};

import { JSON_FLAG, type Command } from "../command";

export const turns: Command = {
  name: "turns",
  operands: "FILE...",
  summary: "Show how a transcript is read: who says what, on which lines",
  details: "Needs no vault. Several files are read as one session, and - reads standard input.",
  flags: JSON_FLAG,
  async run(context) {
    const { args, engine, out } = context;
    const read = await engine.call("readTurns", { sources: await context.sources(args.operands) });
    for (const warning of read.warnings) out.warn(warning);
    if (args.has("json")) return out.json(read);

    for (const { lines, time, speaker, text } of read.turns) {
      out.print(`${String(lines[0]).padStart(5)}  ${time ? `[${time}] ` : ""}${speaker ? `${speaker}: ` : ""}${text}`);
    }
  },
};

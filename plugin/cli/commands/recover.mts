import { InterruptedError, type Applier, type Summary } from "../../src/shell/apply/applier";
import type { Command } from "../command.mts";
import type { Context } from "../context.mts";
import { printLeftovers } from "../recovery.mts";

export const recover: Command = {
  name: "recover",
  operands: "",
  summary: "Finish or revert an apply that a crash interrupted",
  flags: {
    finish: { help: "Write the rest" },
    revert: { help: "Take back what was written" },
  },
  async run(context) {
    const way = context.args.oneOf("finish", "revert");
    const applier = context.applier();
    const interrupted = await applier.interrupted();
    if (!interrupted) return context.out.print("Nothing was interrupted.");
    if (!way) throw new InterruptedError(interrupted);
    await resolveInterrupted(context, applier, interrupted, way);
  },
};

export async function resolveInterrupted(
  { args, out }: Context,
  applier: Applier,
  { label }: Summary,
  way: "finish" | "revert",
): Promise<void> {
  const leftovers = await applier[way]();
  if (args.has("json")) return out.json({ label, recovered: way, ...leftovers });
  out.print(`${way === "finish" ? "Finished" : "Reverted"} the interrupted "${label}".`);
  printLeftovers(out, leftovers);
}

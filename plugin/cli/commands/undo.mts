import type { Applier } from "../../src/shell/apply/applier";
import { when } from "../../src/shell/clock";
import { count } from "../../src/shell/words";
import { JSON_FLAG, type Command } from "../command.mts";
import type { Context } from "../context.mts";
import { EXIT, Stop } from "../errors.mts";
import { columns } from "../output.mts";
import { printLeftovers } from "../recovery.mts";
import { resolveInterrupted } from "./recover.mts";

export const undo: Command = {
  name: "undo",
  operands: "",
  summary: "Take back the last apply",
  details:
    "Those of the last week, and at least the last 20, can be undone, the newest first. Notes that an apply created go to the vault's .trash folder.",
  flags: {
    list: { help: "Show what can be undone, and change nothing" },
    force: { help: "Also restore notes that were edited since, keeping a copy of each" },
    "keep-edited": { help: "Leave notes that were edited since as they are, and undo the rest" },
    ...JSON_FLAG,
  },
  async run(context) {
    const { args, out } = context;
    const way = args.oneOf("list", "force", "keep-edited");
    const applier = context.applier();
    if (way === "list") return list(context, applier);

    const interrupted = await applier.interrupted();
    if (interrupted) return resolveInterrupted(context, applier, interrupted, interrupted.isUndo ? "finish" : "revert");

    const result = await applier.undo({ overwrite: way && way === "force" });
    if (result.kind === "nothing") throw new Stop(`There is nothing to undo in ${context.root}.`);
    if (result.kind === "edited") throw new Stop(editedSince(result.label, result.paths), EXIT.undecided);

    const { label, restored, trashed, kept, rescued } = result;
    if (args.has("json")) return out.json({ label, restored, trashed, kept, rescued });
    out.print(`Undone: ${label}`);
    for (const path of restored) out.print(`  Restored: ${path}`);
    for (const path of trashed) out.print(`  Moved to the trash: ${path}`);
    printLeftovers(out, result);
    if (result.keepsReview) out.note("Your decisions are kept for the next debrief of this session.");
  },
};

async function list({ args, out }: Context, applier: Applier): Promise<void> {
  const history = await applier.history();
  if (args.has("json")) return out.json({ history: history.map(({ label, time, paths }) => ({ label, time, paths })) });
  if (history.length === 0) return out.note("There is nothing to undo.");
  const rows = history.map(({ label, time, paths }): [string, string] => [
    when(time),
    `${label} (${count(paths.length, "file")})`,
  ]);
  out.print(columns(rows));
}

function editedSince(label: string, paths: string[]): string {
  const ways = columns([
    ["--keep-edited", "Leave these as they are, and undo the rest"],
    ["--force", "Undo these too, keeping a copy of the edited text"],
  ]);
  const notes = paths.map((path) => `  ${path}`).join("\n");
  return `Nothing was undone, because these were edited after "${label}":\n${notes}\nRun undo again with one of:\n${ways}`;
}

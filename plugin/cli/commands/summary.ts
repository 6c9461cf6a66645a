import { homedir } from "node:os";
import { join } from "node:path";
import { today } from "../../src/shell/clock";
import { startSummary } from "../../src/shell/summary";
import type { Command } from "../command";
import { UsageError } from "../errors";
import { JOB_FLAGS, runJob } from "../job";
import { MODEL_FLAGS } from "../model/access";
import { OFF_RECORD_FLAGS } from "../off-record";

export const summary: Command = {
  name: "summary",
  operands: "FILE",
  summary: "Write a note and a ticket comment from a working conversation",
  details: "The vault is --vault, else OBSIDIAN_VAULT, else ~/Documents/notizen. - reads standard input.",
  flags: {
    project: { value: "NAME", help: "The project; required" },
    ticket: { value: "ID", help: "The ticket that the work belongs to" },
    date: { value: "YYYY-MM-DD", help: "The day of the work (default: the conversation's last, else today)" },
    title: { value: "TEXT", help: "The note's title" },
    "superseded-by": { value: "ID", help: "Mark the note as superseded: this ticket now owns the work" },
    ...JOB_FLAGS,
    ...OFF_RECORD_FLAGS,
    ...MODEL_FLAGS,
  },
  async run(context) {
    const { args, system } = context;
    const [project, file = ""] = [args.text("project"), args.operands[0]];
    if (!project) throw new UsageError("Which project is this for? Name it with --project.");
    context.defaultVault(system.env.OBSIDIAN_VAULT || join(system.env.HOME || homedir(), "Documents", "notizen"));

    const { workspace } = await context.vault();
    const sources = [await context.source(file)];
    const job = await startSummary(workspace, { sources, pasted: file === "-", project, today: today() });
    const fields = ["ticket", "date", "title", "superseded-by"].map((id) => [id, args.text(id)] as const);
    await runJob(context, job, { fields: Object.fromEntries(fields) });
  },
};

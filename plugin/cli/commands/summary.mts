import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { today } from "../../src/shell/clock";
import { startSummary } from "../../src/shell/summary";
import type { Command } from "../command.mts";
import type { Context } from "../context.mts";
import { chosenSources, CONVERSATION_FLAG } from "../conversations.mts";
import { UsageError } from "../errors.mts";
import { JOB_FLAGS, runJob } from "../job.mts";
import { MODEL_FLAGS } from "../model/access.mts";
import { OFF_RECORD_FLAGS } from "../off-record.mts";
import { vaultAround } from "../vault/locate.mts";

export const summary: Command = {
  name: "summary",
  operands: "FILE",
  summary: "Write a note and a ticket comment from a working conversation",
  details:
    "The vault is --vault, else OBSIDIAN_VAULT, else ~/Documents/notizen, else the one that you are in. - reads standard input.",
  flags: {
    project: { value: "NAME", help: "The project; required" },
    ticket: { value: "ID", help: "The ticket that the work belongs to" },
    date: { value: "YYYY-MM-DD", help: "The day of the work (default: the conversation's last, else today)" },
    title: { value: "TEXT", help: "The note's title" },
    "superseded-by": { value: "ID", help: "Mark the note as superseded: this ticket now owns the work" },
    ...CONVERSATION_FLAG,
    ...JOB_FLAGS,
    ...OFF_RECORD_FLAGS,
    ...MODEL_FLAGS,
  },
  async run(context) {
    const { args } = context;
    const [project, file = ""] = [args.text("project"), args.operands[0]];
    if (!project) throw new UsageError("Which project is this for? Name it with --project.");
    if (!args.has("vault")) chooseVault(context);

    const { workspace } = await context.vault();
    const sources = await chosenSources(context, [file]);
    const job = await startSummary(workspace, { sources, pasted: file === "-", project, today: today() });
    const fields = ["ticket", "date", "title", "superseded-by"].map((id) => [id, args.text(id)] as const);
    await runJob(context, job, { fields: Object.fromEntries(fields) });
  },
};

function chooseVault(context: Context): void {
  const { env, cwd } = context.system;
  const named = env.OBSIDIAN_VAULT;
  const usual = [named, join(env.HOME || homedir(), "Documents", "notizen")];
  const found = usual.find((folder) => folder && existsSync(resolve(cwd, folder))) ?? vaultAround([cwd]);
  // A mistyped variable must not put a note into a folder that is no vault, so the command then stops at its name.
  const vault = found ?? (named || cwd);
  if (named && vault !== named)
    context.out.warn(`OBSIDIAN_VAULT names ${named}, which does not exist. Using ${vault}.`);
  context.defaultVault(vault);
}

import type { WikiTask } from "#core";
import { startWikiTask } from "../../src/shell/between";
import type { Job } from "../../src/shell/job";
import { CAMPAIGN_FLAG, type Command } from "../command.mts";
import type { Context } from "../context.mts";
import { JOB_FLAGS, runJob, type JobOptions } from "../job.mts";

const FLAGS = { ...JOB_FLAGS, ...CAMPAIGN_FLAG };
const NAMING = "Give a note by its name, an alias or its path.";

async function start(context: Context, task: WikiTask): Promise<Job> {
  const { workspace } = await context.vault();
  return startWikiTask(workspace, { campaign: await context.campaign(), task });
}

async function run(context: Context, task: WikiTask, options?: JobOptions): Promise<void> {
  await runJob(context, await start(context, task), options);
}

/** A command that takes nothing but the campaign. */
function simple(kind: "prep" | "check" | "ledger" | "overview", summary: string): Command {
  return { name: kind, operands: "", summary, flags: FLAGS, run: (context) => run(context, { kind }) };
}

export const BETWEEN_SESSIONS: Command[] = [
  {
    name: "player-recap",
    operands: "",
    summary: "Write a recap that is safe to share, as a note and as Discord messages",
    details: "A line with a name that the table is not known to have heard is left out. --tick name:ID lets one in.",
    flags: {
      ...FLAGS,
      session: { value: "N", help: "The session's number (default: the latest)" },
      "all-heard": { help: "The players know every name in this recap" },
    },
    run(context) {
      const { args } = context;
      const fields = { "all-heard": args.has("all-heard") ? "true" : undefined };
      return run(context, { kind: "player-recap", session: args.text("session") ?? null }, { fields });
    },
  },
  simple("prep", "Write a prep sheet for the next session"),
  {
    name: "merge",
    operands: "NAME INTO",
    summary: "Merge one NPC's, place's or faction's note into another",
    details: NAMING,
    flags: FLAGS,
    run(context) {
      const [from = "", into = ""] = context.args.operands;
      return run(context, { kind: "merge", from, into });
    },
  },
  {
    name: "rename",
    operands: "NAME NEW",
    summary: "Fix a name across the campaign",
    details: `${NAMING} Given an alias, it fixes only that alias.`,
    flags: FLAGS,
    run(context) {
      const [from = "", to = ""] = context.args.operands;
      return run(context, { kind: "rename", from, to });
    },
  },
  simple("check", "Find dead links, likely duplicates and recurring names without a note"),
  simple("ledger", "Write the ledger of items gained and lost"),
  {
    name: "vocabulary",
    operands: "",
    summary: "Print the campaign's names as a speech-to-text prompt",
    details: "Prints only the prompt, to pass on to Whisper. --apply writes it to a note too.",
    flags: FLAGS,
    async run(context) {
      const isBare = !["apply", "diff", "items"].some((flag) => context.args.has(flag));
      const print: JobOptions["print"] = ({ plan }) =>
        context.out.print(plan.report.sections.find((section) => section.copy)?.copy ?? "");
      await run(context, { kind: "vocabulary" }, isBare ? { print } : {});
    },
  },
  simple("overview", "Write an overview with a timeline, who appeared where, and an index"),
];

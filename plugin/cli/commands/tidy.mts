import type { Job } from "../../src/shell/job";
import { startLink, startProperties } from "../../src/shell/tidy";
import { CAMPAIGN_FLAG, type Command } from "../command.mts";
import type { Context } from "../context.mts";
import { decisionsFrom } from "../decisions.mts";
import { JOB_FLAGS, runJob } from "../job.mts";

const DETAILS = "Prints the note as it would become, byte for byte. --apply writes it instead.";

export const link: Command = {
  name: "link",
  operands: "NOTE",
  summary: "Link the campaign's names in a note",
  details: DETAILS,
  flags: { ...JOB_FLAGS, ...CAMPAIGN_FLAG },
  async run(context) {
    const { workspace } = await context.vault();
    const path = context.notePath(context.args.operands[0] ?? "");
    await rewrite(context, await startLink(workspace, { campaign: await context.campaign(path), path }));
  },
};

export const properties: Command = {
  name: "properties",
  operands: "NOTE",
  summary: "Write a note's properties the way Obsidian does",
  details: DETAILS,
  flags: JOB_FLAGS,
  async run(context) {
    const { workspace } = await context.vault();
    const path = context.notePath(context.args.operands[0] ?? "");
    await rewrite(context, await startProperties(workspace, { path }));
  },
};

async function rewrite(context: Context, job: Job): Promise<void> {
  const { args, out } = context;
  if (["apply", "diff", "items", "json"].some((flag) => args.has(flag))) {
    await runJob(context, job);
  } else {
    const { text } = await job.data(decisionsFrom(args, {}));
    await runJob(context, job, { print: () => out.verbatim(String(text)) });
  }
}

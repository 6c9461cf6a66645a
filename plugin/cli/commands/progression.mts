import { basename, join } from "node:path";
import { today } from "../../src/shell/clock";
import { findRoster, startProgression } from "../../src/shell/progression";
import { CAMPAIGN_FLAG, type Command } from "../command.mts";
import type { Context } from "../context.mts";
import { JOB_FLAGS, runJob } from "../job.mts";
import { MODEL_FLAGS } from "../model/access.mts";
import { OFF_RECORD_FLAGS } from "../off-record.mts";
import { columns } from "../output.mts";
import { pathWithin } from "../vault/disk.mts";

const RECENT_LOGS = 10;

export const progression: Command = {
  name: "progression",
  operands: "[LOG]",
  summary: "Add a session's moments to the player characters' notes",
  details:
    "LOG is a path, a wikilink or a session's number, and - reads standard input. Without it, lists recent logs.",
  flags: {
    ...JOB_FLAGS,
    ...OFF_RECORD_FLAGS,
    ...CAMPAIGN_FLAG,
    session: { value: "N", help: "The session's number (default: as the log says)" },
    date: { value: "YYYY-MM-DD", help: "The day of the game (default: as the log says, else today)" },
    ...MODEL_FLAGS,
  },
  async run(context) {
    const { args, system } = context;
    const { root, workspace } = await context.vault();
    const given = args.operands[0] ?? args.text("session");
    const isFile = given === "-" || (given !== undefined && context.isFile(given));
    const file = isFile ? await context.source(given) : undefined;
    const campaign = await findRoster(workspace, {
      place: { near: file?.path ?? pathWithin(root, system.cwd), choice: args.text("campaign") ?? null },
      log: file ? null : (given ?? null),
    });
    if (given === undefined) return listRecent(context, campaign);

    const { log, session } = file ? { log: file, session: null } : await lookUp(context, campaign, given);
    const job = await startProgression(workspace, {
      campaign,
      log,
      session: args.text("session") ?? session ?? undefined,
      today: today(),
      vaultName: basename(root),
    });
    await runJob(context, job, { fields: { date: args.text("date") }, previewsItems: true });
  },
};

async function lookUp(context: Context, campaign: string, name: string) {
  const { path, session } = await context.engine.call("findLog", { campaign, log: name });
  return { log: await context.source(join(context.root, path)), session };
}

async function listRecent({ args, engine, out }: Context, campaign: string): Promise<void> {
  const logs = (await engine.call("listLogs", { campaign })).logs.slice(0, RECENT_LOGS);
  if (args.has("json")) return out.json({ logs });
  out.print(`Recent logs\n${columns(logs.map(({ session, path }) => [session ?? "-", path]))}`);
  out.note("Name one by its number, its path or a wikilink.");
}

import { isAbsolute } from "node:path";
import type { IronswornOutcome, IronswornStep, Rules } from "#core";
import { ProblemError } from "../../src/engine/engine";
import { applyReplanning } from "../../src/shell/apply/replan";
import { findCampaign } from "../../src/shell/campaign";
import { today } from "../../src/shell/clock";
import { startDebrief } from "../../src/shell/debrief";
import { IronswornGame, parseNumbers, RANKS, rollStep, STATS } from "../../src/shell/ironsworn";
import type { Args, Flags } from "../args.mts";
import { JSON_FLAG, type Command } from "../command.mts";
import type { Context } from "../context.mts";
import { Stop, UsageError } from "../errors.mts";
import { JOB_FLAGS, runJob } from "../job.mts";
import { MODEL_FLAGS } from "../model/access.mts";
import { printReport } from "../show.mts";
import { pathWithin, realLocation } from "../vault/disk.mts";
import { ROLL_DETAILS, ROLL_FLAGS, rollFrom, thrownDice } from "./ironsworn-roll.mts";

const GAME_FLAGS: Flags = {
  game: {
    value: "DIR",
    help: "The folder in the vault that holds campaigns/ (default: as in the settings, else the root)",
  },
  campaign: { value: "NAME", help: "The campaign's folder under campaigns/" },
};
const STEP_FLAGS: Flags = { ...GAME_FLAGS, ...JSON_FLAG };
const SHEET_HINT = "To create a character sheet: ironsworn new --character NAME --stats 3,2,2,1,1";
const CAMPAIGN_HINT = "Run: session-debrief ironsworn new --campaign NAME --character NAME --stats 3,2,2,1,1";
const RULES: Rules[] = ["ironsworn", "starforged"];
const NOTE_FLAG: Flags = {
  note: { value: "TEXT", help: "The situation in one line (default: the latest narrative entry)" },
};

export const IRONSWORN_COMMANDS: Command[] = [
  {
    name: "ironsworn new",
    operands: "",
    summary: "Start the log of an Ironsworn campaign",
    flags: {
      character: { value: "NAME", help: "Create the character's sheet, and the other state files that are missing" },
      stats: { value: "E,H,I,S,W", help: `The new character's ${STATS.join(", ")}` },
      rules: {
        value: "NAME",
        help: `${RULES.join(" or ")} (default: by Iron Vault's campaign note or the game's folder)`,
      },
      ...STEP_FLAGS,
    },
    run: begin,
  },
  {
    name: "ironsworn vow",
    operands: "TEXT...",
    summary: "Swear a vow, adding it to VOWS.md",
    flags: { rank: { value: "RANK", help: RANKS.join(", ") }, ...STEP_FLAGS },
    async run(context) {
      const rank = choice(context.args, "rank", RANKS);
      if (!rank) throw new UsageError(`Give the vow a --rank: ${RANKS.join(", ")}.`);
      const game = await findGame(context, "sheet");
      const job = await game.startSheetUpdate({ kind: "vow", name: context.args.operands.join(" "), rank });
      await runJob(context, job, { alwaysApply: true });
    },
  },
  {
    name: "ironsworn resume",
    operands: "",
    summary: "Recap a campaign and start its next session",
    flags: STEP_FLAGS,
    run: (context) => take(context, { kind: "resume" }),
  },
  {
    name: "ironsworn roll",
    operands: "KIND...",
    summary: "Roll, and log the result",
    details: ROLL_DETAILS,
    flags: { ...ROLL_FLAGS, ...STEP_FLAGS },
    run: (context) => take(context, rollStep(rollFrom(context.args), thrownDice(context.args))),
  },
  {
    name: "ironsworn note",
    operands: "TEXT...",
    summary: "Add a line of narrative to the session",
    flags: STEP_FLAGS,
    run: (context) => take(context, { kind: "note", text: context.args.operands.join(" ") }),
  },
  {
    name: "ironsworn save",
    operands: "",
    summary: "Mark the place, and check the sheet against the log",
    flags: { ...NOTE_FLAG, ...STEP_FLAGS },
    run: (context) => take(context, { kind: "save", note: context.args.text("note") ?? null }),
  },
  {
    name: "ironsworn end",
    operands: "",
    summary: "Save, and end the session",
    flags: { ...NOTE_FLAG, ...STEP_FLAGS },
    run: (context) => take(context, { kind: "end", note: context.args.text("note") ?? null }),
  },
  {
    name: "ironsworn sheet",
    operands: "",
    summary: "Bring the sheet and the vows up to the log",
    flags: { ...JOB_FLAGS, ...GAME_FLAGS },
    async run(context) {
      await runJob(context, await (await findGame(context, "sheet")).startSheetUpdate({ kind: "catch-up" }));
    },
  },
  {
    name: "ironsworn debrief",
    operands: "",
    summary: "Send an ended session's narrative to the debrief",
    flags: {
      session: { value: "N", help: "The session in the log (default: the latest that ended)" },
      ...JOB_FLAGS,
      ...GAME_FLAGS,
      ...MODEL_FLAGS,
    },
    async run(context) {
      const { workspace, settings } = await context.vault();
      const game = await findGame(context, "debrief");
      const sources = [await game.story(context.args.integer("session", { min: 0, max: 999_999 }))];
      const request = { campaign: await findCampaign(workspace, game.root), sources, today: today() };
      await runJob(context, await startDebrief(workspace, { ...request, maxEvents: settings.maxEvents }));
    },
  },
];

function choice<Name extends string>(args: Args, flag: string, names: Name[]): Name | undefined {
  const given = args.text(flag);
  const found = names.find((name) => name === given?.toLowerCase());
  if (given !== undefined && !found) throw new UsageError(`--${flag} takes one of: ${names.join(", ")}.`);
  return found;
}

async function begin(context: Context): Promise<void> {
  const { args, out } = context;
  const [name, rules] = [args.text("character"), choice(args, "rules", RULES)];
  const game = await findGame(context, "new");
  const { hasLog, hasSheet } = await game.status();
  if (name === undefined && !args.has("stats")) {
    await take(context, { kind: "new", rules });
    if (!hasSheet) out.note(SHEET_HINT);
    return;
  }
  const stats = parseNumbers(args.text("stats") ?? "") ?? [];
  const job = await game.startSheetUpdate({ kind: "character", name: name ?? "", stats });
  if (hasLog) return void (await runJob(context, job, { alwaysApply: true }));
  // The log's own report, or its JSON, speaks for both.
  const { applier } = await context.vault();
  await applyReplanning(job, applier, async () => ({ review: await job.review({}) })).finally(() => job.close());
  await take(context, { kind: "new", rules });
}

async function findGame(
  context: Context,
  purpose: IronswornStep["kind"] | "sheet" | "debrief",
): Promise<IronswornGame> {
  const { workspace, settings } = await context.vault();
  const named = context.args.text("game") ?? settings.ironsworn.game;
  const parts = (isAbsolute(named) ? pathWithin(context.root, realLocation(named)) : named)?.split(/[\\/]/);
  if (!parts || parts.includes(".."))
    throw new Stop(`The game's folder, ${named}, must be in the vault ${context.root}.`);
  const campaign = context.args.text("campaign") ?? null;
  return IronswornGame.find(workspace, {
    game: parts.filter((part) => part !== "" && part !== ".").join("/"),
    campaign,
    isNew: purpose === "new",
    inPlay: !["new", "resume", "debrief"].includes(purpose),
  }).catch((error: unknown) => {
    const hasNone = campaign === null && error instanceof ProblemError && error.problem.code === "bad-input";
    throw hasNone ? new Stop(`${error.message}\n${CAMPAIGN_HINT}`) : error;
  });
}

async function take(context: Context, step: IronswornStep): Promise<void> {
  const { out } = context;
  const job = await (await findGame(context, step.kind)).start(step);
  const outcome = await job.data<IronswornOutcome>({}).catch((error: unknown) => {
    const isClosed = error instanceof ProblemError && error.problem.code === "no-open-session";
    throw isClosed ? new Stop(`${error.message} Run: session-debrief ironsworn resume`) : error;
  });
  const review = await runJob(context, job, {
    alwaysApply: true,
    undoable: false,
    print: ({ plan }) => (step.kind === "roll" ? out.print(outcome.text) : printReport(out, plan.report)),
  });
  if (outcome.choice)
    out.note(`${review.heading}. ${outcome.choice} Log any change with: ironsworn roll gain|lose METER N`);
  if (outcome.byBurning) out.note(`Burning momentum would make it a ${outcome.byBurning}: ironsworn roll burn`);
  if (outcome.sheetIsBehind) out.note("To bring the sheet up to the log: ironsworn sheet --apply");
  if (outcome.untoldRolls) {
    out.note(`${outcome.untoldRolls} rolls with no narrative. Say what is happening: ironsworn note TEXT`);
  }
}

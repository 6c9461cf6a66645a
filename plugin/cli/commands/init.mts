import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { isVisiblePath } from "../../src/shell/apply/edits";
import { today } from "../../src/shell/clock";
import { startSetup } from "../../src/shell/setup";
import type { Flags } from "../args.mts";
import type { Command } from "../command.mts";
import type { Context } from "../context.mts";
import { Stop } from "../errors.mts";
import { JOB_FLAGS, runJob } from "../job.mts";
import { pathWithin, realLocation } from "../vault/disk.mts";

/** Each sets the field of its name, with `_` for `-`. */
const FIELD_FLAGS: Flags = {
  "campaign-name": { value: "TEXT", help: "The campaign's name" },
  system: { value: "TEXT", help: "The rules, such as D&D 5e" },
  setting: { value: "TEXT", help: "The world, in a few words" },
  tone: { value: "TEXT", help: "The mood, in a few words" },
  gm: { value: "NAME", help: "The game master, as transcripts name them" },
  players: { value: "LIST", help: 'Players and their characters: "Hana (Sefa), Jess (Fennick)"' },
  party: { value: "LIST", help: "What the group calls itself" },
  lang: { value: "CODE", help: "The language of the notes (default: each transcript's)" },
  "session-file": { value: "PATTERN", help: "How recaps are named (default: like those already there)" },
  "history-heading": { value: "TEXT", help: "The heading for an NPC's news (default: as the notes have it)" },
  "events-heading": { value: "TEXT", help: "The heading for a place's news (default: as the notes have it)" },
};

export const init: Command = {
  name: "init",
  operands: "[FOLDER]",
  summary: "Set up a campaign, adopting the layout of any notes already there",
  details:
    "Writes campaign-context.md at once: in FOLDER, else in the folder of --vault, else in the current one.\n" +
    "With --transcript, name a speaker's character like --answer speaker:Hana=Sefa.",
  flags: {
    transcript: { value: "FILE", repeatable: true, help: "Take the game master and the players from its speakers" },
    ...FIELD_FLAGS,
    "no-obsidian": { help: "Write plain Markdown, without links between notes" },
    "dry-run": { help: "Show what would be written, and write nothing" },
    ...JOB_FLAGS,
    apply: { help: "Not needed: init writes without it" },
  },
  async run(context) {
    const { args } = context;
    const alwaysApply = args.oneOf("dry-run", "apply") !== "dry-run";
    const root = campaignFolder(context);
    const sources = await context.sources(args.all("transcript"));
    if (alwaysApply && !existsSync(context.root)) mkdirSync(context.root, { recursive: true });

    const typed = Object.keys(FIELD_FLAGS).map((flag) => [flag.replaceAll("-", "_"), args.text(flag)] as const);
    const fields = { ...Object.fromEntries(typed), obsidian: args.has("no-obsidian") ? "false" : undefined };
    const { workspace } = await context.vault();
    await runJob(context, await startSetup(workspace, { root, today: today(), sources }), { fields, alwaysApply });
  },
};

function campaignFolder({ args, root, system }: Context): string {
  const folder = realLocation(resolve(args.has("vault") ? root : system.cwd, args.operands[0] ?? ""));
  const path = pathWithin(root, folder);
  if (path === "" || (path !== null && isVisiblePath(path))) return path;
  throw new Stop(`${folder} is outside the vault ${root}, or hidden. To start a vault there, name it with --vault.`);
}

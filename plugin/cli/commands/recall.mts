import { isAbsolute } from "node:path";
import type { Hit, HitKind, Review } from "#core";
import { today } from "../../src/shell/clock";
import { startRecall } from "../../src/shell/recall";
import { Searcher, type IndexProgress } from "../../src/shell/search";
import { CAMPAIGN_FLAG, JSON_FLAG, type Command } from "../command.mts";
import type { Context } from "../context.mts";
import { chosenSources, CONVERSATION_FLAG } from "../conversations.mts";
import { UsageError } from "../errors.mts";
import { JOB_FLAGS, runJob } from "../job.mts";
import { choice, MODEL_FLAGS, modelAccess, SERVER_FLAGS } from "../model/access.mts";
import { OFF_RECORD_FLAGS } from "../off-record.mts";
import type { Output } from "../output.mts";
import { printDiffs, printItems } from "../show.mts";
import { pathWithin, realLocation } from "../vault/disk.mts";

const KINDS = [
  "finding",
  "decision",
  "open-thread",
  "state",
  "recap",
  "entity",
  "note",
  "transcript",
] as const satisfies HitKind[];
const LIMIT = { min: 1, max: 1000, usual: 10 };
const QUICK_TRANSCRIPTS = 10;

export const recallAdd: Command = {
  name: "recall add",
  operands: "FILE...",
  summary: "Break a game's transcript or a chat log into topic units, to search later",
  details: "Several files are the parts of one transcript. - reads standard input.",
  flags: {
    ...JOB_FLAGS,
    ...OFF_RECORD_FLAGS,
    ...CAMPAIGN_FLAG,
    ...CONVERSATION_FLAG,
    out: { value: "PATH", help: "The note's path in the vault (default: recall/<the transcript's name>.md)" },
    date: { value: "YYYY-MM-DD", help: "The day, for a transcript that has no timestamps and no recap" },
    session: { value: "N", help: "Refer to it as Session N (default: as its recap says, else by the file's name)" },
    ...MODEL_FLAGS,
  },
  async run(context) {
    const { args } = context;
    const { workspace } = await context.vault();
    const sources = await chosenSources(context, args.operands);
    const near = sources[0]?.path ?? pathWithin(context.root, context.system.cwd);
    const job = await startRecall(workspace, { sources, campaign: { near, choice: args.text("campaign") ?? null } });
    await runJob(context, job, {
      fields: { out: chosenPath(context), date: args.text("date"), session: args.text("session") },
      print: (review, applied) => printNote(context, review, applied),
    });
  },
};

export const recallSearch: Command = {
  name: "recall search",
  operands: "QUERY...",
  summary: "Find what the campaigns' notes, recall units and transcripts know, and since when",
  details: "With --provider and an embedding model, it searches by meaning as well as by words.",
  flags: {
    ...JSON_FLAG,
    limit: { value: "N", help: `The most results (default: ${LIMIT.usual})` },
    type: { value: "NAME", help: `Only results of one type: ${KINDS.join(", ")}` },
    context: { help: "Print the results as units, to paste into a chat or a note" },
    ...SERVER_FLAGS,
    "allow-private": { help: "Embed private text too" },
  },
  async run(context) {
    const { args, out } = context;
    const query = args.operands.join(" ");
    if (query.trim() === "") throw new UsageError("Say what to search for.");
    const format = args.oneOf("json", "context");
    const limit = args.integer("limit", LIMIT) ?? LIMIT.usual;
    const search = { query, limit, today: today(), kind: choice(args, "type", KINDS) };
    const access = await modelAccess(context);

    const searcher = new Searcher((await context.vault()).workspace);
    const passages = await searcher.refresh(search.today, search.kind, indexProgress(out));
    if (access && passages > 0) await searcher.addEmbeddings(access);
    const { hits } = await searcher.find(search);
    const shown = hits.map((hit) => (format ? hit.context : listed(hit))).filter(Boolean);
    if (format === "json") out.json({ results: hits });
    else if (shown.length > 0) out.print(shown.join("\n\n"));

    if (passages === 0) out.note("This vault has no campaign and no recall notes yet. Start with: recall add FILE");
    else if (hits.length === 0) out.note("Nothing matches.");
    else if (shown.length < hits.length) out.note("What is private was left out.");
  },
};

/** Says why a search is slow this once. */
export function indexProgress(out: Output): IndexProgress {
  return (message, done, total) => {
    if (done === 0 && total > QUICK_TRANSCRIPTS) out.note(`${message} (${total}). This is done once...`);
  };
}

function chosenPath({ args, root }: Context): string | undefined {
  const path = args.text("out");
  if (path?.trim() === "") throw new UsageError("--out needs a path, and was given an empty value.");
  if (path === undefined || !isAbsolute(path)) return path?.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
  const inside = pathWithin(root, realLocation(path));
  if (!inside) throw new UsageError(`--out: ${path} is not inside the vault ${root}.`);
  return inside;
}

/** A preview is the note itself, and the confirmation is one line. */
function printNote({ args, out }: Context, { groups, plan }: Review, applied: boolean): void {
  const [change] = plan.changes;
  if (args.has("items")) printItems(out, groups);
  if (args.has("diff")) printDiffs(out, plan.changes);
  if (applied || !change) return out.print(plan.report.title);
  if (!args.has("items") && !args.has("diff")) out.verbatim(change.after ?? "");
  out.note(`Nothing was written. Add --apply to ${change.action} ${change.path} (${change.summary}).`);
}

function listed(hit: Hit): string {
  const lines = [hit.state, hit.why && `Why: ${hit.why}`, hit.open && `Open: ${hit.open}`];
  const source = [hit.ref, hit.date, `${hit.path}:${hit.line}`].filter(Boolean).join(" · ");
  return [`${hit.label} (${hit.type})`, ...lines, source].filter(Boolean).join("\n  ");
}

import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Review, SourceFile } from "#core";
import { Backlog } from "../../src/shell/backlog";
import { today } from "../../src/shell/clock";
import { isDebriefed, listOwnRecaps, startDebrief } from "../../src/shell/debrief";
import { MAX_EVENTS } from "../../src/shell/settings";
import { nameOf } from "../../src/shell/paths";
import { count } from "../../src/shell/words";
import type { Args } from "../args.mts";
import { operandsInOrder } from "../backlog.mts";
import { CAMPAIGN_FLAG, type Command } from "../command.mts";
import type { Context } from "../context.mts";
import type { Choices } from "../decisions.mts";
import { UsageError } from "../errors.mts";
import { JOB_FLAGS, runJob } from "../job.mts";
import { MODEL_FLAGS, modelAccess, namesModel, STYLE_FLAGS } from "../model/access.mts";
import { OFF_RECORD_FLAGS } from "../off-record.mts";
import { namesRecording, SPEECH_FLAGS, transcribeOperands } from "../recordings.mts";
import { pathWithin, realLocation } from "../vault/disk.mts";

const ONE_SESSION_FLAGS = ["title", "date", "interlude", "from", "to", "tick", "untick", "off-record", "on-record"];
const MODELS = `add one of these, with --redo if it is written already:
  --exchange DIR                  a chat that you already use, by copy and paste
  --model-command CMD             an assistant's own command line
  --provider NAME --model NAME    a model on this machine, or a hosted one`;
const FULL_RECAP = `No model read this. For the full recap, ${MODELS}`;
const FULL_WIKI = `No model read this. For full entries, and the threads and loot within the story, ${MODELS}`;

export const debrief: Command = {
  name: "debrief",
  operands: "FILE...",
  summary: "Turn transcripts or recordings into recaps, and update the wiki around them",
  details: "Each file is one session, and they are read in the order given. - reads standard input.",
  flags: {
    ...JOB_FLAGS,
    ...OFF_RECORD_FLAGS,
    ...CAMPAIGN_FLAG,
    session: {
      value: "N",
      help: "The session's number, or the first one's (default: as the file says, else the next)",
    },
    title: { value: "TEXT", help: "The recap's title" },
    date: { value: "YYYY-MM-DD", help: "The day of the game (default: as the file says, else today)" },
    from: { value: "X", help: "Play starts at this time (12:30) or line" },
    to: { value: "X", help: "Play ends at this time or line" },
    "as-recap": { help: "The note, or each note in the folder, is the recap already; the wiki follows it" },
    interlude: { help: "It was played between two sessions, and takes no number of its own: 4a after session 4" },
    join: { help: "The files are parts of one session" },
    split: { help: "Give each session in a file its own recap" },
    double: { help: "Keep the sessions in a file together, as one long session" },
    redo: { help: "Debrief a transcript again, keeping what you edited" },
    recall: { help: "Also add the session to recall" },
    "from-memory": { help: "The text is a description from memory, not a transcript" },
    "not-from-memory": { help: "The text is a transcript, although it reads like a description" },
    "max-events": {
      value: "N",
      help: `The most events in a recap (default: as in the settings, else ${MAX_EVENTS.usual})`,
    },
    ...MODEL_FLAGS,
    ...STYLE_FLAGS,
    ...SPEECH_FLAGS,
  },
  async run(context) {
    const { args, out } = context;
    const files = args.has("as-recap") ? await ownRecaps(context) : operandsInOrder(context);
    for (const file of files) if (!namesRecording(context, file)) context.checkSource(file);
    const sessions = args.has("join") ? [files] : files.map((file) => [file]);
    const misplaced = ONE_SESSION_FLAGS.find((flag) => args.has(flag));
    if (misplaced && sessions.length > 1) {
      throw new UsageError(`--${misplaced} fits one session. Debrief the files one at a time, or add --join.`);
    }

    const backlog = new Backlog(sessions);
    try {
      if ((await debriefAll(context, backlog)) && !namesModel(args))
        out.note(args.has("as-recap") ? FULL_WIKI : FULL_RECAP);
    } catch (error) {
      if (backlog.index > 0 && args.has("apply")) {
        out.note(`Stopped with ${count(backlog.index, "file")} done, which the same command will skip next time.`);
      }
      throw error;
    }
  },
};

/** Each session knows what the earlier ones wrote, or would write. Resolves to whether any was new, or redone. */
async function debriefAll(context: Context, backlog: Backlog<string[]>): Promise<boolean> {
  const { args, out } = context;
  const { workspace, settings } = await context.vault();
  const maxEvents = args.integer("max-events", MAX_EVENTS) ?? settings.maxEvents;
  const asRecap = args.has("as-recap");
  let previous: Review | undefined;
  let sources: SourceFile[] = [];
  let hasRead = false;
  for (let files = backlog.current; files; files = backlog.current) {
    const { index, entries, part } = backlog;
    if (part === undefined) {
      if (entries.length > 1) out.note(`[${index + 1}/${entries.length}] ${files.join(", ")}`);
      const isRecorded = files.some((file) => namesRecording(context, file));
      sources = isRecorded ? [await transcribe(context, files)] : await context.sources(files);
    }
    if (previous && !args.has("apply")) await workspace.assume(previous.plan);
    if (previous && !args.has("json")) out.print();
    const campaign = await context.campaign(sources[0]?.path);
    const job = await startDebrief(workspace, { campaign, sources, today: today(), part, maxEvents, asRecap });
    previous = await runJob(context, job, choices(args, previous));
    hasRead ||= !isDebriefed(previous);
    backlog.advance(previous);
    if (backlog.part === undefined && isDebriefed(previous)) out.note("To debrief it again, add --redo.");
  }
  return hasRead;
}

/** The operands, with the recaps of a folder in its place. */
async function ownRecaps(context: Context): Promise<string[]> {
  const files: string[] = [];
  for (const operand of operandsInOrder(context)) {
    const place = context.locate(operand);
    const folder = existsSync(place) && !context.isFile(operand) ? pathWithin(context.root, realLocation(place)) : null;
    if (folder === null) {
      files.push(operand);
      continue;
    }
    const { workspace } = await context.vault();
    const paths = await listOwnRecaps(workspace, await context.campaign(folder), folder);
    files.push(...paths.map((path) => relative(context.system.cwd, join(context.root, path))));
  }
  return files;
}

async function transcribe(context: Context, files: string[]): Promise<SourceFile> {
  const stray = files.find((file) => !namesRecording(context, file));
  if (stray) throw new UsageError(`${stray} is not a recording. Join recordings or transcripts, not both.`);
  // A wrong flag for the model should not come to light after hours of transcribing.
  await modelAccess(context);
  const campaign = await context.campaign(context.pathInVault(context.locate(files[0] ?? "")));
  const { path, text, plan } = await transcribeOperands(context, files, campaign);
  if (!context.args.has("apply")) await (await context.vault()).workspace.assume(plan);
  return { name: nameOf(path), path, bytes: new TextEncoder().encode(text) };
}

function choices(args: Args, previous: Review | undefined): Choices {
  const memory = args.oneOf("from-memory", "not-from-memory");
  const header = previous
    ? { session: args.has("session") ? numberAfter(previous) : undefined }
    : Object.fromEntries(["session", "title", "date", "from", "to"].map((id) => [id, args.text(id)]));
  return {
    fields: {
      ...header,
      interlude: args.has("interlude") ? "true" : undefined,
      recall: args.has("recall") ? "true" : undefined,
      "from-memory": memory && String(memory === "from-memory"),
    },
    answers: { sessions: args.oneOf("split", "double"), redo: args.has("redo") ? "redo" : undefined },
    answeredByFlags: ["sessions"],
  };
}

/** 5 after 4, 4.5, 4a or 3-4. */
function numberAfter({ fields }: Review): string {
  const number = fields.find((field) => field.id === "session")?.value ?? "";
  return String(parseInt(number.split("-").at(-1) ?? "", 10) + 1);
}

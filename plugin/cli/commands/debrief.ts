import type { Review, SourceFile } from "#core";
import { today } from "../../src/shell/clock";
import { isDebriefed, startDebrief } from "../../src/shell/debrief";
import { MAX_EVENTS } from "../../src/shell/settings";
import { nameOf } from "../../src/shell/paths";
import { count } from "../../src/shell/words";
import type { Args } from "../args";
import { operandsInOrder } from "../backlog";
import { CAMPAIGN_FLAG, type Command } from "../command";
import type { Context } from "../context";
import type { Choices } from "../decisions";
import { UsageError } from "../errors";
import { JOB_FLAGS, runJob } from "../job";
import { MODEL_FLAGS, modelAccess, namesModel, STYLE_FLAGS } from "../model/access";
import { OFF_RECORD_FLAGS } from "../off-record";
import { namesRecording, SPEECH_FLAGS, transcribeOperands } from "../recordings";

const ONE_SESSION_FLAGS = ["title", "date", "from", "to", "tick", "untick", "off-record", "on-record"];
const FULL_RECAP = `No model read this. For the full recap, add one of these, with --redo if it is written already:
  --exchange DIR                  a chat that you already use, by copy and paste
  --model-command CMD             an assistant's own command line
  --provider NAME --model NAME    a model on this machine, or a hosted one`;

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
    const files = operandsInOrder(context);
    for (const file of files) if (!namesRecording(context, file)) context.checkSource(file);
    const sessions = args.has("join") ? [files] : files.map((file) => [file]);
    const misplaced = ONE_SESSION_FLAGS.find((flag) => args.has(flag));
    if (misplaced && sessions.length > 1) {
      throw new UsageError(`--${misplaced} fits one session. Debrief the files one at a time, or add --join.`);
    }

    const backlog = new Backlog(context);
    for (const [index, files] of sessions.entries()) {
      if (sessions.length > 1) out.note(`[${index + 1}/${sessions.length}] ${files.join(", ")}`);
      try {
        await backlog.debrief(files);
      } catch (error) {
        if (index > 0 && args.has("apply")) {
          out.note(`Stopped with ${count(index, "file")} done, which the same command will skip next time.`);
        }
        throw error;
      }
    }
    if (backlog.hasRead && !namesModel(args)) out.note(FULL_RECAP);
  },
};

/** Debriefs one session after another, each knowing what the earlier ones wrote, or would write. */
class Backlog {
  /** Some session was new, or redone. */
  hasRead = false;
  private previous: Review | undefined;

  constructor(private readonly context: Context) {}

  async debrief(files: string[]): Promise<void> {
    const { context } = this;
    const { args, out } = context;
    const { workspace, settings } = await context.vault();
    const maxEvents = args.integer("max-events", MAX_EVENTS) ?? settings.maxEvents;
    const isRecorded = files.some((file) => namesRecording(context, file));
    const sources = isRecorded ? [await this.transcribe(files)] : await context.sources(files);
    const campaign = await context.campaign(sources[0]?.path);

    let part: number | undefined;
    do {
      if (this.previous && !args.has("apply")) await workspace.assume(this.previous.plan);
      if (this.previous && !args.has("json")) out.print();
      const job = await startDebrief(workspace, { campaign, sources, today: today(), part, maxEvents });
      this.previous = await runJob(context, job, choices(args, this.previous));
      this.hasRead ||= !isDebriefed(this.previous);
      part = this.previous.nextPart ?? undefined;
    } while (part !== undefined);

    if (isDebriefed(this.previous)) out.note("This transcript was debriefed before. To debrief it again, add --redo.");
  }

  private async transcribe(files: string[]): Promise<SourceFile> {
    const { context } = this;
    const stray = files.find((file) => !namesRecording(context, file));
    if (stray) throw new UsageError(`${stray} is not a recording. Join recordings or transcripts, not both.`);
    // A wrong flag for the model should not come to light after hours of transcribing.
    await modelAccess(context);
    const campaign = await context.campaign(context.pathInVault(context.locate(files[0] ?? "")));
    const { path, text, plan } = await transcribeOperands(context, files, campaign);
    if (!context.args.has("apply")) await (await context.vault()).workspace.assume(plan);
    return { name: nameOf(path), path, bytes: new TextEncoder().encode(text) };
  }
}

function choices(args: Args, previous: Review | undefined): Choices {
  const memory = args.oneOf("from-memory", "not-from-memory");
  const header = previous
    ? { session: args.has("session") ? numberAfter(previous) : undefined }
    : Object.fromEntries(["session", "title", "date", "from", "to"].map((id) => [id, args.text(id)]));
  return {
    fields: {
      ...header,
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

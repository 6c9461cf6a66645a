// Recordings named on the command line, and the speech server that the flags choose.

import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { SpeechConfig, Transcribed } from "#core";
import { TIMEOUT_SECONDS } from "../src/shell/model/settings";
import { naturalOrder } from "../src/shell/sources";
import { isRecording, isSound, type Recording } from "../src/shell/speech/recordings";
import { SPEECH_PROVIDERS } from "../src/shell/speech/settings";
import { saveTranscript, transcribe, type SpeechAccess } from "../src/shell/speech/transcribe";
import type { Args, Flags } from "./args.mts";
import type { Context } from "./context.mts";
import { Stop, UsageError } from "./errors.mts";
import { choice, namesModel } from "./model/access.mts";
import { httpTransport, sleep } from "./model/http.mts";
import { columns } from "./output.mts";
import { cause } from "./vault/disk.mts";

const SPEECH_KEY_VARIABLE = "SESSION_DEBRIEF_SPEECH_KEY";
const REPORT_EVERY_MS = 15_000;

export const SPEECH_FLAGS: Flags = {
  "speech-provider": { value: "NAME", help: `Transcribe recordings with ${SPEECH_PROVIDERS.join(", ")}` },
  "speech-url": { value: "URL", help: "The speech server's address, if not the usual one" },
  "speech-model": {
    value: "NAME",
    help: `Its model, if not the usual one; a key comes from ${SPEECH_KEY_VARIABLE} or the provider's own variable`,
  },
};

/** Whether the operand is a recording by its name, or a folder that holds some. */
export function namesRecording(context: Context, operand: string): boolean {
  const place = context.locate(operand);
  return isFolder(place) ? soundsIn(place).length > 0 : isRecording(place);
}

/** Transcribes the files and folders as one session, and saves the note if `--apply` is given. */
export async function transcribeOperands(
  context: Context,
  operands: string[],
  campaign: string | null,
): Promise<Transcribed> {
  const { args, out } = context;
  const access = await speechAccess(context);
  const { workspace, applier } = await context.vault();
  const opened: number[] = [];
  try {
    const files = operands.flatMap((operand) => filesAt(context, operand));
    const result = await transcribe(
      workspace,
      campaign,
      files.map((file) => open(context, file, opened)),
      access,
    );
    if (!result) throw new Stop("Nothing was transcribed.");
    for (const warning of result.warnings) out.warn(warning);
    if (result.gaps > 0) out.note("The same command sends only what is missing.");
    if (args.has("apply")) await saveTranscript(result, applier, workspace.files.store);
    if (result.plan.changes.length === 0) out.note(`The transcript is in ${result.path} already.`);
    else if (args.has("apply")) out.note(`Saved the transcript as ${result.path}.`);
    return result;
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}

function isFolder(place: string): boolean {
  return statSync(place, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function soundsIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => !name.startsWith(".") && isSound(name));
  return names.sort(naturalOrder).map((name) => join(folder, name));
}

function filesAt(context: Context, operand: string): string[] {
  if (operand === "-") throw new UsageError("A recording is read twice, so it must be a file, not standard input.");
  const place = context.locate(operand);
  const files = isFolder(place) ? soundsIn(place) : [place];
  if (files.length === 0) throw new Stop(`${operand} holds no recordings.`);
  return files;
}

function open(context: Context, file: string, opened: number[]): Recording {
  let descriptor: number;
  try {
    opened.push((descriptor = openSync(file, "r")));
  } catch (error) {
    throw new Stop(`Could not read ${basename(file)}: ${cause(error)}.`);
  }
  const slice = (start: number, end: number) => {
    const bytes = new Uint8Array(end - start);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  };
  const content = { size: fstatSync(descriptor).size, slice };
  return { name: basename(file), path: context.pathInVault(file), folder: dirname(file), content };
}

/** The plugin's settings never choose a server here, and naming one is consent. */
async function speechAccess(context: Context): Promise<SpeechAccess> {
  const { args, out } = context;
  const config = configFrom(args);
  let reported = { at: Date.now(), total: -1 };
  return {
    config,
    key: await keyFor(context, config),
    transport: httpTransport,
    sleep,
    fresh: args.has("fresh") && !namesModel(args),
    consent({ facts }) {
      out.note(`Using a speech server\n${columns(facts)}`);
      return Promise.resolve(true);
    },
    tryAgain: (why) => Promise.reject(new Stop(why)),
    progress({ message, done, total, waitMs = 0 }) {
      if (total === reported.total && waitMs < 1000 && Date.now() - reported.at < REPORT_EVERY_MS) return;
      reported = { at: Date.now(), total };
      const wait = waitMs < 1000 ? "" : `. Next try in ${Math.ceil(waitMs / 1000)} s`;
      out.note(`[${Math.floor((100 * done) / Math.max(1, total))}%] ${message}${wait}...`);
    },
  };
}

function configFrom(args: Args): SpeechConfig {
  const provider = choice(args, "speech-provider", SPEECH_PROVIDERS);
  if (!provider) {
    throw new UsageError(
      `A recording needs a speech server. Add --speech-provider with one of ${SPEECH_PROVIDERS.join(", ")}.`,
    );
  }
  // An unset shell variable must not send the sound to the provider's usual address.
  if (args.text("speech-url")?.trim() === "") throw new UsageError("--speech-url was given an empty value.");
  return {
    provider,
    baseUrl: args.text("speech-url") ?? "",
    model: args.text("speech-model") ?? "",
    timeoutSeconds: args.integer("timeout", TIMEOUT_SECONDS) ?? TIMEOUT_SECONDS.usual,
  };
}

async function keyFor({ engine, system: { env } }: Context, { provider, baseUrl }: SpeechConfig) {
  const facts = (await engine.call("listSpeechProviders", null)).find((facts) => facts.provider === provider);
  const own = facts?.keyVariable;
  const key = env[SPEECH_KEY_VARIABLE] || (own && env[own]) || null;
  if (!key && own && !baseUrl) throw new Stop(`${facts.label} needs an API key. Set ${own}.`);
  return key;
}

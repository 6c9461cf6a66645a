import { resolve } from "node:path";
import type { Decisions, ModelConfig } from "#core";
import type { Job } from "../../src/shell/job";
import { consult, type ModelAccess } from "../../src/shell/model/run";
import { CONTEXT_TOKENS, LENGTHS, PROVIDERS, TIMEOUT_SECONDS, VOICES } from "../../src/shell/model/settings";
import { suggestion, type Args, type Flags } from "../args.mts";
import type { Context } from "../context.mts";
import { Stop, UsageError } from "../errors.mts";
import { columns } from "../output.mts";
import { commandTransport } from "./command.mts";
import { exchangeFiles } from "./exchange.mts";
import { httpTransport, sleep } from "./http.mts";

export const KEY_VARIABLE = "SESSION_DEBRIEF_API_KEY";
const SERVED = PROVIDERS.filter((provider) => provider !== "exchange");

/** Enough to reach a server. */
export const SERVER_FLAGS: Flags = {
  provider: { value: "NAME", help: `Use a model from ${SERVED.join(", ")}` },
  model: {
    value: "NAME",
    help: `The provider's model; a key comes from ${KEY_VARIABLE} or the provider's own variable`,
  },
  "base-url": { value: "URL", help: "The server's address, if not the usual one" },
  timeout: { value: "SECONDS", help: `How long one request may take (default: ${TIMEOUT_SECONDS.usual})` },
};

/** For a command that can use a model. `runJob` acts on them. */
export const MODEL_FLAGS: Flags = {
  ...SERVER_FLAGS,
  exchange: { value: "DIR", help: "Use any model by hand: write prompts to DIR, and exit 3 until each has a reply" },
  "model-command": {
    value: "CMD",
    help: "Use an assistant's own command line: pipe each prompt to CMD, and read its reply",
  },
  "context-size": { value: "TOKENS", help: "How much the model can read and write in one request" },
  "allow-private": { help: "Let the model read private text too" },
  fresh: { help: "Ask the model again what it has answered before" },
};

export const STYLE_FLAGS: Flags = {
  length: { value: "NAME", help: `How much a model writes: ${LENGTHS.join(", ")} (default: standard)` },
  voice: { value: "NAME", help: `How a model writes: ${VOICES.join(", ")} (default: archivist)` },
};

const CHOOSING_FLAGS = ["provider", "exchange", "model-command"];

export function namesModel(args: Args): boolean {
  return CHOOSING_FLAGS.some((flag) => args.has(flag));
}

/** Lets the model that the flags choose, if any, answer the job's questions. */
export async function consultIfAsked(context: Context, job: Job, decisions: Decisions): Promise<void> {
  const access = await modelAccess(context);
  if (!access) return;
  // Reply files are their own cache, and one that the user has mended must count.
  const store = context.args.has("exchange") ? undefined : job.workspace.files.store;
  await consult(job, decisions, { ...access, store });
}

/** The model that the flags choose, or null. The plugin's settings never choose one here, and naming one is consent. */
export async function modelAccess(context: Context): Promise<ModelAccess | null> {
  const { args, out, system } = context;
  const config = configFrom(args);
  if (!config) return null;
  let reported = "";
  return {
    config,
    key: await keyFor(context, config),
    transport: config.command ? commandTransport(config.command, system) : httpTransport,
    sleep,
    fresh: args.has("fresh"),
    consent({ facts }) {
      out.note(`Using a model\n${columns(facts)}`);
      return Promise.resolve(true);
    },
    exchange: (prompts) => Promise.resolve(exchangeFiles(resolve(system.cwd, args.text("exchange") ?? ""), prompts)),
    progress({ message, waitMs = 0 }) {
      // Parts that run side by side report the same one several times.
      if (message === reported && waitMs === 0) return;
      reported = message;
      out.note(waitMs >= 1000 ? `${message}. Next try in ${Math.ceil(waitMs / 1000)} s...` : `${message}...`);
    },
    used: (usage) => out.note(usage),
  };
}

function configFrom(args: Args): ModelConfig | null {
  const chosenBy = args.oneOf(...CHOOSING_FLAGS);
  if (!chosenBy) {
    const isForSpeech = (flag: string) => args.has("speech-provider") && ["timeout", "fresh"].includes(flag);
    const stray = Object.keys({ ...MODEL_FLAGS, ...STYLE_FLAGS }).find((flag) => args.has(flag) && !isForSpeech(flag));
    if (stray) throw new UsageError(`--${stray} is for a model. Choose one with --provider.`);
    return null;
  }
  args.oneOf("exchange", "model-command", "base-url");
  if (args.text("model-command")?.trim() === "") throw new UsageError("--model-command was given an empty value.");
  if (args.text("exchange") === "") throw new UsageError("--exchange needs a folder, and was given an empty value.");
  // An unset shell variable must not send the text to the provider's usual address.
  if (args.text("base-url")?.trim() === "") throw new UsageError("--base-url was given an empty value.");
  return {
    provider: choice(args, "provider", SERVED) ?? "exchange",
    model: args.text("model") ?? "",
    baseUrl: args.text("base-url") ?? "",
    contextTokens: args.integer("context-size", CONTEXT_TOKENS) ?? 0,
    timeoutSeconds: args.integer("timeout", TIMEOUT_SECONDS) ?? TIMEOUT_SECONDS.usual,
    length: choice(args, "length", LENGTHS) ?? "standard",
    voice: choice(args, "voice", VOICES) ?? "archivist",
    allowPrivate: args.has("allow-private"),
    command: args.text("model-command") ?? "",
  };
}

export function choice<Option extends string>(
  args: Args,
  flag: string,
  options: readonly Option[],
): Option | undefined {
  const given = args.text(flag);
  const option = options.find((option) => option === given);
  if (given === undefined || option) return option;
  throw new UsageError(`--${flag} takes one of ${options.join(", ")}.${suggestion(given, [...options])}`);
}

/** A provider's own variable, such as OPENAI_API_KEY, is read when the user names that provider and for no other. */
async function keyFor({ engine, system }: Context, { provider, baseUrl }: ModelConfig): Promise<string | null> {
  const facts = (await engine.call("listProviders", null)).find((facts) => facts.provider === provider);
  const key = system.env[KEY_VARIABLE] || (facts?.keyVariable && system.env[facts.keyVariable]) || null;
  if (!key && facts?.keyVariable && !baseUrl)
    throw new Stop(`${facts.label} needs an API key. Set ${facts.keyVariable}.`);
  return key;
}

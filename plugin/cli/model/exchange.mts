import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { OpenPrompt, PastedReply } from "#core";
import { count } from "../../src/shell/words";
import { EXIT, Stop } from "../errors.mts";
import { cause } from "../vault/disk.mts";

/** Takes the replies that are in `folder`. When there are none to take, writes the prompts and stops. */
export function exchangeFiles(folder: string, prompts: OpenPrompt[]): PastedReply[] {
  const promptFile = ({ hash }: OpenPrompt) => join(folder, `${hash}.prompt.md`);
  const splitFile = ({ hash }: OpenPrompt) => join(folder, `${hash}.split`);
  const replyFile = ({ hash }: OpenPrompt, piece = 1) =>
    join(folder, `${hash}.reply${piece > 1 ? `.${piece}` : ""}.json`);
  const replyFiles = (prompt: OpenPrompt) => {
    const files: string[] = [];
    while (existsSync(replyFile(prompt, files.length + 1))) files.push(replyFile(prompt, files.length + 1));
    return files;
  };

  const answered = prompts.flatMap((prompt): PastedReply[] => {
    const { hash, rejected, divisible } = prompt;
    if (divisible && existsSync(splitFile(prompt))) return [{ hash, pieces: [], tooLong: true }];
    const pieces = rejected ? [] : replyFiles(prompt).map(readReply);
    return pieces.length > 0 ? [{ hash, pieces }] : [];
  });
  if (answered.length > 0) return answered;

  try {
    mkdirSync(folder, { recursive: true });
    for (const prompt of prompts) writeFileSync(promptFile(prompt), prompt.text);
  } catch (error) {
    throw new Stop(`The prompts cannot be written to ${folder}: ${cause(error)}`);
  }
  const faults = prompts.flatMap((prompt) => {
    if (!prompt.rejected) return [];
    const files = replyFiles(prompt);
    const remedy = prompt.askForRest
      ? `Tell the chat "${prompt.askForRest}" and save its answer as ${replyFile(prompt, files.length + 1)}.`
      : "Mend or replace it.";
    return [`${files.join(" with ")} ${prompt.rejected}. ${remedy}`];
  });
  if (faults.length > 0) throw new Stop([...faults, "Then run this again."].join("\n"));

  const lines = prompts.map((prompt) => `  ${promptFile(prompt)}  ${prompt.label}`);
  lines.push("Give each to a model, save its reply beside it as <hash>.reply.json, and run this again.");
  if (prompts.some((prompt) => prompt.divisible)) {
    lines.push("If a prompt is too long for it, make an empty <hash>.split instead, to get that one in halves.");
  }
  throw new Stop([`Waiting for replies to ${count(prompts.length, "prompt")}:`, ...lines].join("\n"), EXIT.undecided);
}

function readReply(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new Stop(`${file} cannot be read: ${cause(error)}`);
  }
}

// What a transcript's file holds beside its speech, as the plugin and the command line tell it.

import type { LeftOut, LeftOutReason } from "#core";
import { count } from "./words";

const REASONS: Record<LeftOutReason, string> = {
  heading: "a title",
  furniture: "added by a program",
  summary: "a summary",
  invented: "made up by speech-to-text",
  sound: "a sound",
};

export function leftOutTitle(parts: LeftOut[]): string {
  return `${count(
    parts.reduce((words, { text }) => words + text.split(" ").length, 0),
    "word",
  )} not read as speech`;
}

/** `line 12, a summary`, with the file where there are several. */
export function leftOutPlace({ file, lines: [first], reason }: LeftOut, all: LeftOut[]): string {
  const hasOneFile = all[0]?.file === all.at(-1)?.file;
  return `${hasOneFile ? "" : `${file}, `}line ${first}, ${REASONS[reason]}`;
}

import { ProblemError } from "../engine/engine";
import { stemOf } from "./paths";

const MAX_MEGABYTES = 100;
export const MAX_SOURCE_BYTES = MAX_MEGABYTES * 1024 * 1024;

export function tooLarge(name: string): ProblemError {
  return ProblemError.badInput(
    `${name} is larger than ${MAX_MEGABYTES} MB. If it is a recording, transcribe it first; else split it.`,
  );
}

const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");

/** A file's name without its ending, and with `part two` as `part 2`. */
export function numberedStem(path: string): string {
  return stemOf(path).replace(/((?:part|session)[ _-])([a-z]+)/gi, (whole, label: string, word: string) => {
    const number = NUMBERS.indexOf(word.toLowerCase());
    return number < 0 ? whole : `${label}${number}`;
  });
}

let collator: Intl.Collator | undefined;

/** `session 2` before `session 10`, and `session 2.txt` before `session 2b.txt` and `session 2.5.txt`. */
export function naturalOrder(one: string, other: string): number {
  // Made on first use: it takes milliseconds, which the app's start should not pay.
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(numberedStem(one), numberedStem(other)) || collator.compare(one, other);
}

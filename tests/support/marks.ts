import type { Decisions } from "#core";
import type { Job } from "../../plugin/src/shell/job";

/** The decisions with these words off the record. A number stands for a whole turn, counted from 0. */
export async function offRecord(job: Job, passages: (string | number)[], decisions: Decisions = {}, off = true) {
  const { turns } = await job.source();
  for (const passage of passages) {
    const turn = typeof passage === "number" ? passage : turns.findIndex(({ text }) => text.includes(passage));
    const { text } = turns[turn];
    const words = typeof passage === "number" ? text : passage;
    const span = { turn, start: text.indexOf(words), end: text.indexOf(words) + words.length };
    decisions = { ...decisions, ...(await job.mark(decisions, [span], off)) };
  }
  return decisions;
}

/** The index of the first turn that holds the words. */
export async function turnWith(job: Job, words: string) {
  return (await job.source()).turns.findIndex(({ text }) => text.includes(words));
}

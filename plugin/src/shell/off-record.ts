// Marks that no note may hold yet, or any more: those of unfinished reviews, of work that was undone, and of workflows
// that keep no record. The engine is given them all, and tells which transcript each is of.

import type { OffRecord } from "#core";
import { ProblemError } from "../engine/engine";
import { STORE_FOLDER, type Store } from "./files";
import { isRecord, parseJson } from "./json";

export const DRAFTS_FOLDER = "drafts";
const FILE = "off-record.json";
const VERSION = 1;

export async function keptMarks(store: Store): Promise<string[]> {
  const marks = await acceptedMarks(store);
  for (const name of await store.list(DRAFTS_FOLDER)) {
    const draft = parseJson(await store.read(`${DRAFTS_FOLDER}/${name}`));
    if (isRecord(draft) && isRecord(draft.decisions)) marks.push(...texts(draft.decisions.marks));
  }
  return marks;
}

/** Call it once a review has been applied. */
export async function keepMarks(store: Store, { marks, lifted }: OffRecord): Promise<void> {
  if (marks.length + lifted.length === 0) return;
  const earlier = (await acceptedMarks(store)).filter((mark) => !lifted.includes(mark));
  await store.write(FILE, JSON.stringify({ version: VERSION, marks: [...new Set([...earlier, ...marks])] }));
}

async function acceptedMarks(store: Store): Promise<string[]> {
  const text = await store.read(FILE);
  if (text === null) return [];
  const stored = parseJson(text);
  if (isRecord(stored) && stored.version === VERSION) return texts(stored.marks);
  throw ProblemError.badInput(
    `${STORE_FOLDER}/${FILE} says what is off the record, and is damaged or from a newer version. ` +
      "If you delete it, the marks in your sessions' records still hold.",
  );
}

function texts(list: unknown): string[] {
  return Array.isArray(list) ? list.filter((entry) => typeof entry === "string") : [];
}

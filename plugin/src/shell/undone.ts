// An undo takes a session's record away. Its closing comment is kept, so that the review need not be done again.

import type { Store } from "./files";
import { isRecord, parseJson } from "./json";

const FILE = "undone.json";
const VERSION = 1;
const MOST = 100;
const COMMENT = /%% session-debrief 2\r?\n[^%]*%%/;

/** The newest first. */
export async function undoneRecords(store: Store): Promise<string[]> {
  const stored = parseJson(await store.read(FILE));
  const records: unknown = isRecord(stored) && stored.version === VERSION ? stored.records : [];
  return Array.isArray(records) ? records.filter((record) => typeof record === "string") : [];
}

/** Takes the notes that an undo removes. Resolves to whether a record is among them. */
export async function keepUndone(store: Store, notes: string[]): Promise<boolean> {
  const comments = notes.flatMap((text) => COMMENT.exec(text)?.[0] ?? []);
  if (comments.length === 0) return false;
  const records = [...new Set([...comments, ...(await undoneRecords(store))])].slice(0, MOST);
  await store.write(FILE, JSON.stringify({ version: VERSION, records }));
  return true;
}

// Unfinished reviews, kept in the store until they are applied.

import type { JobSource, Review } from "#core";
import type { Store } from "../../shell/files";
import type { Job } from "../../shell/job";
import { isRecord, parseJson } from "../../shell/json";
import { DRAFTS_FOLDER as FOLDER } from "../../shell/off-record";
import type { Decided } from "./decisions";
import type { Origin } from "./off-record";

const VERSION = 2;
const SAMPLED_TURNS = 20;
/** Any two sessions have short turns in common. */
const TELLING_LENGTH = 40;
/** A smaller sample can be lost to a few corrections. */
const TELLING_SAMPLE = 5;

/** Text that exists in no file. */
export interface Pasted {
  /** The command that can start from it again. */
  command: string;
  text: string;
  /** The draft that it was recovered from. */
  draft?: string;
}

export interface UnfinishedPaste extends Pasted {
  draft: string;
  heading: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

/** What a draft is of, in a form that outlasts an edit of the transcript. */
interface Subject {
  /** The review's key, without the transcript's hash. */
  work: string;
  hash: string;
  paths: string[];
  /** The hashes of some of its turns. */
  sample: string[];
}

interface Saved {
  heading: string;
  savedAt: number;
  decisions: Decided;
  pasted?: Pasted;
}

export interface Draft extends Saved {
  version: typeof VERSION;
  subject: Subject;
  /** Of each decided item or question, and of the bounds of play, by id. */
  origins: Record<string, Origin>;
  /** The ids of the decided items that were still being looked for, after an edit of the transcript. */
  strays: string[];
}

/** It counts what is off the record in turns, which the core converts. */
interface FirstDraft extends Saved {
  version: 1;
  turns: number;
  decisions: Decided & { offRecord: number[] };
}

/** One draft's file. Writes land in order, and one that is overtaken while it waits is skipped. */
export class DraftFile {
  private writes = Promise.resolve();
  private latest: unknown;
  private readonly path: string;

  constructor(
    private readonly store: Store,
    name: string,
  ) {
    this.path = `${FOLDER}/${name}`;
  }

  /** Null when there is none. Rejects when there is one that cannot be used. */
  async read(): Promise<Draft | FirstDraft | null> {
    const text = await this.store.read(this.path);
    if (text === null) return null;
    const draft = parseJson(text);
    if (isRecord(draft) && typeof draft.version === "number" && draft.version > VERSION) {
      throw new Error("They were saved by a newer version of Session Debrief.");
    }
    if (!isDraft(draft)) throw new Error("Their file is damaged.");
    return draft;
  }

  /** A null draft removes the file. */
  write(make: () => Promise<Omit<Draft, "version"> | null>): Promise<void> {
    this.latest = make;
    const written = this.writes.then(async () => {
      if (make !== this.latest) return;
      const draft = await make();
      if (draft) await this.store.write(this.path, JSON.stringify({ version: VERSION, ...draft }));
      else await this.store.remove(this.path);
    });
    this.writes = written.catch(() => undefined);
    return written;
  }
}

export function subjectOf({ key, offRecord }: Review, { turns, hash, paths }: JobSource): Subject {
  const off = new Set(offRecord.spans.map(({ turn }) => turn));
  const telling = turns.filter(({ text }, turn) => text.length >= TELLING_LENGTH && !off.has(turn));
  const sampled = telling.filter((_, index) => index % Math.ceil(telling.length / SAMPLED_TURNS) === 0);
  return { work: key.replace(hash, ""), hash, paths, sample: sampled.map(({ text }) => hashOf(text)) };
}

/** The file for this work: that of a draft begun on an earlier version of the transcript, if it has none of its own. */
export async function draftFor(store: Store, review: Review, source: JobSource): Promise<DraftFile> {
  const own = `${hashOf(review.key)}.json`;
  const names = await store.list(FOLDER);
  const { work } = subjectOf(review, source);
  let present: Set<string> | undefined;
  for (const name of names.includes(own) || !source.hash ? [] : names) {
    const file = new DraftFile(store, name);
    const draft = await file.read().catch(() => null);
    if (draft?.version !== VERSION || draft.subject.work !== work) continue;
    const { sample, paths, hash } = draft.subject;
    const hashes = (present ??= new Set(source.turns.map(({ text }) => hashOf(text))));
    const shared = sample.filter((turn) => hashes.has(turn)).length;
    // A file's name may be used again for the next session.
    const isSameFile =
      paths.some((path) => source.paths.includes(path)) && (shared > 0 || sample.length < TELLING_SAMPLE);
    if (hash === source.hash || isSameFile || shared * 2 > sample.length) return file;
  }
  return new DraftFile(store, own);
}

/** Whether the user left a review of this job unfinished. A draft that cannot be read counts too. */
export async function hasDraft(job: Job, review: Review): Promise<boolean> {
  const file = await draftFor(job.workspace.files.store, review, await job.source());
  return (await file.read().catch(() => true)) !== null;
}

/** The pasted texts whose review was never applied, the latest first. */
export async function unfinishedPastes(store: Store): Promise<UnfinishedPaste[]> {
  const pastes: UnfinishedPaste[] = [];
  for (const name of await store.list(FOLDER)) {
    const draft = await new DraftFile(store, name).read().catch(() => null);
    if (draft?.pasted) pastes.push({ ...draft.pasted, draft: name, heading: draft.heading, savedAt: draft.savedAt });
  }
  return pastes.sort((a, b) => b.savedAt - a.savedAt);
}

export function discardPaste(store: Store, paste: UnfinishedPaste): Promise<void> {
  return new DraftFile(store, paste.draft).write(() => Promise.resolve(null));
}

/** FNV-1a */
function hashOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

/** Checks the outline. The core checks each decision when it plans from them. */
function isDraft(value: unknown): value is Draft | FirstDraft {
  if (!isRecord(value) || !isRecord(value.decisions)) return false;
  const { version, subject, heading, savedAt, pasted, decisions, origins, strays } = value;
  const lists = isRecord(subject) ? [subject.paths, subject.sample, strays, decisions.marks, decisions.lifted] : [null];
  return (
    (version === 1 || (version === VERSION && lists.every(Array.isArray))) &&
    typeof heading === "string" &&
    typeof savedAt === "number" &&
    [decisions.items, decisions.fields, decisions.answers, origins].every(isRecord) &&
    Array.isArray(decisions.added) &&
    (pasted === undefined || (isRecord(pasted) && [pasted.command, pasted.text].every((v) => typeof v === "string")))
  );
}

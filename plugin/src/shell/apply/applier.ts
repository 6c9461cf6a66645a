import type { Plan } from "#core";
import { ProblemError } from "../../engine/engine";
import { STORE_FOLDER, type VaultFiles } from "../files";
import { keepUndone } from "../undone";
import { checkPaths, currentText, editsOf, missingFolders, NOT_UTF8, placeOf, reversed, type Edit } from "./edits";
import { Journal, type Transaction } from "./journal";
import { Lock, type Clock } from "./lock";
import { reason, Writer, type Leftovers } from "./writer";

export type { Leftovers };

export interface ApplierOptions {
  sleep: Clock["sleep"];
  now?: Clock["now"];
}

/** An apply in the history, or work that a crash interrupted. */
export interface Summary {
  label: string;
  /** ISO 8601, in UTC. */
  time: string;
  paths: string[];
  /** Only interrupted work can be an undo. */
  isUndo: boolean;
}

export type ApplyResult = { kind: "applied" } | { kind: "stale"; paths: string[] };

export type UndoResult =
  | { kind: "nothing" }
  /** Nothing was changed. Ask the user about these notes, and undo again with `overwrite` set. */
  | { kind: "edited"; label: string; paths: string[] }
  | ({ kind: "undone"; label: string; restored: string[]; trashed: string[]; keepsReview: boolean } & Leftovers);

/** Nothing can be written until the user has chosen to finish or revert the interrupted work. */
export class InterruptedError extends ProblemError {
  constructor(readonly interrupted: Summary) {
    const message = `"${interrupted.label}" was interrupted while it was writing. Finish or revert it first.`;
    super({ code: "bad-input", message, choices: [] });
  }
}

/** The only writer of notes. A method that fails rejects with a {@link ProblemError}, having rolled back. */
export class Applier {
  private readonly journal: Journal;
  private readonly clock: Clock;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: VaultFiles,
    { sleep, now = Date.now }: ApplierOptions,
  ) {
    this.journal = new Journal(files.store);
    this.clock = { sleep, now };
  }

  /** Writes the whole plan, or nothing when a note is no longer as the plan found it. */
  async apply(plan: Pick<Plan, "label" | "changes">, { undoable = true } = {}): Promise<ApplyResult> {
    const edits = editsOf(plan.changes);
    checkPaths(edits);
    if (edits.length === 0) return { kind: "applied" };

    return this.exclusively(async (writer) => {
      await this.refuseIfInterrupted(writer);
      const paths = await this.stalePaths(edits);
      if (paths.length > 0) return { kind: "stale", paths };

      const id = ((await this.journal.ids())[0] ?? 0) + 1;
      const stale = await writer.run(await this.transaction(undoable ? "apply" : "append", id, plan.label, edits));
      return stale === null ? { kind: "applied" } : { kind: "stale", paths: [stale] };
    });
  }

  /** The apply or undo that a crash left half done. Writes nothing when there is none. */
  async interrupted(): Promise<Summary | null> {
    if (!(await this.journal.mayHavePending())) return null;
    // It may be another process's, and still running: the lock waits for that.
    const pending = await this.exclusively((writer) => this.unfinished(writer));
    return pending && summarise(pending);
  }

  /** Writes the rest of the interrupted work. */
  finish(): Promise<Leftovers> {
    return this.recover("finish");
  }

  /** Takes back what the interrupted work had written. */
  revert(): Promise<Leftovers> {
    return this.recover("revert");
  }

  /** The applies that can be undone, the newest first. They end at an unusable entry, which is reported once it is next. */
  async history(): Promise<Summary[]> {
    const summaries: Summary[] = [];
    try {
      for await (const entry of this.entries()) summaries.push(summarise(entry));
    } catch (error) {
      if (summaries.length === 0 || !(error instanceof ProblemError)) throw error;
    }
    return summaries;
  }

  /**
   * Takes back the last apply. For notes edited since, `overwrite` decides: true restores them too and keeps a copy of
   * the edited text, false leaves them alone, and with neither nothing is undone.
   */
  async undo({ overwrite }: { overwrite?: boolean } = {}): Promise<UndoResult> {
    if ((await this.journal.ids()).length === 0 && !(await this.journal.mayHavePending())) return { kind: "nothing" };
    return this.exclusively(async (writer) => {
      await this.refuseIfInterrupted(writer);
      for await (const entry of this.entries()) return this.undoEntry(writer, entry, overwrite);
      return { kind: "nothing" };
    });
  }

  private async undoEntry(writer: Writer, entry: Transaction, overwrite?: boolean): Promise<UndoResult> {
    const edits: Edit[] = [];
    const kept: string[] = [];
    const rescued: string[] = [];
    const time = this.time();
    for (const edit of reversed(entry.edits)) {
      const place = await placeOf(this.files, edit);
      const text = await currentText(this.files, place);
      if (text === edit.after && place === edit.path) continue;
      if (text === NOT_UTF8 || (text !== edit.before && !overwrite)) {
        kept.push(place);
        continue;
      }
      if (text !== edit.before && text !== null) rescued.push(await this.journal.rescue(time, place, text));
      edits.push({ ...edit, before: text, from: place === edit.path ? undefined : place });
    }
    const { id, label } = entry;
    if (kept.length > 0 && overwrite === undefined) return { kind: "edited", label, paths: kept };

    const removed = edits.flatMap(({ before, after }) => (after === null && before !== null ? [before] : []));
    const keepsReview = await keepUndone(this.files.store, removed);
    const undoing = await this.transaction("undo", id, label, edits);
    const stale = await writer.run({ ...undoing, spentFolders: entry.madeFolders });
    if (stale !== null) return { kind: "edited", label, paths: [stale] };
    const restored = edits.filter((edit) => edit.after !== null).map((edit) => edit.path);
    const trashed = edits.filter((edit) => edit.after === null).map((edit) => edit.path);
    return { kind: "undone", label, restored, trashed, keepsReview, kept, rescued };
  }

  private async *entries(): AsyncGenerator<Transaction> {
    for (const id of await this.journal.ids()) {
      const entry = await this.journal.entry(id);
      if (entry) yield entry;
    }
  }

  private async stalePaths(edits: Edit[]): Promise<string[]> {
    const paths: string[] = [];
    for (const edit of edits) {
      const { from: path = edit.path, before } = edit;
      if (edit.from && (await this.files.read(edit.path))) paths.push(edit.path);
      const text = await currentText(this.files, path);
      if (text === NOT_UTF8 && before !== null) {
        throw ProblemError.badInput(
          `${path} is not UTF-8 text, so changing it would damage it. Save it as UTF-8 and retry. Nothing was written.`,
        );
      }
      if (text !== before) paths.push(path);
    }
    return paths;
  }

  private async transaction(kind: Transaction["kind"], id: number, label: string, edits: Edit[]): Promise<Transaction> {
    const madeFolders = await missingFolders(this.files, edits);
    return { kind, id, label, time: this.time(), edits, madeFolders, spentFolders: [] };
  }

  private time(): string {
    return new Date(this.clock.now()).toISOString();
  }

  private recover(way: "finish" | "revert"): Promise<Leftovers> {
    return this.exclusively(async (writer) => {
      const pending = await this.unfinished(writer);
      return pending ? writer[way](pending) : { kept: [], rescued: [] };
    });
  }

  private async refuseIfInterrupted(writer: Writer): Promise<void> {
    const pending = await this.unfinished(writer);
    if (pending) throw new InterruptedError(summarise(pending));
  }

  private async unfinished(writer: Writer): Promise<Transaction | null> {
    const pending = await this.journal.pending();
    if (!pending || !(await this.journal.isCommitted(pending))) return pending;
    await writer.tidy(pending);
    return null;
  }

  private exclusively<T>(work: (writer: Writer) => Promise<T>): Promise<T> {
    const result = this.queue.then(async () => {
      const lock = new Lock(this.files.store, this.clock);
      try {
        await lock.acquire();
        return await work(new Writer(this.files, this.journal, lock));
      } catch (error) {
        if (error instanceof ProblemError) throw error;
        throw ProblemError.badInput(`Could not work in the vault or its ${STORE_FOLDER} folder: ${reason(error)}.`);
      } finally {
        // A claim that cannot be removed expires by itself.
        await lock.release().catch(() => undefined);
      }
    });
    this.queue = result.catch(() => undefined);
    return result;
  }
}

function summarise({ kind, label, time, edits }: Transaction): Summary {
  const isUndo = kind === "undo";
  return { label: isUndo ? `Undo: ${label}` : label, time, paths: edits.map((edit) => edit.path), isUndo };
}

import { ProblemError } from "../../engine/engine";
import { STORE_FOLDER, type Store } from "../files";
import { isRecord, parseJson } from "../json";
import { isVisiblePath, type Edit } from "./edits";

/** The first had no moves, and is otherwise the same. */
const VERSION = 2;
const FOLDER = "journal";
const PENDING = `${FOLDER}/pending.json`;
/** There while the pending file is being written, and so before any note is. */
const STARTING = `${FOLDER}/starting`;
const HISTORY_LENGTH = 20;
/** Younger applies stay however many they are, so that all of a backlog can be undone. */
const HISTORY_MS = 7 * 24 * 3_600_000;

/** A set of edits that happens whole or not at all. */
export interface Transaction {
  /** An `append` is an apply that stays out of the history. */
  kind: "apply" | "append" | "undo";
  /** The history entry that an apply adds, or that an undo removes. */
  id: number;
  label: string;
  /** ISO 8601, in UTC. */
  time: string;
  edits: Edit[];
  /** The folders that the edits make, the deepest first. */
  madeFolders: string[];
  /** The folders to remove afterwards if they are empty, the deepest first. */
  spentFolders: string[];
}

/**
 * The transaction under way, and the last applies. No file is ever written twice, so a crash can only cut a new one
 * short. Such a file reads as absent where a crash explains it, and is reported as damaged anywhere else.
 */
export class Journal {
  constructor(private readonly store: Store) {}

  /** Unlike {@link pending}, it needs no lock. */
  async mayHavePending(): Promise<boolean> {
    return (await this.store.read(PENDING)) !== null;
  }

  pending(): Promise<Transaction | null> {
    const harm = "An apply or undo may be half written, so check your latest notes.";
    return this.read(PENDING, harm, async () => (await this.store.read(STARTING)) !== null);
  }

  async begin(transaction: Transaction): Promise<void> {
    await this.store.write(STARTING, "");
    await this.write(PENDING, transaction);
    await this.store.remove(STARTING);
  }

  /** The one write that makes an apply or an undo final. */
  async commit(transaction: Transaction): Promise<void> {
    if (transaction.kind === "apply") await this.write(entryName(transaction.id), transaction);
    if (transaction.kind === "undo") await this.store.remove(entryName(transaction.id));
  }

  async isCommitted({ kind, id }: Transaction): Promise<boolean> {
    if (kind === "append") return false;
    const inHistory = (await this.entry(id)) !== null;
    return kind === "apply" ? inHistory : !inHistory;
  }

  /** Closes a committed transaction. */
  async end({ time }: Transaction): Promise<void> {
    await this.store.remove(PENDING);
    for (const id of (await this.ids()).slice(HISTORY_LENGTH).reverse()) {
      const stored = parseJson(await this.store.read(entryName(id)));
      if (isTransaction(stored) && Date.parse(time) - Date.parse(stored.time) < HISTORY_MS) return;
      if (!isLater(stored)) await this.store.remove(entryName(id));
    }
  }

  /** Closes a transaction that was taken back, along with whatever part of its entry was written. */
  async abandon({ kind, id }: Transaction): Promise<void> {
    if (kind === "apply") await this.store.remove(entryName(id));
    await this.store.remove(PENDING);
  }

  /** The history's entries, the newest first. */
  async ids(): Promise<number[]> {
    const names = (await this.store.list(FOLDER)).filter((name) => /^\d{1,15}\.json$/.test(name));
    return names.map((name) => parseInt(name, 10)).sort((a, b) => b - a);
  }

  entry(id: number): Promise<Transaction | null> {
    return this.read(entryName(id), "That apply cannot be undone, and no earlier one was.", async () => {
      const pending = await this.pending();
      return pending?.kind === "apply" && pending.id === id;
    });
  }

  /** Keeps a text that would otherwise be gone, and says where. Nothing ever removes it. */
  async rescue(time: string, path: string, text: string): Promise<string> {
    const name = `rescued/${time.replace(/\W/g, "-")}/${path}`;
    await this.store.write(name, text);
    return `${STORE_FOLDER}/${name}`;
  }

  private write(name: string, transaction: Transaction): Promise<void> {
    return this.store.write(name, JSON.stringify({ version: VERSION, ...transaction }));
  }

  private async read(name: string, harm: string, wasBeingWritten: () => Promise<boolean>): Promise<Transaction | null> {
    const text = await this.store.read(name);
    const stored = parseJson(text);
    if (text === null || (stored === undefined && (await wasBeingWritten()))) return null;
    const file = `${STORE_FOLDER}/${name}`;
    if (isLater(stored)) {
      throw ProblemError.badInput(
        `${file} was written by a newer version of Session Debrief, and was left alone. Update this one to go on.`,
      );
    }
    if (!isTransaction(stored)) {
      throw ProblemError.badInput(
        `${file} is damaged, and was left alone. ${harm} Move the file out of the vault to go on.`,
      );
    }
    return stored;
  }
}

function entryName(id: number): string {
  return `${FOLDER}/${id}.json`;
}

function isLater(stored: unknown): boolean {
  return isRecord(stored) && typeof stored.version === "number" && stored.version > VERSION;
}

// A journal may arrive with a vault from someone else, so its paths are checked like a plan's.
function isTransaction(stored: unknown): stored is Transaction {
  const isPath = (value: unknown) => typeof value === "string" && isVisiblePath(value);
  const isText = (value: unknown) => value === null || typeof value === "string";
  const isEdit = (value: unknown) =>
    isRecord(value) &&
    [value.path, value.from ?? value.path].every(isPath) &&
    [value.before, value.after].every(isText);
  const isListOf = (list: unknown, fits: (value: unknown) => boolean) => Array.isArray(list) && list.every(fits);
  return (
    isRecord(stored) &&
    (stored.version === 1 || stored.version === VERSION) &&
    ["apply", "append", "undo"].some((kind) => kind === stored.kind) &&
    Number.isSafeInteger(stored.id) &&
    typeof stored.label === "string" &&
    typeof stored.time === "string" &&
    isListOf(stored.edits, isEdit) &&
    isListOf(stored.madeFolders, isPath) &&
    isListOf(stored.spentFolders, isPath)
  );
}

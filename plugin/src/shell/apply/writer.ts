import { messageOf, ProblemError } from "../../engine/engine";
import type { VaultFiles } from "../files";
import { currentText, placeOf, reversed, type Edit } from "./edits";
import type { Journal, Transaction } from "./journal";
import { LockLost, type Lock } from "./lock";

/** What finishing, reverting or undoing could not simply do. */
export interface Leftovers {
  /** Notes that were edited in the meantime, and so left as they are. */
  kept: string[];
  /** Where texts were saved that would otherwise be gone. */
  rescued: string[];
}

/** Carries out transactions, for as long as it holds the lock. */
export class Writer {
  constructor(
    private readonly files: VaultFiles,
    private readonly journal: Journal,
    private readonly lock: Lock,
  ) {}

  /** Writes every edit or none. Resolves to the path of a note that changed under it, else to null. */
  async run(transaction: Transaction): Promise<string | null> {
    const tried: Edit[] = [];
    let step = "the undo journal";
    try {
      await this.lock.keep();
      await this.journal.begin(transaction);
      for (const edit of transaction.edits) {
        step = edit.path;
        tried.push(edit);
        if (await this.swap(edit, edit.from ?? edit.path)) continue;
        tried.pop();
        await this.revert({ ...transaction, edits: tried });
        return edit.from ?? edit.path;
      }
      step = "the undo journal";
      await this.commit(transaction);
    } catch (error) {
      if (error instanceof LockLost) throw error;
      // A write can take effect and still report a failure.
      if (!(await this.journal.isCommitted(transaction).catch(() => false))) {
        throw await this.rollBack({ ...transaction, edits: tried }, `Could not write ${step}: ${reason(error)}.`);
      }
    }
    // The work is final. Should the tidying fail, the next run does it.
    await this.tidy(transaction).catch(() => undefined);
    return null;
  }

  async finish(transaction: Transaction): Promise<Leftovers> {
    const kept = await this.swapWherePossible(transaction.edits);
    const leftovers = await this.leave(kept, transaction);
    await this.commit(transaction);
    await this.tidy(transaction);
    return leftovers;
  }

  async revert(transaction: Transaction): Promise<Leftovers> {
    const kept = await this.swapWherePossible(reversed(transaction.edits));
    const leftovers = await this.leave(reversed(kept), transaction);
    await this.removeFolders(transaction.madeFolders);
    await this.lock.keep();
    await this.journal.abandon(transaction);
    return leftovers;
  }

  /** What is left to do once a transaction is committed. */
  async tidy(transaction: Transaction): Promise<void> {
    await this.removeFolders(transaction.spentFolders);
    await this.lock.keep();
    await this.journal.end(transaction);
  }

  private async commit(transaction: Transaction): Promise<void> {
    await this.lock.keep();
    await this.journal.commit(transaction);
  }

  private async rollBack(transaction: Transaction, failure: string): Promise<ProblemError> {
    try {
      const { kept, rescued } = await this.revert(transaction);
      if (kept.length === 0) return ProblemError.badInput(`${failure} Your notes are as they were.`);
      const copies = rescued.length > 0 ? ` The earlier text is in ${rescued.join(", ")}.` : "";
      return ProblemError.badInput(`${failure} Everything was put back except ${kept.join(", ")}.${copies}`);
    } catch (error) {
      if (error instanceof LockLost) return error;
      return ProblemError.badInput(
        `${failure} Putting the notes back failed too: ${reason(error)}. ` +
          "Nothing is lost: fix the cause, and the next run will offer to finish or revert.",
      );
    }
  }

  /** `place` is where the edit's file is now. */
  private async swap({ path, before, after }: Edit, place: string): Promise<boolean> {
    await this.lock.keep();
    if (!(await this.files.swap(place, before, after, () => this.lock.keep()))) return false;
    await this.move(place, path);
    return true;
  }

  private async move(from: string, to: string): Promise<void> {
    if (from === to) return;
    await this.lock.keep();
    await this.files.move(from, to);
  }

  /** Resolves to the edits whose note is in neither of their two states. */
  private async swapWherePossible(edits: Edit[]): Promise<Edit[]> {
    const kept: Edit[] = [];
    for (const edit of edits) {
      const place = await placeOf(this.files, edit);
      if ((await currentText(this.files, place)) === edit.after) await this.move(place, edit.path);
      else if (!(await this.swap(edit, place))) kept.push({ ...edit, path: place, from: undefined });
    }
    return kept;
  }

  /** A note that looks edited may really have been cut short by the crash, so its earlier text outlives the journal. */
  private async leave(edits: Edit[], { time }: Transaction): Promise<Leftovers> {
    const rescued: string[] = [];
    for (const { path, before } of edits) {
      if (before !== null) rescued.push(await this.journal.rescue(time, path, before));
    }
    return { kept: edits.map((edit) => edit.path), rescued };
  }

  private async removeFolders(folders: string[]): Promise<void> {
    for (const folder of folders) {
      await this.lock.keep();
      await this.files.removeEmptyFolder(folder);
    }
  }
}

/** An error's message, to go inside a sentence. */
export function reason(error: unknown): string {
  return messageOf(error).replace(/\.$/, "");
}

// Keeps an open review's decisions in its draft, and brings them back, also to a transcript that has been edited since.

import type { ItemDecision, JobSource, Review, Turn } from "#core";
import type { Job } from "../../shell/job";
import { allItems } from "../../shell/review";
import { itemsFor, turnFor, type Stray } from "./carry-over";
import { isAdded, isUndecided, UNDECIDED, type Decided } from "./decisions";
import { DraftFile, draftFor, subjectOf, type Draft, type Pasted } from "./drafts";
import { Origins, overlaps, spanOf, type Origin } from "./off-record";
import { BOUNDS, boundAt } from "./play";

export class Drafting {
  private strays: Stray[] = [];
  private readonly origins: Origins;

  private constructor(
    private readonly job: Job,
    readonly source: JobSource,
    private readonly file: DraftFile,
    readonly pasted: Pasted | undefined,
  ) {
    this.origins = new Origins(source.turns);
  }

  static async open(job: Job, review: Review, pasted: Pasted | undefined): Promise<Drafting> {
    const { store } = job.workspace.files;
    const source = await job.source();
    const file = pasted?.draft ? new DraftFile(store, pasted.draft) : await draftFor(store, review, source);
    const drafting = new Drafting(job, source, file, pasted);
    drafting.origins.learn(review);
    return drafting;
  }

  get turns(): Turn[] {
    return this.source.turns;
  }

  /** Null when there is nothing to restore. Rejects when the draft cannot be used. */
  async restore(): Promise<{ decisions: Decided; savedAt: number } | null> {
    const draft = await this.file.read();
    if (!draft) return null;
    let decisions: Decided;
    if (draft.version === 1) {
      const { offRecord, ...rest } = draft.decisions;
      // A paste was kept without those turns.
      const marks = draft.pasted ? [] : await this.job.convertTurns(draft.turns, offRecord);
      decisions = this.unsettled({ ...UNDECIDED, ...rest, marks }, {});
    } else {
      const isSameText = draft.subject.hash === this.source.hash;
      for (const [id, origin] of Object.entries(draft.origins))
        this.origins.add(id, isSameText ? origin : this.moved(origin));
      this.strays = draft.strays.map((id) => ({ id, origin: draft.origins[id] }));
      decisions = isSameText ? draft.decisions : this.unsettled(draft.decisions, draft.origins);
    }
    return isUndecided(decisions) ? null : { decisions, savedAt: draft.savedAt };
  }

  /** Takes in a new review, and moves each decision whose item it has under another id. */
  follow(review: Review, decisions: Decided): Decided {
    this.origins.learn(review);
    const found = itemsFor(this.strays, review);
    this.strays = this.strays.filter((stray) => !found.has(stray));
    const moved = new Map([...found].flatMap(([stray, id]) => (stray.id === id ? [] : [[stray.id, id] as const])));
    if (moved.size === 0) return decisions;
    const items = Object.entries(decisions.items).map(([id, decision]) => [moved.get(id) ?? id, decision] as const);
    return { ...decisions, items: Object.fromEntries(items) };
  }

  /** The restored decisions that are about nothing in this review. */
  lost(review: Review, { items }: Decided): ItemDecision[] {
    const present = new Set(this.strays.length > 0 ? allItems(review).map(({ id }) => id) : []);
    return this.strays.flatMap(({ id }) => (present.has(id) ? [] : (items[id] ?? [])));
  }

  forgetStrays(): void {
    this.strays = [];
  }

  save(review: Review, decided: Decided): Promise<void> {
    return this.file.write(async () => {
      const { pasted, turns } = this;
      const { spans } = review.offRecord;
      const { decisions, origins } = this.origins.onRecord(decided, spans);
      const isOnRecord = (turn: number, quote?: string) =>
        !spans.some((off) => overlaps(off, spanOf(turns, turn, quote)));
      if (!pasted && isUndecided(decisions)) return null;

      for (const id of BOUNDS) {
        const turn = turns.findIndex((_, turn) => boundAt(turns, turn) === decisions.fields[id]);
        if (turn >= 0 && isOnRecord(turn)) origins[id] = { spans: [spanOf(turns, turn)], quote: turns[turn]?.text };
      }
      return {
        subject: subjectOf(review, this.source),
        heading: review.heading,
        savedAt: Date.now(),
        decisions,
        origins,
        strays: this.strays.map(({ id }) => id),
        pasted: pasted && { command: pasted.command, text: await this.job.keepPaste(decided, pasted.text) },
      };
    });
  }

  remove(): Promise<void> {
    return this.file.write(() => Promise.resolve(null));
  }

  /** Where its quote stands now. */
  private moved(origin: Origin): Origin {
    const turn = origin.quote ? turnFor(this.turns, origin.quote, origin.spans[0]?.turn ?? 0) : undefined;
    return { ...origin, spans: turn === undefined ? [] : [spanOf(this.turns, turn, origin.quote)] };
  }

  /** Moves what the decisions say of turns and lines, and starts to look for their items. */
  private unsettled(decisions: Decided, origins: Draft["origins"]): Decided {
    const { turns } = this;
    this.strays = Object.keys(decisions.items).flatMap((id) => (isAdded(id) ? [] : [{ id, origin: origins[id] }]));
    const fields = { ...decisions.fields };
    for (const id of BOUNDS) {
      const turn = origins[id] && this.moved(origins[id]).spans[0]?.turn;
      if (turn !== undefined) fields[id] = boundAt(turns, turn);
    }
    const added = decisions.added.map((item) => {
      return item.quote ? { ...item, turn: turnFor(turns, item.quote, item.turn ?? 0) } : item;
    });
    return { ...decisions, fields, added };
  }
}

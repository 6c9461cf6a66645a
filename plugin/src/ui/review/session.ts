// An open review's state, with no drawing in it: the decisions, the plan that follows them, and the accept.

import type { AddedItem, ItemDecision, Review, Turn } from "#core";
import { messageOf } from "../../engine/engine";
import type { Applier } from "../../shell/apply/applier";
import type { Job } from "../../shell/job";
import { blockers } from "../../shell/review";
import { decideItems, isUndecided, setOffRecord, UNDECIDED, type Decided } from "./decisions";
import { DraftFile, type Pasted } from "./drafts";
import { drift, type Drift } from "./drift";
import { gaps, Origins, textOnRecord } from "./off-record";

interface Current {
  decisions: Decided;
  review: Review;
}

/** A workflow's own button. The review plans again once it has run. */
export interface ReviewAction {
  label: string;
  icon?: string;
  /** A line beside the button on the step before the review, such as where the text goes. */
  note?: string;
  /** Resolves to false when the user cancelled it or declined. */
  run(current: Current): Promise<boolean | void>;
  /** Takes up the result of an earlier run, asking and sending nothing. Resolves to whether there is one. */
  resume?(current: Current): Promise<boolean>;
}

export interface SessionOptions {
  /** Opens on a step to confirm the speakers and mark the transcript, which ends in this action, unless it resumes. */
  before?: ReviewAction;
  /** The job's text, when it exists in no file. It is kept with the draft until the apply. */
  pasted?: Pasted;
  /** Turns that start off the record: those marked while an earlier session of the same file was reviewed. */
  offRecord?: number[];
  /** What the command that opens the review has answered already, whatever a draft says. */
  answers?: Decided["answers"];
}

export type DraftNews =
  | { kind: "restored"; savedAt: number; lostMarks: boolean }
  | { kind: "cleared"; earlier: Decided }
  | { kind: "unreadable"; reason: string };

const TYPING_PAUSE_MS = 150;

export class ReviewSession {
  /** The latest plan failed, so {@link review} is behind the decisions. */
  planError: string | null = null;
  saveError: string | null = null;
  /** Why the last accept or action came to nothing. */
  failure: string | null = null;
  /** What the last accept found changed. */
  drifted: Drift[] = [];
  draftNews: DraftNews | null = null;
  busy: "applying" | "acting" | null = null;
  applied = false;
  /** The action that the step before the review waits to run, while that step is on show. */
  before: ReviewAction | null = null;
  /** The speakers were put to the user on that step. */
  speakersConfirmed = false;
  /** The id of the item that the user added last. */
  lastAdded: string | null = null;

  private readonly listeners = new Set<() => void>();
  private readonly origins = new Origins();
  private readonly draft: DraftFile;
  /** An item that is still being typed: saved, but not yet planned. */
  private unfinished: AddedItem | null = null;
  private planning: Promise<void> | null = null;
  private behind = false;
  private pause: number | undefined;

  private constructor(
    private readonly job: Job,
    public decisions: Decided,
    public review: Review,
    readonly turns: Turn[],
    private readonly pasted: Pasted | undefined,
  ) {
    this.origins.learn(review);
    this.draft = new DraftFile(job.workspace.files.store, pasted?.draft ?? DraftFile.nameFor(review.key));
  }

  static async start(
    job: Job,
    { before, pasted, offRecord = [], answers = {} }: SessionOptions,
  ): Promise<ReviewSession> {
    const decisions = { ...UNDECIDED, offRecord, answers };
    const [review, turns] = await Promise.all([job.review(decisions), job.turns()]);
    const session = new ReviewSession(job, decisions, review, turns, pasted);
    await session.restore();
    if (pasted) await session.save();
    session.before = before ?? null;
    return session;
  }

  /** The plan on show is not yet the one for the latest decisions. */
  get pending(): boolean {
    return this.behind || this.planning !== null;
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** While the user is `typing`, the plan waits for a pause. */
  decide(decisions: Decided, { typing = false } = {}): void {
    if (this.busy === "applying" || this.applied) return;
    this.decisions = decisions;
    this.failure = null;
    this.behind = true;
    if (this.draftNews?.kind === "cleared") this.draftNews = null;
    void this.save();
    window.clearTimeout(this.pause);
    if (typing) this.pause = window.setTimeout(() => void this.settle(), TYPING_PAUSE_MS);
    else void this.settle();
    this.changed();
  }

  decideItem(id: string, change: ItemDecision, options?: { typing: boolean }): void {
    this.decide(decideItems(this.decisions, [id], change), options);
  }

  add(item: AddedItem): void {
    this.unfinished = null;
    this.lastAdded = item.id;
    this.decide({ ...this.decisions, added: [...this.decisions.added, item] });
  }

  keepUnfinished(item: AddedItem | null): void {
    this.unfinished = item;
    void this.save();
  }

  /** What is off the record stays so: only the user puts it back, passage by passage. */
  startOver(): void {
    const earlier = this.decisions;
    this.decide({ ...UNDECIDED, offRecord: earlier.offRecord });
    this.draftNews = { kind: "cleared", earlier };
  }

  /** Resolves once the plan on show is the one for the latest decisions, or has failed. */
  settle(): Promise<void> {
    window.clearTimeout(this.pause);
    if (this.behind) this.planning ??= this.catchUp();
    return this.planning ?? Promise.resolve();
  }

  replan(): Promise<void> {
    this.behind = true;
    return this.settle();
  }

  /** Leaves the draft as it should stay. */
  async end(): Promise<void> {
    await this.settle();
    if (this.applied || this.unfinished || this.saveError) await this.save();
  }

  run(action: ReviewAction): Promise<void> {
    return this.during("acting", async () => {
      const finished = await action
        .run({ decisions: this.decisions, review: this.review })
        .finally(() => this.replan());
      if (finished !== false) this.leaveStep();
      else if (this.before) this.failure = "The reading was cancelled.";
    });
  }

  /** Goes from the step before the review to the review itself. */
  leaveStep(): void {
    if (!this.before) return;
    this.before = null;
    this.speakersConfirmed = true;
    this.failure = null;
    this.changed();
  }

  /** Writes the plan on show, unless something blocks it or the notes have changed under it. */
  accept(applier: Applier): Promise<void> {
    return this.during("applying", async () => {
      const shown = this.review.plan;
      if (this.planError || blockers(this.review).length > 0 || shown.changes.length === 0) return;
      const replanFromDisk = async () => {
        await this.job.refresh();
        await this.replan();
        this.drifted = drift(shown, this.review.plan);
        return this.drifted.length === 0 && !this.planError && blockers(this.review).length === 0;
      };
      if (!(await replanFromDisk())) return;

      const outcome = await applier.apply(this.review.plan);
      if (outcome.kind === "applied") {
        this.applied = true;
        return;
      }
      // An unsaved edit leaves the file's stamp alone, so the refresh may have missed it.
      this.job.workspace.forget(outcome.paths);
      if (await replanFromDisk()) {
        this.failure = `Nothing was written: ${outcome.paths.join(", ")} changed just now. Accept again to retry.`;
      }
    });
  }

  /** Shows what an earlier run of the action gave, if it has kept that. */
  async resume(action: ReviewAction): Promise<void> {
    await this.during("acting", async () => {
      if (!(await action.resume?.({ decisions: this.decisions, review: this.review }))) return;
      await this.replan();
      this.leaveStep();
    });
  }

  private async during(busy: "applying" | "acting", work: () => Promise<void>): Promise<void> {
    if (this.busy || this.applied) return;
    this.busy = busy;
    this.failure = null;
    this.changed();
    try {
      await this.settle();
      await work();
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.busy = null;
    this.changed();
  }

  /** One request runs at a time. A reply that decisions have overtaken is dropped, and the latest ones are sent. */
  private async catchUp(): Promise<void> {
    while (this.behind) {
      this.behind = false;
      const reply = await this.job.review(this.decisions).catch(messageOf);
      if (this.behind) continue;
      this.planError = typeof reply === "string" ? reply : null;
      if (typeof reply !== "string") this.show(reply);
    }
    this.planning = null;
    this.changed();
    // Only the new review says which names were said off the record alone.
    if (this.decisions.offRecord.length > 0) void this.save();
  }

  private show(review: Review): void {
    this.review = review;
    this.origins.learn(review);
  }

  private async restore(): Promise<void> {
    try {
      const draft = await this.draft.read();
      if (!draft || isUndecided(draft.decisions)) return;
      // A paste that was kept without its off-the-record turns is another text, which may count its turns otherwise.
      const marked = draft.turns === this.turns.length ? draft.decisions.offRecord : gaps(this.turns);
      const lostMarks = marked.length === 0 && draft.decisions.offRecord.length > 0;
      const answers = { ...draft.decisions.answers, ...this.decisions.answers };
      const decisions = setOffRecord(
        { ...draft.decisions, answers, offRecord: marked },
        this.decisions.offRecord,
        true,
      );
      for (const [id, turns] of Object.entries(draft.origins)) this.origins.add(id, turns);
      this.show(await this.job.review(decisions));
      this.decisions = decisions;
      this.draftNews = { kind: "restored", savedAt: draft.savedAt, lostMarks };
    } catch (error) {
      this.draftNews = { kind: "unreadable", reason: messageOf(error) };
    }
  }

  private async save(): Promise<void> {
    const { pasted, turns, unfinished, review } = this;
    const added = [...this.decisions.added, ...(unfinished ? [unfinished] : [])];
    const decisions = this.origins.onRecord({ ...this.decisions, added });
    const draft = {
      turns: turns.length,
      heading: review.heading,
      savedAt: Date.now(),
      decisions,
      origins: this.origins.of(decisions),
      pasted: pasted && { command: pasted.command, text: textOnRecord(pasted.text, turns, decisions.offRecord) },
    };
    const needed = !this.applied && (pasted !== undefined || !isUndecided(decisions));
    const error = await this.draft.write(needed ? draft : null).then(() => null, messageOf);
    if (error === this.saveError) return;
    this.saveError = error;
    this.changed();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}

// An open review's state, with no drawing in it: the decisions, the plan that follows them, and the accept.

import type { AddedItem, ItemDecision, Review, Span, Turn } from "#core";
import { messageOf } from "../../engine/engine";
import type { Applier } from "../../shell/apply/applier";
import type { Job } from "../../shell/job";
import { clearCache } from "../../shell/model/cache";
import { keepMarks } from "../../shell/off-record";
import { blockers } from "../../shell/review";
import { decideItems, UNDECIDED, type Decided } from "./decisions";
import { Drafting } from "./drafting";
import type { Pasted } from "./drafts";
import { drift, type Drift } from "../files/drift";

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
  /** What the command that opens the review has answered already, whatever a draft says. */
  answers?: Decided["answers"];
}

export type DraftNews =
  | { kind: "restored"; savedAt: number }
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
  /** The passages that wait for the engine to mark them. */
  private readonly toMark: { spans: Span[]; off: boolean }[] = [];
  /** An item that is still being typed: saved, but not yet planned. */
  private unfinished: AddedItem | null = null;
  private planning: Promise<void> | null = null;
  private behind = false;
  private pause: number | undefined;

  private constructor(
    private readonly job: Job,
    public decisions: Decided,
    public review: Review,
    readonly draft: Drafting,
  ) {}

  static async start(job: Job, { before, pasted, answers = {} }: SessionOptions): Promise<ReviewSession> {
    const decisions = { ...UNDECIDED, answers };
    const review = await job.review(decisions);
    const session = new ReviewSession(job, decisions, review, await Drafting.open(job, review, pasted));
    await session.restore();
    if (pasted) await session.save();
    session.before = before ?? null;
    return session;
  }

  get turns(): Turn[] {
    return this.draft.turns;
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

  /** Puts everything from the first span to the last off the record, or back on it. */
  mark(spans: Span[], off: boolean): void {
    if (this.busy || this.applied) return;
    this.toMark.push({ spans, off });
    this.decide(this.decisions);
  }

  /** What is off the record stays so: only the user puts it back, passage by passage. */
  startOver(): void {
    const earlier = this.decisions;
    this.draft.forgetStrays();
    this.decide({ ...UNDECIDED, marks: earlier.marks, lifted: earlier.lifted });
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
      const reply = await this.plan().catch(messageOf);
      if (this.behind) continue;
      this.planError = typeof reply === "string" ? reply : null;
      if (typeof reply !== "string") this.show(reply);
    }
    this.planning = null;
    this.changed();
    // Only the new review says which names were said off the record alone.
    if (this.decisions.marks.length + this.decisions.lifted.length > 0) void this.save();
  }

  private async plan(): Promise<Review> {
    for (let next; (next = this.toMark[0]); this.toMark.shift()) {
      // A saved reply may quote or retell the passage.
      if (next.off) await clearCache(this.job.workspace.files.store);
      const marks = await this.job.mark(this.decisions, next.spans, next.off);
      this.decisions = { ...this.decisions, ...marks };
    }
    return this.job.review(this.decisions);
  }

  private show(review: Review): void {
    this.review = review;
    const followed = this.draft.follow(review, this.decisions);
    this.behind ||= followed !== this.decisions;
    this.decisions = followed;
  }

  private async restore(): Promise<void> {
    try {
      const restored = await this.draft.restore();
      if (!restored) return;
      const decisions = {
        ...restored.decisions,
        answers: { ...restored.decisions.answers, ...this.decisions.answers },
      };
      const review = await this.job.review(decisions);
      this.decisions = decisions;
      this.show(review);
      await this.settle();
      this.draftNews = { kind: "restored", savedAt: restored.savedAt };
    } catch (error) {
      this.draftNews = { kind: "unreadable", reason: messageOf(error) };
    }
  }

  private async save(): Promise<void> {
    const { draft, unfinished, review, job } = this;
    const added = [...this.decisions.added, ...(unfinished ? [unfinished] : [])];
    const saving = this.applied
      ? keepMarks(job.workspace.files.store, review.offRecord).then(() => draft.remove())
      : draft.save(review, { ...this.decisions, added });
    const error = await saving.then(() => null, messageOf);
    if (error === this.saveError) return;
    this.saveError = error;
    this.changed();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}

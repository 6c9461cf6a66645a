import type { Decisions, JobId, JobSource, Review, Span } from "#core";
import { ProblemError } from "../engine/engine";
import type { Workspace } from "./workspace";

/** One run of a workflow, from its first review to its apply. */
export class Job {
  private readonly generation: number;

  constructor(
    readonly workspace: Workspace,
    private readonly idInEngine: JobId,
    /** The folders and notes that its plan is made from. */
    private readonly reads: string[],
  ) {
    this.generation = workspace.engine.generation;
  }

  /** An engine that started afresh gives the same ids out again, to other jobs. */
  get id(): JobId {
    if (this.isAlive) return this.idInEngine;
    throw ProblemError.badInput(
      "The engine has restarted since this review began. Run the command again: your edits are kept.",
    );
  }

  private get isAlive(): boolean {
    return this.generation === this.workspace.engine.generation;
  }

  async review(decisions: Decisions): Promise<Review> {
    return this.workspace.engine.call("review", { job: this.id, decisions });
  }

  /** `Data` is the type that this job's workflow gives. */
  async data<Data = Record<string, unknown>>(decisions: Decisions): Promise<Data> {
    return (await this.workspace.engine.call("jobData", { job: this.id, decisions })) as Data;
  }

  async source(): Promise<JobSource> {
    return this.workspace.engine.call("jobSource", this.id);
  }

  /** The decisions' marks, with everything from the first span to the last off the record, or back on it. */
  async mark(decisions: Decisions, spans: Span[], off: boolean): Promise<{ marks: string[]; lifted: string[] }> {
    const [first, last] = [spans[0], spans.at(-1)];
    if (!first || !last) return { marks: decisions.marks ?? [], lifted: decisions.lifted ?? [] };
    return this.workspace.engine.call("markPassage", { job: this.id, decisions, passage: [first, last], off });
  }

  /** Marks for the turns that an old draft names by number. */
  async convertTurns(turns: number, offRecord: number[]): Promise<string[]> {
    return this.workspace.engine.call("convertTurns", { job: this.id, turns, offRecord });
  }

  /** The job's pasted text as it may be stored. */
  async keepPaste(decisions: Decisions, text: string): Promise<string> {
    return this.workspace.engine.call("keepPaste", { job: this.id, decisions, text });
  }

  /** Reads the notes again, so that the next review plans from their current text. */
  refresh(): Promise<void> {
    return this.workspace.load(...this.reads);
  }

  async close(): Promise<void> {
    if (this.isAlive) await this.workspace.engine.call("closeJob", this.id);
  }
}

import type { Decisions, JobId, Review, Turn } from "#core";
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

  async turns(): Promise<Turn[]> {
    return (await this.workspace.engine.call("jobTurns", this.id)).turns;
  }

  /** Reads the notes again, so that the next review plans from their current text. */
  refresh(): Promise<void> {
    return this.workspace.load(...this.reads);
  }

  async close(): Promise<void> {
    if (this.isAlive) await this.workspace.engine.call("closeJob", this.id);
  }
}

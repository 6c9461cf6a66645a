import type { Decisions, JobId, Review, Turn } from "#core";
import type { Workspace } from "./workspace";

/** One run of a workflow, from its first review to its apply. */
export class Job {
  constructor(
    readonly workspace: Workspace,
    readonly id: JobId,
    /** The folders and notes that its plan is made from. */
    private readonly reads: string[],
  ) {}

  review(decisions: Decisions): Promise<Review> {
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
    await this.workspace.engine.call("closeJob", this.id);
  }
}

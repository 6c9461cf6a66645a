import type { Calls, Problem } from "#core";

export type Request<Name extends keyof Calls> = Calls[Name][0];
export type Response<Name extends keyof Calls> = Calls[Name][1];

/** The core, wherever it runs. A call that fails rejects with a {@link ProblemError}. */
export interface Engine {
  call<Name extends keyof Calls>(name: Name, request: Request<Name>): Promise<Response<Name>>;
  /** Goes up whenever the core starts afresh, having forgotten the vault and its jobs. */
  readonly generation: number;
}

/** An error whose message is fit to show to the user. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }

  static badInput(message: string): ProblemError {
    return new ProblemError({ code: "bad-input", message, choices: [] });
  }
}

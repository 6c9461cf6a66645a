import type { Calls, Problem } from "#core";

export type Request<Name extends keyof Calls> = Calls[Name][0];
export type Response<Name extends keyof Calls> = Calls[Name][1];

/** The core, wherever it runs. A call that fails rejects with a {@link ProblemError}. */
export interface Engine {
  call<Name extends keyof Calls>(name: Name, request: Request<Name>): Promise<Response<Name>>;
  /** Goes up whenever the core starts afresh, having forgotten the vault and its jobs. */
  readonly generation: number;
  /** Drops whatever the core is doing or holds. Calls under way reject, and the next one starts it afresh. */
  restart(): void;
}

/** An error whose message is fit to show to the user. */
export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }

  static badInput(message: string): ProblemError {
    return new ProblemError({ code: "bad-input", message, choices: [] });
  }

  static internal(message: string): ProblemError {
    return new ProblemError({ code: "internal", message, choices: [] });
  }

  /** The core panicked, ran out of memory, or lost its worker. */
  static stopped(cause: string): ProblemError {
    return ProblemError.internal(
      `The engine stopped unexpectedly (${cause}). Your notes are safe. Run the command again; ` +
        "if it stops again, it may be short of memory, so try a shorter transcript.",
    );
  }

  static restarted(): ProblemError {
    return ProblemError.internal("The engine was restarted. Run the command again.");
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

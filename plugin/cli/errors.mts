export const EXIT = {
  done: 0,
  failed: 1,
  usage: 2,
  /** Nothing is wrong, but the user has to choose before the work can go on. */
  undecided: 3,
} as const;

/** Ends a command with a message for the user. */
export class Stop extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failed,
  ) {
    super(message);
  }
}

/** The command was not typed as its help says. */
export class UsageError extends Stop {
  constructor(message: string) {
    super(message, EXIT.usage);
  }
}

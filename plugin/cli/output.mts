import type { System } from "./system.mts";

export const PROGRAM = "session-debrief";

// Every control character but the line feed and the tab, and the marks that make a terminal reorder text.
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
// What follows an escape character as part of its sequence: a colour or a cursor move, or the start of a title or link.
const SEQUENCE_TAIL = /^(?:\[[0-?]*[ -/]*[@-~]|\]\d*;?|\\)/;

/** Text that cannot command a terminal. */
function printable(text: string): string {
  const pieces = text.split("\u001b").map((piece, index) => (index === 0 ? piece : piece.replace(SEQUENCE_TAIL, "")));
  return pieces.join("").replace(UNSAFE, "");
}

/** Results go to stdout and everything else to stderr. Any of it may hold untrusted text. */
export class Output {
  constructor(private readonly system: System) {}

  /** A result, with a line feed added. */
  print(text = ""): void {
    this.system.stdout(`${printable(text)}\n`);
  }

  /** One line of JSON. Unsafe characters are escaped, so a parser still gets them. */
  json(value: unknown): void {
    const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    this.system.stdout(`${JSON.stringify(value).replace(UNSAFE, escape)}\n`);
  }

  /** A file's text: byte for byte into a pipe or a file, and made safe on a terminal. */
  verbatim(text: string): void {
    this.system.stdout(this.system.stdoutIsTerminal ? printable(text) : text);
  }

  /** Progress, or a remark about the result. */
  note(text: string): void {
    this.system.stderr(`${printable(text)}\n`);
  }

  warn(text: string): void {
    this.note(`Warning: ${text}`);
  }
}

/** Two columns, the second one aligned. */
export function columns(rows: [string, string][]): string {
  const width = rows.reduce((widest, [left]) => Math.max(widest, left.length), 0);
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join("\n");
}

import type { Turn } from "#core";

/** The ids of the fields that say which part of a transcript is play. */
export const BOUNDS = ["from", "to"] as const;

/** The value of such a field for a turn: its time, else its line in the source. */
export function boundAt(id: (typeof BOUNDS)[number], { time, lines }: Turn): string {
  return time ?? String(lines[id === "from" ? 0 : 1]);
}

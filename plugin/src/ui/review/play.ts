import type { Turn } from "#core";

/** The ids of the fields that say which part of a transcript is play. */
export const BOUNDS = ["from", "to"] as const;

/** The value of such a field for a turn: its time, unless it has none or shares it. */
export function boundAt(turns: Turn[], turn: number): string {
  const time = turns[turn]?.time;
  return time && time !== turns[turn - 1]?.time && time !== turns[turn + 1]?.time ? time : `turn ${turn + 1}`;
}

// An item's id comes from its quote, and changes when that is corrected. The item is then found again by likeness.

import type { Item, Review, Turn } from "#core";
import { allItems } from "../../shell/review";
import { comparable } from "../transcript/find-turn";
import type { Origin } from "./off-record";

/** The share of their words that two versions of one quote have in common. */
const ALIKE = 0.6;

/** A decided item that is being looked for: a model's is back only once the model has read the session again. */
export interface Stray {
  id: string;
  origin?: Origin;
}

/** Each stray that has an item in the review, with that item's id. */
export function itemsFor(strays: Stray[], review: Review): Map<Stray, string> {
  const free = new Set(allItems(review));
  const found = new Map<Stray, string>();
  for (const stray of strays) {
    const item = best([...free], (item) => fit(stray, item));
    if (!item) continue;
    found.set(stray, item.id);
    free.delete(item);
  }
  return found;
}

/** The turn that holds the quote now, or that is most like it; of several, the nearest to where it was. */
export function turnFor(turns: Turn[], quote: string, earlier: number): number | undefined {
  const fitOf = (text: string) => (text.includes(quote) ? 2 : likeness(quote, text));
  return best([...turns.entries()], ([turn, { text }]) => nearest(fitOf(text), turn, earlier))?.[0];
}

function fit({ id, origin }: Stray, item: Item): number {
  const [evidence] = item.evidence;
  if (!origin?.quote || origin.isEntity) return item.id === id ? 1 : 0;
  if (!evidence) return 0;
  if (item.id === id) return 2;
  if (item.id.split(":")[0] !== id.split(":")[0] || (item.badge ?? undefined) !== origin.badge) return 0;
  return nearest(likeness(origin.quote, evidence.quote), evidence.turn, origin.spans[0]?.turn ?? 0);
}

function nearest(likeness: number, turn: number, earlier: number): number {
  return likeness < ALIKE ? 0 : likeness + 0.001 / (1 + Math.abs(turn - earlier));
}

function likeness(one: string, other: string): number {
  const wordsOf = (text: string) => new Set(comparable(text).split(" "));
  const [these, those] = [wordsOf(one), wordsOf(other)];
  return [...these].filter((word) => those.has(word)).length / Math.max(these.size, those.size);
}

function best<T>(candidates: T[], score: (candidate: T) => number): T | undefined {
  const scores = candidates.map(score);
  const highest = scores.reduce((one, other) => Math.max(one, other), 0);
  return highest > 0 ? candidates[scores.indexOf(highest)] : undefined;
}

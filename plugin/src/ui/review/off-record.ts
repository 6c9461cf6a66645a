// What is off the record must not outlive the review, so a draft is saved without it.

import type { Evidence, Item, Review, Span, Turn } from "#core";
import { allItems } from "../../shell/review";
import type { Decided } from "./decisions";

/** Where an item or a question came from. */
export interface Origin {
  spans: Span[];
  /** Its first quote, by which it is known again in a transcript that has changed. */
  quote?: string;
  badge?: string;
  isEntity?: boolean;
}

export function overlaps(one: Span, other: Span): boolean {
  return one.turn === other.turn && one.start < other.end && other.start < one.end;
}

/** The whole turn, when the quote is not in it as it stands. */
export function spanOf(turns: Turn[], turn: number, quote = ""): Span {
  const text = turns[turn]?.text ?? "";
  const start = text.indexOf(quote);
  if (!quote || start < 0) return { turn, start: 0, end: text.length };
  return { turn, start, end: text.lastIndexOf(quote) + quote.length };
}

/** Remembers where each item and question came from, even once it has left the review. */
export class Origins {
  private readonly known = new Map<string, Origin>();
  private present = new Set<string>();

  constructor(private readonly turns: Turn[]) {}

  add(id: string, origin: Origin): void {
    const spans = [...(this.known.get(id)?.spans ?? []), ...origin.spans];
    this.known.set(id, { ...origin, spans: [...new Map(spans.map((span) => [JSON.stringify(span), span])).values()] });
  }

  learn(review: Review): void {
    const cited: (Partial<Item> & { id: string; evidence: Evidence[] })[] = [...allItems(review), ...review.questions];
    for (const { id, evidence, badge, entity } of cited) {
      const spans = evidence.map(({ turn, quote }) => spanOf(this.turns, turn, quote));
      this.add(id, { spans, quote: evidence[0]?.quote, badge: badge ?? undefined, isEntity: Boolean(entity) });
    }
    this.present = new Set(cited.map(({ id }) => id));
  }

  /**
   * The decisions without any text or id that may have come from a passage that is off the record. Their origins come
   * with them, since a restored review may lack some of the items, such as a model's.
   */
  onRecord(decisions: Decided, off: Span[]): { decisions: Decided; origins: Record<string, Origin> } {
    const isOff = (span: Span) => off.some((other) => overlaps(span, other));
    const added = decisions.added.filter(
      ({ turn, quote }) => turn === undefined || !isOff(spanOf(this.turns, turn, quote)),
    );
    const hidden = new Set(decisions.added.filter((item) => !added.includes(item)).map(({ id }) => id));
    const touched = (id: string) => this.known.get(id)?.spans.some(isOff) ?? false;
    const gone = (id: string) => hidden.has(id) || (touched(id) && !this.present.has(id));

    const items: Decided["items"] = {};
    for (const [id, decision] of Object.entries(decisions.items)) {
      if (gone(id)) continue;
      const kept = { ...decision };
      // An edit starts from the item's words. A name that is still listed was said on the record too.
      if (touched(id) && !this.known.get(id)?.isEntity) delete kept.text;
      if (kept.mergeInto && gone(kept.mergeInto)) delete kept.mergeInto;
      items[id] = kept;
    }
    const answers = Object.fromEntries(Object.entries(decisions.answers).filter(([id]) => !gone(id)));
    const origins: Record<string, Origin> = {};
    for (const id of Object.keys({ ...items, ...answers })) {
      const origin = this.known.get(id);
      if (origin) origins[id] = touched(id) ? { ...origin, quote: undefined } : origin;
    }
    return { decisions: { ...decisions, items, added, answers }, origins };
  }
}

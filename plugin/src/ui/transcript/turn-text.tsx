import type { Span, Turn } from "#core";

/** A place to show: a turn, and the words to mark in it. */
export interface Spot {
  turn: number;
  quote?: string;
}

export function TurnText({ turn, quote, offRecord = [] }: { turn: Turn; quote?: string; offRecord?: Span[] }) {
  const { speaker, time, text, lines } = turn;
  const start = quote ? text.indexOf(quote) : -1;
  const quoted = quote && start >= 0 ? [{ start, end: start + quote.length }] : [];
  const edges = [...quoted, ...offRecord].flatMap((span) => [span.start, span.end]);
  const cuts = [...new Set([0, ...edges, text.length])].sort((a, b) => a - b);
  const pieces = cuts.slice(0, -1).map((from, index) => {
    const isIn = (span: { start: number; end: number }) => span.start <= from && from < span.end;
    const words = text.slice(from, cuts[index + 1]);
    const piece = quoted.some(isIn) ? <mark>{words}</mark> : words;
    return offRecord.some(isIn) ? <s class="debrief-muted">{piece}</s> : piece;
  });
  return (
    <>
      <div class="debrief-turn-head">
        {speaker && <span class="debrief-speaker">{speaker}</span>} <span>{time ?? `line ${lines[0]}`}</span>{" "}
        {offRecord.length > 0 && <span class="debrief-badge">Off the record</span>}
      </div>
      <div class="debrief-turn-text" dir="auto">
        {pieces}
      </div>
    </>
  );
}

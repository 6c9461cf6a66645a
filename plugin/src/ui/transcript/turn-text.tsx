import type { Turn } from "#core";

/** A place to show: a turn, and the words to mark in it. */
export interface Spot {
  turn: number;
  quote?: string;
}

export function TurnText({ turn, quote, offRecord }: { turn: Turn; quote?: string; offRecord?: boolean }) {
  const { speaker, time, text, lines } = turn;
  const start = quote ? text.indexOf(quote) : -1;
  return (
    <>
      <div class="debrief-turn-head">
        {speaker && <span class="debrief-speaker">{speaker}</span>} <span>{time ?? `line ${lines[0]}`}</span>{" "}
        {offRecord && <span class="debrief-badge">Off the record</span>}
      </div>
      <div class="debrief-turn-text" dir="auto">
        {quote && start >= 0 ? (
          <>
            {text.slice(0, start)}
            <mark>{quote}</mark>
            {text.slice(start + quote.length)}
          </>
        ) : (
          text
        )}
      </div>
    </>
  );
}

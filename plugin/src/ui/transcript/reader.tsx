import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { LeftOut, Turn } from "#core";
import { count } from "../../shell/words";
import { IconButton } from "../controls";
import { LeftOutList } from "./left-out";
import { TurnList, type TurnListProps } from "./turn-list";
import type { Spot } from "./turn-text";

interface Props extends TurnListProps {
  leftOut: LeftOut[];
  goTo: (spot: Spot) => void;
  /** Shown at the end of the search bar. */
  children?: ComponentChildren;
}

/** The turns under a search bar. Not all of them are drawn, so the app's own search would miss most. */
export function TranscriptReader({ leftOut, goTo, children, ...list }: Props) {
  const [search, setSearch] = useState({ query: "", matches: [] as Spot[], at: 0 });
  const { query, matches, at } = search;
  const show = (next: typeof search) => {
    setSearch(next);
    const match = next.matches[next.at];
    if (match) goTo({ ...match });
  };
  const step = (by: number) => show({ ...search, at: (at + by + matches.length) % Math.max(1, matches.length) });
  return (
    <>
      <div class="debrief-search" role="search">
        <input
          type="search"
          aria-label="Find in the transcript"
          placeholder={`Find in ${count(list.turns.length, "turn")}`}
          value={query}
          onInput={({ currentTarget: { value } }) => show({ query: value, matches: find(list.turns, value), at: 0 })}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && step(event.shiftKey ? -1 : 1)}
        />
        <span class="debrief-count" role="status">
          {query.trim() && (matches.length > 0 ? `${at + 1} of ${matches.length}` : "No match")}
        </span>
        {matches.length > 1 && (
          <>
            <IconButton icon="chevron-up" label="Previous match" onClick={() => step(-1)} />
            <IconButton icon="chevron-down" label="Next match" onClick={() => step(1)} />
          </>
        )}
        {children}
      </div>
      <LeftOutList parts={leftOut} />
      <TurnList {...list} />
    </>
  );
}

function find(turns: Turn[], query: string): Spot[] {
  const literal = query.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (!literal) return [];
  const pattern = new RegExp(literal.replace(/\s+/g, " ").replace(/['’]/g, "['’]"), "iu");
  return turns.flatMap(({ text }, turn) => {
    const quote = pattern.exec(text)?.[0];
    return quote ? [{ turn, quote }] : [];
  });
}

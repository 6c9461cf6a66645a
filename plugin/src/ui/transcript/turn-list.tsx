// A long transcript is drawn in pages, each when it first comes near the view. A drawn page stays, so that a text
// selection can run across many.

import type { TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Span, Turn } from "#core";
import { classes, windowOf } from "../controls";
import { PlayButton } from "./playback";
import { selectedPassage, turnAt, type Passage } from "./passage";
import { TurnText, type Spot } from "./turn-text";

const PAGE_TURNS = 20;
const PAGE_KEY_TURNS = 10;

export interface TurnListProps {
  turns: Turn[];
  /** Each new object is scrolled to. */
  spot: Spot | null;
  offRecord?: Span[];
  /** The first turn of play, and the one after its last. */
  play?: [number, number];
  /** The next click or tap extends the passage, as Shift does. */
  extending?: boolean;
  picked?: (passage: Passage) => void;
}

export function TurnList({ turns, spot, offRecord, play, extending = false, picked }: TurnListProps) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [passage, setPassage] = useState<Passage | null>(null);
  const [seen, setSeen] = useState(new Set([0]));
  const pageOf = (turn: number) => Math.floor(turn / PAGE_TURNS);
  const reveal = (turn: number, block: ScrollLogicalPosition) => {
    const row = list.current?.querySelector(`[data-turn="${turn}"]`);
    (row?.querySelector("mark") ?? row)?.scrollIntoView({ block });
  };
  const pick = (next: Passage) => {
    setPassage(next);
    picked?.(next);
  };

  // The pages on both sides of a target are drawn with it, so that none grows into view after the scroll.
  for (const target of [spot?.turn, passage?.focus]) {
    if (target !== undefined) for (const step of [-1, 0, 1]) seen.add(pageOf(target) + step);
  }

  useLayoutEffect(() => {
    if (!spot) return;
    pick({ anchor: spot.turn, focus: spot.turn });
    reveal(spot.turn, "center");
  }, [spot]);

  const byKey = useRef(false);
  useLayoutEffect(() => {
    if (passage && byKey.current) reveal(passage.focus, "nearest");
    byKey.current = false;
  }, [passage]);

  useLayoutEffect(() => {
    const element = list.current;
    if (!element) return;
    const pages = [...element.children];
    const observer = new (windowOf(element).IntersectionObserver)(
      (entries) => {
        const near = entries.filter((entry) => entry.isIntersecting).map((entry) => entry.target);
        for (const page of near) observer.unobserve(page);
        if (near.length > 0) setSeen((earlier) => new Set([...earlier, ...near.map((page) => pages.indexOf(page))]));
      },
      { root: element, rootMargin: "150% 0px" },
    );
    for (const page of pages) observer.observe(page);

    const onSelection = () => {
      const selected = selectedPassage(element);
      if (selected) pick(selected);
    };
    const { doc } = element;
    doc.addEventListener("selectionchange", onSelection);
    return () => {
      observer.disconnect();
      doc.removeEventListener("selectionchange", onSelection);
    };
  }, [turns]);

  const moveTo = (focus: number, extend: boolean) => {
    list.current?.doc.getSelection()?.removeAllRanges();
    pick({ anchor: extend ? (passage?.anchor ?? focus) : focus, focus });
  };
  const onClick = (event: TargetedMouseEvent<HTMLElement>) => {
    const turn = turnAt(event.target as Element);
    if (turn === undefined) return;
    const extend = event.shiftKey || extending;
    if (extend || !selectedPassage(event.currentTarget)) moveTo(turn, extend);
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const at = passage?.focus ?? -1;
    const target = {
      ArrowUp: at - 1,
      ArrowDown: at + 1,
      PageUp: at - PAGE_KEY_TURNS,
      PageDown: at + PAGE_KEY_TURNS,
      Home: 0,
      End: turns.length,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    byKey.current = true;
    moveTo(Math.max(0, Math.min(turns.length - 1, target)), event.shiftKey);
  };

  const [from, to] = passage ? [passage.anchor, passage.focus].sort((a, b) => a - b) : [];
  return (
    <>
      <span id={id} hidden>
        Turns
      </span>
      <div
        ref={list}
        class="debrief-scroll debrief-turns"
        role="listbox"
        tabIndex={0}
        aria-labelledby={id}
        aria-multiselectable
        aria-activedescendant={passage ? `${id}-${passage.focus}` : undefined}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        {Array.from({ length: Math.ceil(turns.length / PAGE_TURNS) }, (_, page) => (
          <Page
            id={id}
            turns={turns}
            first={page * PAGE_TURNS}
            drawn={seen.has(page)}
            offRecord={offRecord}
            play={play}
            spot={spot && pageOf(spot.turn) === page ? spot : null}
            {...(from !== undefined && to !== undefined && pageOf(from) <= page && page <= pageOf(to) && { from, to })}
          />
        ))}
      </div>
    </>
  );
}

interface PageProps extends Omit<TurnListProps, "picked" | "extending"> {
  id: string;
  first: number;
  drawn: boolean;
  /** The picked turns, when any is on this page. */
  from?: number;
  to?: number;
}

function Page({ id, turns, first, drawn, offRecord, play, spot, from = -1, to = -1 }: PageProps) {
  return useMemo(() => {
    const page = turns.slice(first, first + PAGE_TURNS);
    if (!drawn) return <div role="presentation" style={{ height: `${estimatedEms(page)}em` }} />;
    return (
      <div role="presentation">
        {page.map((turn, offset) => {
          const index = first + offset;
          const off = offRecord?.filter((span) => span.turn === index);
          return (
            <div
              id={`${id}-${index}`}
              class={classes("debrief-turn", play && (index < play[0] || index >= play[1]) && "is-outside-play")}
              role="option"
              data-turn={index}
              aria-selected={from <= index && index <= to}
              aria-posinset={index + 1}
              aria-setsize={turns.length}
            >
              {index === from && <PlayButton moment={turn} />}
              <TurnText turn={turn} quote={spot?.turn === index ? spot.quote : undefined} offRecord={off} />
            </div>
          );
        })}
      </div>
    );
  }, [turns, drawn, offRecord, play, spot, from, to]);
}

/** A heading and some lines of 70 letters for each turn: near enough for the scroll bar. */
function estimatedEms(turns: Turn[]): number {
  return turns.reduce((ems, turn) => ems + 2.2 + 1.5 * Math.ceil(turn.text.length / 70), 0);
}

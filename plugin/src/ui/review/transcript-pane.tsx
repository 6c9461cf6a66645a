import { useMemo, useState } from "preact/hooks";
import type { Span, Turn } from "#core";
import { count, shorten } from "../../shell/words";
import { Icon, TextButton } from "../controls";
import { turnsOf, type Passage } from "../transcript/passage";
import { TranscriptReader } from "../transcript/reader";
import type { Spot } from "../transcript/turn-text";
import { useScreen } from "./context";
import { newItemId } from "./decisions";
import { overlaps } from "./off-record";
import { BOUNDS, boundAt } from "./play";

interface Props {
  spot: Spot | null;
  goTo: (spot: Spot) => void;
}

/** The transcript, with what can be done to the passage that the user picks in it. */
export function TranscriptPane({ spot, goTo }: Props) {
  const { session } = useScreen();
  const { spans } = session.review.offRecord;
  // Each plan brings a new list, which would draw every page again.
  const offRecord = useMemo(() => spans, [JSON.stringify(spans)]);
  const play = useMemo(() => session.review.play ?? undefined, [String(session.review.play)]);
  const marked = new Set(spans.map(({ turn }) => turn));
  const [passage, setPassage] = useState<Passage | null>(null);
  const [extending, setExtending] = useState(false);

  const showNextMarked = () => {
    const starts = [...marked].filter((turn) => !marked.has(turn - 1));
    const turn = starts.find((start) => start > (spot?.turn ?? -1)) ?? starts[0];
    if (turn !== undefined) goTo({ turn });
  };
  const picked = (next: Passage) => {
    setPassage(next);
    setExtending(false);
  };
  return (
    <>
      <TranscriptReader
        turns={session.turns}
        leftOut={session.draft.source.leftOut}
        {...{ spot, goTo, offRecord, play, extending, picked }}
      >
        {marked.size > 0 && (
          <TextButton onClick={showNextMarked}>{count(marked.size, "turn")} off the record</TextButton>
        )}
      </TranscriptReader>
      <div class="debrief-passage">
        {passage && !extending ? (
          <PassageActions passage={passage} extend={() => setExtending(true)} />
        ) : (
          <span class="debrief-muted" role="status">
            {extending
              ? "Now choose the turn at the other end."
              : `Pick words or turns to keep them off the record${play ? ", to say where play starts or ends" : ""}${session.before ? "" : ", or to make an item of them"}.`}
          </span>
        )}
      </div>
    </>
  );
}

/** The selected words of one turn, else whole turns. */
function spansOf(passage: Passage, turns: Turn[]): Span[] {
  const { words, start, focus } = passage;
  if (words && start !== undefined) return [{ turn: focus, start, end: start + words.length }];
  return turnsOf(passage).map((turn) => ({ turn, start: 0, end: turns[turn]?.text.length ?? 0 }));
}

function PassageActions({ passage, extend }: { passage: Passage; extend: () => void }) {
  const { session } = useScreen();
  const [addedFrom, setAddedFrom] = useState<{ passage: Passage; group: string } | null>(null);
  const groups = session.review.groups.filter((group) => group.adds);
  // The fullest group is the likeliest home for one more item.
  const [groupId, setGroupId] = useState(() => [...groups].sort((a, b) => b.items.length - a.items.length)[0]?.id);
  const group = groups.find(({ id }) => id === groupId) ?? groups[0];

  const turns = turnsOf(passage);
  const spans = spansOf(passage, session.turns);
  const marked = session.review.offRecord.spans;
  const holds = (span: Span, part: Span) => span.turn === part.turn && span.start <= part.start && part.end <= span.end;
  const isAllOff = spans.every((part) => marked.some((span) => holds(span, part)));
  const isAnyOff = spans.some((part) => marked.some((span) => overlaps(span, part)));
  // Evidence is a passage of one turn.
  const quote = turns.length === 1 && !isAnyOff ? (passage.words ?? session.turns[passage.focus]?.text) : undefined;
  const justAdded = addedFrom?.passage === passage && addedFrom.group === group?.id;

  const add = () => {
    if (!group || !quote || justAdded) return;
    const id = newItemId();
    session.add({ id, group: group.id, text: quote, turn: passage.focus, quote });
    setAddedFrom({ passage, group: group.id });
  };
  return (
    <>
      <span class="debrief-passage-words debrief-muted" role="status">
        {justAdded ? `Added to ${group?.title}.` : quote ? `“${shorten(quote, 120)}”` : count(turns.length, "turn")}
      </span>
      {group && quote && !session.before && (
        <span class="debrief-passage-add">
          <select
            class="dropdown"
            aria-label="Add as"
            value={group.id}
            onChange={(event) => setGroupId(event.currentTarget.value)}
          >
            {groups.map(({ id, title }) => (
              <option value={id}>{title}</option>
            ))}
          </select>
          <button type="button" aria-disabled={justAdded} onClick={add}>
            <Icon name="plus" />
            Add
          </button>
        </span>
      )}
      {/* One button for both, so that it keeps the focus. */}
      <button type="button" onClick={() => session.mark(spans, !isAllOff)}>
        <Icon name={isAllOff ? "eye" : "eye-off"} />
        {isAllOff ? "Back on the record" : "Off the record"}
      </button>
      <div class="debrief-passage-more">
        {isAnyOff && !isAllOff && (
          <TextButton onClick={() => session.mark(spans, false)}>Back on the record</TextButton>
        )}
        <TextButton onClick={extend}>Select more turns</TextButton>
        <Bounds turns={turns} />
      </div>
    </>
  );
}

/** For the workflows that can leave out the talk before and after the game. */
function Bounds({ turns }: { turns: number[] }) {
  const { session } = useScreen();
  const buttons = BOUNDS.map((id) => {
    const field = session.review.fields.find((field) => field.id === id);
    if (!field) return null;
    const value = boundAt(session.turns, turns.at(id === "from" ? 0 : -1) ?? 0);
    const isSet = (session.decisions.fields[id] ?? field.value) === value;
    const set = () =>
      session.decide({ ...session.decisions, fields: { ...session.decisions.fields, [id]: isSet ? "" : value } });
    const label = `Play ${id === "from" ? "starts" : "ends"} here`;
    return (
      <TextButton aria-pressed={isSet} onClick={set}>
        {isSet && <Icon name="check" />}
        {label}
      </TextButton>
    );
  });
  return <>{buttons}</>;
}

import { useState } from "preact/hooks";
import type { Evidence } from "#core";
import { count } from "../../shell/words";
import { classes, TextButton } from "../controls";
import { PlayButton } from "../transcript/playback";
import { comparable } from "../transcript/find-turn";
import { TurnText } from "../transcript/turn-text";
import { useScreen, useUpdates } from "./context";
import { overlaps, spanOf } from "./off-record";

const TURNS_AROUND = 2;
const MOSTLY = 0.6;

/** The strongest quote, with the others a click away. A quote that only repeats `claim` shows just its source. */
export function Quotes({ evidence, claim, brief }: { evidence: Evidence[]; claim?: string; brief?: boolean }) {
  const [all, setAll] = useState(false);
  return (
    <div class="debrief-quotes">
      {evidence.slice(0, all ? undefined : 1).map((cited) => (
        <Quote key={`${cited.turn}:${cited.start}`} evidence={cited} claim={claim} oneLine={brief} />
      ))}
      {evidence.length > 1 && (
        <button
          type="button"
          class="debrief-plain debrief-more"
          aria-label={all ? "Fewer quotes" : count(evidence.length - 1, "more quote")}
          onClick={() => setAll(!all)}
        >
          {all ? "Fewer" : `+${evidence.length - 1}`}
        </button>
      )}
    </div>
  );
}

function Quote({ evidence, claim, oneLine }: { evidence: Evidence; claim: string | undefined; oneLine?: boolean }) {
  const { session } = useScreen();
  const [open, setOpen] = useState(false);
  const { quote, speaker, time, file, lines } = evidence;
  const repeats = claim !== undefined && comparable(claim) === comparable(quote);
  const brief = oneLine ?? (claim !== undefined && mostlySaidIn(claim, quote));
  const words = (
    <>
      {!repeats && <q dir="auto">{quote}</q>}{" "}
      <span class="debrief-source">{[speaker, time ?? `line ${lines[0]}`, file].filter(Boolean).join(", ")}</span>
    </>
  );
  if (!session.turns[evidence.turn]) return <div class="debrief-quote">{words}</div>;
  return (
    <>
      <button
        type="button"
        class={classes("debrief-plain debrief-quote", brief && !open && "is-brief")}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {words}
      </button>
      <PlayButton moment={evidence} />
      {open && <Surroundings evidence={evidence} />}
    </>
  );
}

/** Such a quote is cut to one line, or the user would read nearly everything twice. */
function mostlySaidIn(claim: string, quote: string): boolean {
  const said = new Set(comparable(claim).split(" "));
  const quoted = comparable(quote).split(" ");
  return quoted.filter((word) => said.has(word)).length >= MOSTLY * quoted.length;
}

function Surroundings({ evidence }: { evidence: Evidence }) {
  const { session, showInTranscript } = useScreen();
  useUpdates(session);
  const first = Math.max(0, evidence.turn - TURNS_AROUND);
  const { spans } = session.review.offRecord;
  const whole = spanOf(session.turns, evidence.turn);
  const off = spans.some((span) => overlaps(span, spanOf(session.turns, evidence.turn, evidence.quote)));
  // The item leaves the review with its turn, so the transcript shows what happened, and the way back.
  const mark = () => {
    session.mark([whole], !off);
    showInTranscript(evidence);
  };
  return (
    <div class="debrief-surroundings">
      {session.turns.slice(first, evidence.turn + TURNS_AROUND + 1).map((turn, offset) => (
        <div class="debrief-turn">
          <TurnText
            turn={turn}
            quote={first + offset === evidence.turn ? evidence.quote : undefined}
            offRecord={spans.filter(({ turn }) => turn === first + offset)}
          />
        </div>
      ))}
      <div class="debrief-surroundings-actions">
        <TextButton onClick={() => showInTranscript(evidence)}>Show in the transcript</TextButton>
        <TextButton onClick={mark}>
          {off ? "Put this turn back on the record" : "Mark this turn off the record"}
        </TextButton>
      </div>
    </div>
  );
}

import type { Turn } from "#core";
import type { Citation } from "./citation";
import type { Spot } from "./turn-text";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** Without the quote itself, a turn must hold this share of its words to be taken for it. */
const LEAST_SHARE = 0.7;

/** The words alone, so that punctuation, case and what makes text inert in a note do not count. */
export function comparable(text: string): string {
  return (text.normalize("NFC").toLowerCase().match(WORD) ?? []).join(" ");
}

/**
 * The turn that a citation points to. The quote decides, because a saved copy may have other line numbers and a
 * one-line file has just one; the place picks among equals. `found` is false when only the place was left to go by.
 */
export function findTurn(turns: Turn[], citation: Citation): { spot: Spot; found: boolean } | null {
  const { quote } = citation;
  const distances = distancesFrom(citation, turns);
  const pieces = quote.split("…").map(comparable).filter(Boolean);
  const words = new Set(pieces.flatMap((piece) => piece.split(" ")));
  const score = (text: string) => {
    if (pieces.length === 0) return text.includes(quote) ? 3 : 0;
    const spoken = ` ${comparable(text)} `;
    // A long quote may be cut inside a word.
    if (pieces.every((piece) => spoken.includes(quote.includes("…") ? piece : ` ${piece} `))) return 3;
    if (pieces.every((piece) => spoken.includes(piece))) return 2;
    const share = [...words].filter((word) => spoken.includes(` ${word} `)).length / words.size;
    return share >= LEAST_SHARE ? share : 0;
  };

  let best: { turn: number; score: number; distance: number } | undefined;
  for (const [turn, { text }] of turns.entries()) {
    const candidate = { turn, score: score(text), distance: distances[turn] ?? 0 };
    if (!best || (candidate.score - best.score || best.distance - candidate.distance) > 0) best = candidate;
  }
  if (!best) return null;
  const spot = { turn: best.turn, quote: asSpoken(turns[best.turn]?.text ?? "", quote, pieces[0]) };
  return { spot, found: best.score > 0 };
}

function distancesFrom({ line, time, percent = 0 }: Citation, turns: Turn[]): number[] {
  if (line !== undefined) return turns.map(({ lines }) => Math.max(lines[0] - line, line - lines[1], 0));
  let letters = 0;
  const starts = turns.map((turn) => (time ? seconds(turn.time) : (letters += turn.text.length) - turn.text.length));
  const cited = time ? seconds(time) : (letters * percent) / 100;
  const within = starts.findLastIndex((start) => start <= cited);
  return starts.map((start, turn) => (start === cited ? 0 : Math.abs(turn - within)));
}

function seconds(time: string | null): number {
  return time?.split(":").reduce((sum, part) => 60 * sum + Number(part), 0) ?? NaN;
}

/** The quote, up to any cut, as the turn spells it. */
function asSpoken(text: string, quote: string, piece: string | undefined): string | undefined {
  if (text.includes(quote)) return quote;
  return piece && new RegExp(piece.replaceAll(" ", "[^\\p{L}\\p{N}]+"), "iu").exec(text)?.[0];
}

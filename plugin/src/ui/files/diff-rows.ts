import { diffArrays, diffWordsWithSpace } from "diff";

export interface Row {
  kind: "same" | "added" | "removed";
  /** In the new text, or in the old one for a removed line. From 1. */
  line: number;
  text: string;
  /** The line that this one replaces or is replaced by, when that is clear. */
  other?: string;
}

/** A run of rows that is shown, or of unchanged ones that is folded away. */
export interface Run {
  folded: boolean;
  rows: Row[];
}

const CONTEXT_LINES = 2;
/** Texts that differ more are shown as one replacing the other: finding the least change takes quadratic time. */
const MOST_EDITS = 2000;
const MOST_WORD_EDITS = 60;

export function diffRuns(before: string, after: string): Run[] {
  const rows = diffRows(linesOf(before), linesOf(after));
  const runs: Run[] = [];
  for (const [index, row] of rows.entries()) {
    const near = rows.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    const folded = near.every(({ kind }) => kind === "same");
    const run = runs.at(-1);
    if (run?.folded === folded) run.rows.push(row);
    else runs.push({ folded, rows: [row] });
  }
  return runs;
}

/** A changed line's text in parts, so that the words that differ from its counterpart can stand out. */
export function wordParts({ kind, text, other }: Row): { text: string; changed: boolean }[] {
  const parts = other === undefined ? undefined : diffWordsWithSpace(other, text, { maxEditLength: MOST_WORD_EDITS });
  if (kind === "same" || !parts) return [{ text, changed: false }];
  return parts.filter((part) => !part.removed).map((part) => ({ text: part.value, changed: part.added }));
}

function linesOf(text: string): string[] {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

function diffRows(before: string[], after: string[]): Row[] {
  const changes = (before.length > 0 && diffArrays(before, after, { maxEditLength: MOST_EDITS })) || [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  let [oldLine, newLine] = [0, 0];
  return changes.flatMap(({ value, added, removed }, index) => {
    const neighbour = changes[removed ? index + 1 : index - 1];
    const replaced =
      (added ? neighbour?.removed : removed && neighbour?.added) && neighbour?.value.length === value.length;
    return value.map((text, offset): Row => {
      if (!added) oldLine++;
      if (!removed) newLine++;
      const kind = added ? "added" : removed ? "removed" : "same";
      return { kind, line: removed ? oldLine : newLine, text, other: replaced ? neighbour.value[offset] : undefined };
    });
  });
}

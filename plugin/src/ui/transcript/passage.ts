/** The turns that the user picked, from `anchor` to `focus` in either direction. */
export interface Passage {
  anchor: number;
  focus: number;
  /** The selected words, when they lie within one turn. */
  words?: string;
  /** Where they start in it. */
  start?: number;
}

export function turnsOf({ anchor, focus }: Passage): number[] {
  const first = Math.min(anchor, focus);
  return Array.from({ length: Math.abs(focus - anchor) + 1 }, (_, offset) => first + offset);
}

/** The passage that the browser's text selection covers in a list of turns; null when it covers none. */
export function selectedPassage(list: HTMLElement): Passage | null {
  const selection = list.doc.getSelection();
  if (!selection || selection.isCollapsed || selection.rangeCount === 0) return null;
  const range = selection.getRangeAt(0);
  if (!list.contains(range.startContainer)) return null;

  // A triple click ends at the very start of the next turn, so a turn counts only with some of its words.
  const covered = [...list.querySelectorAll(".debrief-turn-text")]
    .filter((text) => range.intersectsNode(text))
    .map((text) => ({ turn: turnAt(text), ...wordsWithin(range, text) }))
    .filter(({ words }) => words !== "");
  const [first, last] = [covered[0], covered.at(-1)];
  if (first?.turn === undefined || last?.turn === undefined) return null;
  return { anchor: first.turn, focus: last.turn, ...(first === last && { words: first.words, start: first.start }) };
}

/** The index of the turn that an element is part of. */
export function turnAt(element: Element): number | undefined {
  const index = element.closest<HTMLElement>("[data-turn]")?.dataset.turn;
  return index === undefined ? undefined : Number(index);
}

function wordsWithin(range: Range, text: Element): { words: string; start: number } {
  const part = range.cloneRange();
  if (!text.contains(range.startContainer)) part.setStart(text, 0);
  if (!text.contains(range.endContainer)) part.setEnd(text, text.childNodes.length);
  const words = part.toString();
  part.setStart(text, 0);
  return { words: words.trim(), start: part.toString().length - words.trimStart().length };
}

// The quotes behind a note's claims. A session's record has a block for each, `“quote” — GM, 1:02:03 ^k3f9`, to which
// a claim's mark links. Other notes have footnotes, `[^3]: “quote” — Mara, 1:02:03, line 123`.

/** Any one of the places picks among turns that hold the quote. */
export interface Citation {
  quote: string;
  line?: number;
  time?: string;
  /** How far into a transcript that has neither lines nor times. */
  percent?: number;
}

/** The text of a link to a block of a session's record. */
export const MARK = "¶";

/** Where `1:02:03`, `37%` or `line 123` ends a citation. Only the number's place is the same in every language. */
export const LOCATOR =
  /(?:(\d{1,3}(?::\d\d){1,2})|(\d{1,3}) ?%|\p{L}[^,—\d]{0,20}?(\d{1,10}))(?=(?:\s+\^[\w-]+)?\s*$)/u;

const DEFINITION = /^\[\^([^\]\s]+)\]:[ \t]*/;
const BLOCK_ID = /\s\^([\w-]+)\s*$/;
const MARK_LINK = /\[\[([^[\]|]*#\^[\w-]+)\\?\|¶\]\]|\[¶\]\(<?([^\s<>]*?#(?:\^|%5E)[\w-]+)>?\)/gi;

/** Reads a footnote or a block as Reading view shows it. */
export function readCitation(text: string): Citation | null {
  const trimmed = text.trim();
  const end = trimmed.lastIndexOf("” —");
  const [locator, time, percent, line] = LOCATOR.exec(trimmed.slice(end)) ?? [];
  if (!trimmed.startsWith("“") || end < 0 || !locator) return null;
  const quote = trimmed.slice(1, end);
  return time ? { quote, time } : percent ? { quote, percent: Number(percent) } : { quote, line: Number(line) };
}

/** Reads a line of Markdown, if it defines such a footnote. */
export function readDefinition(line: string): (Citation & { label: string }) | null {
  const [opening, label] = DEFINITION.exec(line) ?? [];
  if (!opening || !label) return null;
  const citation = readCitation(shownText(line.slice(opening.length)));
  return citation && { ...citation, label };
}

/** Reads a line of Markdown, if it is one of a record's blocks. */
export function readBlock(line: string): Citation | null {
  return BLOCK_ID.test(line) ? readCitation(shownText(line)) : null;
}

export function blockWithId(record: string, id: string): Citation | null {
  return readBlock(record.split("\n").find((line) => BLOCK_ID.exec(line)?.[1] === id) ?? "");
}

/** The marks in a line of Markdown: the column of each one's sign, and its link. */
export function marksIn(line: string): { column: number; link: string }[] {
  return [...line.matchAll(MARK_LINK)].map(({ index, 0: whole, 1: wikilink, 2: address = "" }) => ({
    column: index + whole.indexOf(MARK),
    link: wikilink ?? decoded(address),
  }));
}

/** The link of the mark that is nearest to `column`. */
export function markAt(line: string, column: number): string | undefined {
  return marksIn(line).sort((a, b) => Math.abs(a.column - column) - Math.abs(b.column - column))[0]?.link;
}

/** A stray `%` leaves the address as it is written. */
export function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

export function citationLabelled(note: string, label: string): Citation | null {
  const definition = note.split("\n").find((line) => line.startsWith(`[^${label}]:`));
  return definition === undefined ? null : readDefinition(definition);
}

/** The citation that a line defines, else the one that it refers to nearest to `column`. */
export function citationAt(note: string, line: string, column: number): Citation | null {
  const distance = ({ index, 0: text }: RegExpExecArray) => Math.max(index - column, column - index - text.length, 0);
  const [nearest] = [...line.matchAll(/\[\^([^\]\s[]+)\]/g)].sort((a, b) => distance(a) - distance(b));
  return readDefinition(line) ?? readBlock(line) ?? (nearest?.[1] ? citationLabelled(note, nearest[1]) : null);
}

/** The lines, from 0, between a claim and the heading above it. A session's block links its recap there. */
export function leadOf(note: string, { quote, line }: Citation): { first: number; last: number } | null {
  const lines = note.split("\n");
  const label = lines.map(readDefinition).find((cited) => cited?.quote === quote && cited.line === line)?.label;
  const last =
    label === undefined ? -1 : lines.findIndex((text) => !DEFINITION.test(text) && text.includes(`[^${label}]`));
  if (last < 0) return null;
  return { first: lines.slice(0, last).findLastIndex((text) => /^#{1,6} /.test(text)), last };
}

/** The `source` property: a path or a list of them, each perhaps made into a link since. */
export function sourcesOf(properties: unknown): string[] {
  if (typeof properties !== "object" || properties === null || !("source" in properties)) return [];
  return [properties.source]
    .flat(3)
    .filter((source) => typeof source === "string")
    .map((source) => source.trim().replace(/^\[\[([^|\]]*).*\]\]$/, "$1"))
    .filter(Boolean);
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

function shownText(markdown: string): string {
  return markdown
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, "$1")
    .replace(/\[([^[\]]*)\]\([^()\s]*\)/g, "$1")
    .replace(/\\([!-/:-@[-`{-~])/g, "$1")
    .replace(/&(?:#(\d{1,4})|(amp|lt|gt|quot));/g, (_, code: string | undefined, name: string) =>
      code ? String.fromCodePoint(Number(code)) : (ENTITIES[name] ?? ""),
    );
}

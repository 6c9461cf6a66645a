import markdownIt, { type StateInline, type Token } from "markdown-it";

/** Obsidian's inline syntax: the token's type, and a pattern whose group is the text to show. */
const OBSIDIAN_SYNTAX: [string, RegExp][] = [
  ["embed", /!\[\[([^[\]\n]+)\]\]/y],
  ["citation_mark", /(?:\[\[[^[\]|\n]*\|¶\]\]|\[¶\]\(\S*?#[\w%^-]+>?\))/y],
  ["block_id", /\^([\w-]+)$/my],
  ["wikilink", /\[\[(?:[^[\]|\n]*\|)?([^[\]\n]+)\]\]/y],
  ["footnote", /\[\^([^[\]\s]+)\]:/y],
  ["footnote_mark", /\[\^([^[\]\s]+)\]/y],
  ["callout", /\[!([\w-]+)\][+-]?/y],
  ["comment", /%%([^]*?)%%/y],
  ["highlight", /==([^=\n]+)==/y],
];

let parser: ReturnType<typeof markdownIt> | undefined;

export function tokensOf(text: string): Token[] {
  // Made on first use: it takes milliseconds, which the app's start should not pay.
  const tokens = (parser ??= newParser()).parse(text, {});
  numberFootnotes(tokens);
  return tokens;
}

function newParser() {
  // With `reference` on, a short footnote would be swallowed as a link's definition.
  const made = markdownIt({ html: true }).disable("reference");
  made.inline.ruler.before("link", "obsidian", readObsidianSyntax);
  return made;
}

function readObsidianSyntax(state: StateInline, silent: boolean): boolean {
  for (const [type, pattern] of OBSIDIAN_SYNTAX) {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) continue;
    if (!silent) state.push(type, "", 0).content = match[1] ?? "";
    state.pos = pattern.lastIndex;
    return true;
  }
  return false;
}

/** Obsidian shows a footnote's place in the order of use, not its label. */
function numberFootnotes(blocks: Token[]): void {
  const numbers = new Map<string, number>();
  for (const token of blocks.flatMap((block) => block.children ?? [])) {
    if (!token.type.startsWith("footnote")) continue;
    if (!numbers.has(token.content)) numbers.set(token.content, numbers.size + 1);
    token.content = String(numbers.get(token.content));
  }
}

// Obsidian's own renderer hands a note to every plugin's processors (Dataview and Templater run code there) and fetches
// its images and embeds. A preview of unaccepted text must do neither, so this one builds plain elements from
// markdown-it's tokens: no HTML string, and no attribute that holds an address.

import markdownIt, { type StateInline, type Token } from "markdown-it";
import { h, type ComponentChild } from "preact";

/** Obsidian's inline syntax: the token's type, and a pattern whose group is the text to show. */
const OBSIDIAN_SYNTAX: [string, RegExp][] = [
  ["embed", /!\[\[([^[\]\n]+)\]\]/y],
  ["wikilink", /\[\[(?:[^[\]|\n]*\|)?([^[\]\n]+)\]\]/y],
  ["footnote", /\[\^([^[\]\s]+)\]:/y],
  ["footnote_mark", /\[\^([^[\]\s]+)\]/y],
  ["callout", /\[!([\w-]+)\][+-]?/y],
  ["comment", /%%([^]*?)%%/y],
  ["highlight", /==([^=\n]+)==/y],
];

// With `reference` on, a short footnote would be swallowed as a link's definition.
const parser = markdownIt({ html: true }).disable("reference");
parser.inline.ruler.before("link", "obsidian", (state: StateInline, silent: boolean) => {
  for (const [type, pattern] of OBSIDIAN_SYNTAX) {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) continue;
    if (!silent) state.push(type, "", 0).content = match[1] ?? "";
    state.pos = pattern.lastIndex;
    return true;
  }
  return false;
});

export function drawMarkdown(text: string): ComponentChild[] {
  const tokens = parser.parse(text, {});
  numberFootnotes(tokens);
  return draw(tokens);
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

function draw(tokens: Token[]): ComponentChild[] {
  const open: { token: Token; outer: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.nesting === 1) {
      open.push({ token, outer: children });
      children = [];
    } else if (token.nesting === -1) {
      const element = open.pop();
      element?.outer.push(wrap(element.token, children));
      children = element?.outer ?? children;
    } else if (token.type === "inline") {
      children.push(inline(token, tokens[index - 2]?.type === "list_item_open"));
    } else {
      children.push(leaf(token));
    }
  }
  return children;
}

/** `token.tag` comes from markdown-it's own rules, never from the text. */
function wrap(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  if (token.tag === "a") return <span class="debrief-preview-link">{children}</span>;
  if (token.tag === "ol") return <ol start={Number(token.attrGet("start") ?? 1)}>{children}</ol>;
  if (token.tag === "table") return <div class="debrief-preview-table">{h("table", null, children)}</div>;
  return h(token.tag, { dir: "auto" }, children);
}

function inline({ children }: Token, startsListItem: boolean): ComponentChild {
  const [first, ...rest] = children ?? [];
  if (!first) return null;
  if (first.type === "footnote") return <span class="debrief-preview-footnotes">{draw([first, ...rest])}</span>;
  const task = startsListItem && first.type === "text" && /^\[(.)\] /.exec(first.content);
  if (!task) return draw([first, ...rest]);
  return (
    <>
      <input type="checkbox" class="debrief-preview-task" aria-label="Task" checked={task[1] !== " "} disabled />
      {first.content.slice(task[0].length)}
      {draw(rest)}
    </>
  );
}

function leaf({ type, content }: Token): ComponentChild {
  switch (type) {
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "code_inline":
      return <code>{content}</code>;
    case "fence":
    case "code_block":
      return <pre>{h("code", null, content)}</pre>;
    case "html_block":
    case "html_inline": {
      const source = content.replace(/<!--[^]*?(?:-->|$)/g, "").trim();
      return source && (/^<br\s*\/?>$/i.test(source) ? <br /> : <code>{source}</code>);
    }
    case "image":
    case "embed":
      return <span class="debrief-badge">{`${type === "image" ? "Image" : "Embed"}${content && `: ${content}`}`}</span>;
    case "wikilink":
      return <span class="debrief-preview-link">{content}</span>;
    case "footnote":
      return `${content}.`;
    case "footnote_mark":
      return <sup class="debrief-preview-link">[{content}]</sup>;
    case "callout":
      return <span class="debrief-preview-callout">{content}</span>;
    case "highlight":
      return <mark>{content}</mark>;
    case "comment":
      return null;
    default:
      return content;
  }
}

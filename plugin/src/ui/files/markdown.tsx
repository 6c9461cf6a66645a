// Obsidian's own renderer hands a note to every plugin's processors (Dataview and Templater run code there) and fetches
// its images and embeds. A preview of unaccepted text must do neither, so this one builds plain elements from
// markdown-it's tokens: no HTML string, and no attribute that holds an address.

import type { Token } from "markdown-it";
import { h, type ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import { Paced } from "../paced";
import { tokensOf } from "./markdown-tokens";

export function drawMarkdown(text: string): ComponentChild[] {
  return draw(tokensOf(text));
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
  const tokens = children ?? [];
  if (tokens[0]?.type !== "footnote") return <Line tokens={tokens} startsListItem={startsListItem} />;
  // All of a note's footnotes are one paragraph to markdown-it.
  const starts = tokens.flatMap(({ type, level }, index) => (type === "footnote" && level === 0 ? [index] : []));
  return starts.map((start, index) => (
    <span class="debrief-preview-footnote">
      <Line tokens={tokens.slice(start, starts[index + 1])} startsListItem={false} />
    </span>
  ));
}

interface LineProps {
  tokens: Token[];
  startsListItem: boolean;
}

/** Every plan brings new tokens, but most lines read as before and need no drawing. */
function Line(props: LineProps) {
  const content = props.tokens.map(({ type, content }) => `${type} ${content}`).join("\n");
  return useMemo(
    () => (
      <Paced rows={0.5}>
        <Words {...props} />
      </Paced>
    ),
    [content, props.startsListItem],
  );
}

function Words({ tokens, startsListItem }: LineProps) {
  const [first, ...rest] = tokens;
  const task = startsListItem && first?.type === "text" && /^\[(.)\] /.exec(first.content);
  if (!task) return <>{draw(tokens)}</>;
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
    case "citation_mark":
      return <span class="debrief-mark">¶</span>;
    case "footnote":
      return `${content}.`;
    case "footnote_mark":
      return <sup class="debrief-preview-link">[{content}]</sup>;
    case "callout":
      return <span class="debrief-preview-callout">{content}</span>;
    case "highlight":
      return <mark>{content}</mark>;
    case "block_id":
    case "comment":
      return null;
    default:
      return content;
  }
}

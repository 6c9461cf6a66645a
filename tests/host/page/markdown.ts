import MarkdownIt from "markdown-it";
import footnotes from "markdown-it-footnote";
import type { App } from "./app";
import { Component } from "./events";

// HTML is let through, so that a test notices text that should have been made inert.
const parser = new MarkdownIt({ html: true, breaks: true, linkify: true });
footnotes(parser as never);

parser.renderer.rules.footnote_ref = (tokens, index) => {
  const { id, label } = tokens[index]?.meta as { id: number; label?: string };
  const link = createEl("a", { cls: "footnote-link", text: `[${id + 1}]`, href: `#fn${id + 1}` });
  link.dataset.footref = label;
  return `<sup class="footnote-ref">${link.outerHTML}</sup>`;
};

parser.inline.ruler.before("link", "wikilink", (state, silent) => {
  const match = /^(!?)\[\[([^\]|\n]+)(?:\|([^\]\n]*))?\]\]/.exec(state.src.slice(state.pos, state.posMax));
  if (!match) return false;
  const [whole, embed, target = "", label] = match;
  const link = embed
    ? createSpan({ cls: "internal-embed", attr: { src: target } })
    : createEl("a", { cls: "internal-link", text: label ?? target, href: target, attr: { "data-href": target } });
  if (!silent) state.push("html_inline", "", 0).content = link.outerHTML;
  state.pos += whole.length;
  return true;
});

export class MarkdownRenderChild extends Component {
  constructor(readonly containerEl: HTMLElement) {
    super();
  }
}

export type PostProcessor = (element: HTMLElement, context: object) => unknown;

export class MarkdownRenderer {
  static async render(app: App, markdown: string, element: HTMLElement, sourcePath: string, owner: Component) {
    if (!(owner instanceof Component)) throw new Error("MarkdownRenderer.render needs a component.");
    const body = markdown.replace(/^---\r?\n[^]*?\n---\r?(\n|$)/, "").replace(/%%[^]*?%%| \^[\w-]+$/gm, "");
    element.insertAdjacentHTML("beforeend", parser.render(body));
    markLinks(element);
    markTasks(element);
    markCallouts(element);
    const getSectionInfo = () => ({ text: markdown });
    const context = { sourcePath, frontmatter: null, getSectionInfo, addChild: owner.addChild.bind(owner) };
    await Promise.all([...app.postProcessors].map((process) => Promise.resolve(process(element, context))));
  }
}

function markLinks(element: HTMLElement) {
  for (const link of element.findAll("a[href]:not([class], [href^='#'])")) {
    const href = link.getAttr("href") ?? "";
    if (/^[a-z]+:/i.test(href)) link.addClass("external-link");
    else link.setAttrs({ class: "internal-link", href: decodeURI(href), "data-href": decodeURI(href) });
  }
}

function markTasks(element: HTMLElement) {
  for (const item of element.findAll("li")) {
    const text = (item.querySelector(":scope > p") ?? item).firstChild;
    const mark = text instanceof Text ? /^\[(.)\] /.exec(text.data) : null;
    if (!(text instanceof Text) || !mark) continue;
    text.deleteData(0, mark[0].length);
    item.addClass("task-list-item");
    text.before(
      createEl("input", {
        type: "checkbox",
        cls: "task-list-item-checkbox",
        attr: { checked: mark[1] === " " ? null : "" },
      }),
    );
  }
}

function markCallouts(element: HTMLElement) {
  for (const quote of element.findAll("blockquote")) {
    const text = quote.firstElementChild?.firstChild;
    const [, type, title] = /^\[!([\w-]+)\][+-]? *(.*)/.exec(text?.textContent ?? "") ?? [];
    if (!type) continue;
    if (text?.nextSibling instanceof HTMLBRElement) text.nextSibling.remove();
    text?.remove();
    const callout = createDiv({ cls: "callout", attr: { "data-callout": type.toLowerCase() } });
    callout.createDiv({ cls: "callout-title", text: title || type });
    callout.createDiv("callout-content").append(...quote.childNodes);
    quote.replaceWith(callout);
  }
}

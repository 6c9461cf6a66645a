// Citations in Reading view.

import { Keymap, type MarkdownPostProcessor } from "obsidian";
import { citationLabelled, decoded, LOCATOR, MARK, readCitation, type Citation } from "./citation";
import type { CitationOpener, MarkOpener } from "./opener";

/** A mark stays Obsidian's own link, so it previews its quote, and with Ctrl or Cmd it opens the record. */
export function marksWhileReading(opener: MarkOpener): MarkdownPostProcessor {
  return (section, { sourcePath }) => {
    for (const mark of section.querySelectorAll<HTMLElement>("a.internal-link")) {
      if (mark.textContent !== MARK) continue;
      mark.addClass("debrief-mark");
      mark.addEventListener("click", (event) => {
        const open = !Keymap.isModEvent(event) && opener(decoded(mark.dataset.href ?? ""), sourcePath);
        if (!open) return;
        event.preventDefault();
        event.stopPropagation();
        open();
      });
    }
  };
}

export function citationsWhileReading(opener: CitationOpener): MarkdownPostProcessor {
  return (section, context) => {
    const quotes = section
      .findAll(".footnotes li, p:not(.footnotes p)")
      .filter((part) => part.textContent.includes("” —"));
    if (quotes.length === 0 && !section.querySelector("a[data-footref]")) return;
    const open = opener(context.sourcePath, context.frontmatter);
    if (!open) return;
    for (const quote of quotes) linkQuote(quote, open);

    // The mark in the text goes straight to the transcript too. Without its label, it keeps going to the footnote.
    for (const mark of section.querySelectorAll<HTMLElement>("a[data-footref]")) {
      mark.addEventListener("click", (event) => {
        const citation = citationLabelled(context.getSectionInfo(section)?.text ?? "", mark.dataset.footref ?? "");
        if (!citation) return;
        event.preventDefault();
        event.stopPropagation();
        open(citation);
      });
    }
  };
}

function linkQuote(quote: HTMLElement, open: (citation: Citation) => void): void {
  const texts = textNodes(quote).filter((node) => !node.parentElement?.closest(".footnote-backref"));
  const citation = readCitation(texts.map((node) => node.data).join(""));
  const last = texts.findLast((node) => node.data.trim() !== "");
  const locator = last && LOCATOR.exec(last.data);
  if (!citation || !last || !locator || quote.hasClass("debrief-cited")) return;

  const words = last.splitText(locator.index);
  words.splitText(locator[0].length);
  const link = createEl("a", {
    cls: "debrief-citation",
    attr: { role: "link", tabindex: 0, "aria-label": `Open the transcript at ${words.data}` },
  });
  words.replaceWith(link);
  link.append(words);
  link.addEventListener("keydown", (event) => {
    if (event.key === "Enter") open(citation);
  });
  quote.addClass("debrief-cited");
  quote.addEventListener("click", (event) => {
    const clicked = (event.target as Element).closest("a");
    // A name in the quote keeps its own link, and selecting words is not a click.
    if (clicked ? clicked === link : quote.doc.getSelection()?.isCollapsed !== false) open(citation);
  });
}

function textNodes(root: HTMLElement): Text[] {
  const walker = root.doc.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes;
}

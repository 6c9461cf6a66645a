// Citations in the editor: a claim's mark, a record's quote, and a footnote's `line 123`. A click anywhere else still
// places the cursor.

import type { Extension, Range } from "@codemirror/state";
import { Decoration, ViewPlugin, type DecorationSet, type EditorView, type ViewUpdate } from "@codemirror/view";
import { editorInfoField, Keymap } from "obsidian";
import { LOCATOR, markAt, marksIn, readBlock, readDefinition } from "./citation";
import type { CitationOpener, MarkOpener } from "./opener";

const SIGN = Decoration.mark({ class: "debrief-mark" });
const QUOTE = Decoration.mark({ class: "debrief-cited" });
const LINK = Decoration.mark({ class: "debrief-citation", attributes: { "aria-label": "Open the transcript here" } });
const PRESSES = ["mousedown", "click"] as const;

export function citationsWhileEditing(citations: CitationOpener, marks: MarkOpener): Extension {
  return ViewPlugin.define(
    (view) => {
      const path = () => view.state.field(editorInfoField, false)?.file?.path ?? "";
      const decorate = () => decorations(view, () => citations(path()) !== null);

      // Ahead of the editor, where a press would lay a link's source open, and of Obsidian, which would follow the link.
      const onPress = (event: MouseEvent) => {
        // Tables and callouts are drawn as in Reading view, with its elements and listeners.
        const pressed = (event.target as Element).closest("span:is(.debrief-mark, .debrief-cited, .debrief-citation)");
        if (!pressed || event.button !== 0 || Keymap.isModEvent(event)) return;
        const at = view.posAtDOM(pressed);
        const { text, from } = view.state.doc.lineAt(at);
        let open: (() => void) | null = null;
        if (pressed.matches(".debrief-mark")) open = marks(markAt(text, at - from) ?? "", path());
        else if (event.type === "click" && view.state.selection.main.empty) {
          const citation = readDefinition(text) ?? readBlock(text);
          open = citation && (() => citations(path())?.(citation));
        }
        if (!open) return;
        event.preventDefault();
        event.stopPropagation();
        if (event.type === "click") open();
      };
      for (const type of PRESSES) view.dom.addEventListener(type, onPress, true);

      return {
        decorations: decorate(),
        update(update: ViewUpdate) {
          // A new note's properties are indexed a moment after it opens, so any movement checks again.
          if (update.docChanged || update.viewportChanged || update.selectionSet || update.focusChanged) {
            this.decorations = decorate();
          }
        },
        destroy() {
          for (const type of PRESSES) view.dom.removeEventListener(type, onPress, true);
        },
      };
    },
    { decorations: (plugin) => plugin.decorations },
  );
}

function decorations({ state: { doc }, viewport }: EditorView, hasTranscript: () => boolean): DecorationSet {
  const signs: Range<Decoration>[] = [];
  const quotes: Range<Decoration>[] = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { text, from } = doc.line(number);
    signs.push(...marksIn(text).map(({ column }) => SIGN.range(from + column, from + column + 1)));
    const isBlock = readBlock(text) !== null;
    const locator = (isBlock || readDefinition(text)) && LOCATOR.exec(text);
    if (!locator) continue;
    if (isBlock) quotes.push(QUOTE.range(from, from + text.lastIndexOf("”") + 1));
    quotes.push(LINK.range(from + locator.index, from + locator.index + locator[0].length));
  }
  return Decoration.set(quotes.length > 0 && hasTranscript() ? [...signs, ...quotes] : signs, true);
}

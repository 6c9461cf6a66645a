import type { Services } from "../../services";
import { citationAt, markAt } from "./citation";
import { citationsWhileEditing } from "./editing";
import { citationOpener, markOpener } from "./opener";
import { citationsWhileReading, marksWhileReading } from "./reading";
import { TRANSCRIPT_VIEW, TranscriptView } from "./view";

/** Adds the transcript view, and the ways from a note's citations to it. None of it starts the engine. */
export function registerTranscriptView({ plugin, workspace }: Services): void {
  const opener = citationOpener(plugin.app);
  const marks = markOpener(plugin.app);
  plugin.registerView(TRANSCRIPT_VIEW, (leaf) => new TranscriptView(leaf, workspace));
  plugin.registerMarkdownPostProcessor(citationsWhileReading(opener));
  plugin.registerMarkdownPostProcessor(marksWhileReading(marks));
  plugin.registerEditorExtension(citationsWhileEditing(opener, marks));
  plugin.addCommand({
    id: "open-citation",
    name: "Open the transcript at this citation",
    icon: "messages-square",
    editorCheckCallback: (checking, editor, { file }) => {
      if (!file) return false;
      const { line, ch } = editor.getCursor();
      const link = markAt(editor.getLine(line), ch);
      const openQuote = link === undefined && opener(file.path);
      const citation = openQuote && citationAt(editor.getValue(), editor.getLine(line), ch);
      const open = link === undefined ? citation && (() => openQuote(citation)) : marks(link, file.path);
      if (open && !checking) open();
      return Boolean(open);
    },
  });
}

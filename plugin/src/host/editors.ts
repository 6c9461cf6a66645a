import { MarkdownView, type App } from "obsidian";

const CATCH_UP = { tries: 50, pauseMs: 20 };

/** A note's text as an editor would hold it: without a byte order mark, and with LF for every line end. */
export function asInEditor(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** The notes that are open. An editor saves about two seconds late, so it may be ahead of the disk. */
export class Editors {
  constructor(private readonly app: App) {}

  /** A tab that has not been shown since the app started has no editor, and so nothing unsaved. */
  private views(): MarkdownView[] {
    const views = this.app.workspace.getLeavesOfType("markdown").map((leaf) => leaf.view);
    return views.filter((view) => view instanceof MarkdownView);
  }

  paths(): Set<string> {
    return new Set(this.views().flatMap((view) => view.file?.path ?? []));
  }

  /** An editor of this note whose text is not the saved one. */
  ahead(path: string, saved: string): MarkdownView | undefined {
    const views = this.views().filter((view) => view.file?.path === path);
    return views.find((view) => asInEditor(view.getViewData()) !== asInEditor(saved));
  }

  /** Changes only the stretch that differs, so that the cursor and the folds stay, and saves at once. */
  async rewrite(view: MarkdownView, text: string): Promise<void> {
    const before = view.getViewData();
    setText(view, asInEditor(text));
    try {
      await view.save();
    } catch (error) {
      if (view.getViewData() === asInEditor(text)) setText(view, before);
      throw error;
    }
  }

  /** Editors show a write a moment late. Until they do, their old text would pass for unsaved edits. */
  async catchUp(path: string, saved: string): Promise<void> {
    for (let tries = 0; tries < CATCH_UP.tries && this.ahead(path, saved); tries++) await sleep(CATCH_UP.pauseMs);
  }
}

function setText(view: MarkdownView, text: string): void {
  // In reading view the editor is not what gets saved.
  if (view.getMode() !== "source") return view.setViewData(text, false);
  const { editor } = view;
  const old = editor.getValue();
  const shortest = Math.min(old.length, text.length);
  let head = 0;
  while (head < shortest && old[head] === text[head]) head++;
  let tail = 0;
  while (tail < shortest - head && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
  editor.replaceRange(
    text.slice(head, text.length - tail),
    editor.offsetToPos(head),
    editor.offsetToPos(old.length - tail),
  );
}

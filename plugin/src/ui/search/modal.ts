import { Keymap, Notice, Platform, setIcon, SuggestModal, type App } from "obsidian";
import type { Hit } from "#core";
import { messageOf } from "../../engine/engine";
import type { Searcher } from "../../shell/search";
import { openModals } from "../open-modals";
import { hasNote, KINDS, openNote, openSource } from "./hits";

const MOST_RESULTS = 30;
/** A query is embedded only once the typing has paused for this many milliseconds. */
const PAUSE = 350;

/** Answers what is known about something, and since when. Choosing a result opens the words that it rests on. */
export class SearchModal extends SuggestModal<Hit> {
  private latest: { query: string; hits: Promise<Hit[]> } | undefined;

  constructor(
    app: App,
    private readonly searcher: Searcher,
    private readonly vault: { passages: number; today: string },
  ) {
    super(app);
    openModals.add(this);
    this.limit = MOST_RESULTS;
    this.modalEl.addClass("debrief-recall");
    this.setPlaceholder("What do we know about…");
    this.inputEl.setAttr("aria-label", "Search recall");
    this.setInstructions([
      { command: "↵", purpose: "to open the source" },
      { command: Platform.isMacOS ? "⌘ ↵" : "ctrl ↵", purpose: "to open the note" },
      { command: "shift ↵", purpose: "to copy as context" },
    ]);
    for (const modifier of ["Mod", "Shift"] as const) {
      this.scope.register([modifier], "Enter", (event) => {
        this.selectActiveSuggestion(event);
        return false;
      });
    }
  }

  async getSuggestions(query: string): Promise<Hit[]> {
    this.emptyStateText = this.emptyText(query);
    let asked = (this.latest = { query, hits: this.find(query) });
    // An answer that comes late must not replace that of a later query.
    for (;;) {
      const hits = await asked.hits;
      if (asked === this.latest) return hits;
      asked = this.latest;
    }
  }

  renderSuggestion(hit: Hit, element: HTMLElement): void {
    element.addClass("debrief-hit");
    const words = element.createDiv("debrief-hit-words");
    const title = words.createDiv("debrief-hit-label");
    title.createSpan({ cls: "debrief-badge", text: KINDS[hit.type] });
    title.createSpan({ text: hit.label });
    if (hit.state) words.createDiv({ cls: "debrief-hit-state", text: hit.state });
    if (hit.open) words.createDiv({ cls: "debrief-hit-state", text: `Open: ${hit.open}` });
    words.createDiv({ cls: "debrief-hit-ref", text: [hit.ref, hit.date].filter(Boolean).join(" · ") });

    const addButton = (icon: string, label: string, press: () => void) => {
      const button = element.createEl("button", { cls: "clickable-icon", attr: { "aria-label": label } });
      setIcon(button, icon);
      button.addEventListener("click", (event) => {
        event.preventDefault();
        event.stopPropagation();
        press();
      });
    };
    if (hasNote(hit)) {
      addButton("file-text", "Open the note", () => {
        this.close();
        openNote(this.app, hit);
      });
    }
    addButton("copy", "Copy as context", () => {
      copy(hit);
      this.inputEl.focus();
    });
  }

  onChooseSuggestion(hit: Hit, event: MouseEvent | KeyboardEvent): void {
    if (event.shiftKey) copy(hit);
    else if (Keymap.isModEvent(event) && hasNote(hit)) openNote(this.app, hit);
    else openSource(this.app, hit);
  }

  override onClose(): void {
    super.onClose();
    openModals.delete(this);
    // A query that still waits for its pause is not sent.
    this.searcher.dropEmbeddings();
  }

  private emptyText(query: string): string {
    if (this.vault.passages === 0) return "There is nothing to search yet. Debrief a session, or add one to recall.";
    const how = this.searcher.usesEmbeddings ? "by words and by meaning" : "by words, names and aliases";
    return query.trim() ? "Nothing matches." : `Searches your campaigns' notes, recall units and transcripts ${how}.`;
  }

  private async find(query: string): Promise<Hit[]> {
    const { searcher } = this;
    if (searcher.usesEmbeddings) {
      await sleep(PAUSE);
      if (query !== this.latest?.query) return [];
    }
    try {
      return (await searcher.find({ query, today: this.vault.today, limit: MOST_RESULTS })).hits;
    } catch (error) {
      if (!searcher.usesEmbeddings) {
        this.emptyStateText = messageOf(error);
        return [];
      }
      new Notice(`Searching by words alone. ${messageOf(error)}`);
      searcher.dropEmbeddings();
      return this.find(query);
    }
  }
}

function copy({ context }: Hit): void {
  if (!context) return void new Notice("This is private, so it was not copied.");
  activeWindow.navigator.clipboard.writeText(context).then(
    () => new Notice("Copied as context."),
    (error: unknown) => new Notice(`Could not copy it: ${messageOf(error)}`),
  );
}

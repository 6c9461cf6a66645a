import { ItemView, type App, type ViewStateResult, type WorkspaceLeaf } from "obsidian";
import { render } from "preact";
import type { SourceFile, Turns } from "#core";
import { messageOf } from "../../engine/engine";
import { nameOf } from "../../shell/paths";
import type { Workspace } from "../../shell/workspace";
import { Banner } from "../controls";
import { Playable } from "./playback";
import type { Citation } from "./citation";
import { findTurn } from "./find-turn";
import { TranscriptReader } from "./reader";
import type { Spot } from "./turn-text";

export const TRANSCRIPT_VIEW = "session-debrief-transcript";

/** Obsidian keeps this in its workspace file between starts. */
export interface TranscriptState extends Partial<Citation> {
  /** Vault paths: the files of one session, in order. */
  sources: string[];
}

/** Shows a transcript beside the current note, in the transcript view if one is open. */
export async function openTranscript({ workspace }: App, state: TranscriptState): Promise<void> {
  const leaf = workspace.getLeavesOfType(TRANSCRIPT_VIEW)[0] ?? workspace.getLeaf("split");
  await leaf.setViewState({ type: TRANSCRIPT_VIEW, active: true, state: { ...state } });
  await workspace.revealLeaf(leaf);
}

/** A read-only view of a transcript's turns, whatever its format. */
export class TranscriptView extends ItemView {
  private state: TranscriptState = { sources: [] };
  private loaded: { sources: SourceFile[]; turns: Promise<Turns> } | undefined;

  constructor(
    leaf: WorkspaceLeaf,
    private readonly vault: Workspace,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return TRANSCRIPT_VIEW;
  }

  getDisplayText(): string {
    return this.state.sources.map(nameOf).join(", ") || "Transcript";
  }

  override getIcon(): string {
    return "messages-square";
  }

  override getState(): Record<string, unknown> {
    return { ...this.state };
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    const { sources, quote, line, time, percent } = (state ?? {}) as Record<string, unknown>;
    this.state = {
      sources: Array.isArray(sources) ? sources.filter((source) => typeof source === "string") : [],
      ...(typeof quote === "string" && { quote }),
      ...(typeof line === "number" && { line }),
      ...(typeof time === "string" && { time }),
      ...(typeof percent === "number" && { percent }),
    };
    // Not awaited: Obsidian restores its tabs at startup, and must not wait for the engine to do so.
    this.app.workspace.onLayoutReady(() => void this.show(this.state));
    await super.setState(state, result);
  }

  protected override onOpen(): Promise<void> {
    this.contentEl.addClass("debrief-ui", "debrief-transcript");
    return Promise.resolve();
  }

  protected override onClose(): Promise<void> {
    this.state = { sources: [] };
    render(null, this.contentEl);
    return Promise.resolve();
  }

  private async show(state: TranscriptState): Promise<void> {
    const read = await this.read(state.sources).catch(messageOf);
    if (state !== this.state) return;
    if (typeof read === "string") {
      this.loaded = undefined;
      return render(<Banner tone="error">{read}</Banner>, this.contentEl);
    }

    const { quote } = state;
    const cited = quote === undefined ? null : findTurn(read.turns, { ...state, quote });
    const draw = (spot: Spot | null) =>
      render(
        <Playable.Provider value={{ app: this.app, sources: state.sources }}>
          {cited?.found === false && (
            <Banner tone="warning">The quote is not in this transcript. This is the turn nearest its place.</Banner>
          )}
          <TranscriptReader turns={read.turns} leftOut={read.leftOut} spot={spot} goTo={draw} />
        </Playable.Provider>,
        this.contentEl,
      );
    draw(cited?.spot ?? null);
  }

  /** Parses again only when the files have changed, so that going from citation to citation is instant. */
  private async read(paths: string[]): Promise<Turns> {
    const { files, engine } = this.vault;
    const sources: SourceFile[] = [];
    for (const path of paths) {
      const bytes = await files.read(path);
      if (!bytes) throw new Error(`${path} is not in the vault. If it has moved, correct the note's source property.`);
      sources.push({ name: nameOf(path), path, bytes });
    }
    if (!this.loaded || !sameFiles(this.loaded.sources, sources)) {
      // This also ends the earlier list, with its search and scroll position.
      render(<p class="debrief-empty">Reading the transcript…</p>, this.contentEl);
      this.loaded = { sources, turns: engine.call("readTurns", { sources }) };
    }
    return this.loaded.turns;
  }
}

function sameFiles(some: SourceFile[], others: SourceFile[]): boolean {
  const same = ({ path, bytes }: SourceFile, other: SourceFile | undefined) =>
    path === other?.path && bytes.length === other.bytes.length && bytes.every((byte, at) => byte === other.bytes[at]);
  return some.length === others.length && some.every((source, index) => same(source, others[index]));
}

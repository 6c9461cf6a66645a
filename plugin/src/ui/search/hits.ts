// What the search and the question pane do alike with a result.

import { Notice, type App } from "obsidian";
import type { Hit, HitKind } from "#core";
import { readDefinition, type Citation } from "../transcript/citation";
import { openTranscript } from "../transcript/view";

export const KINDS: Record<HitKind, string> = {
  finding: "Finding",
  decision: "Decision",
  "open-thread": "Open thread",
  state: "State",
  recap: "Recap",
  entity: "Wiki",
  note: "Note",
  transcript: "Transcript",
};

export function hasNote(hit: Hit): boolean {
  return hit.type !== "transcript";
}

export function openNote({ vault, workspace }: App, { path, line }: Hit): void {
  const file = vault.getFileByPath(path);
  if (file) void workspace.getLeaf().openFile(file, { eState: { line: line - 1 } });
  else new Notice(`${path} is no longer in the vault.`);
}

/** Opens the transcript at the words that a result rests on; its note, if there are none to open. */
export function openSource(app: App, hit: Hit, cited: Citation | null = readDefinition(hit.footnote ?? "")): void {
  if (!cited || hit.sources.length === 0) openNote(app, hit);
  else void openTranscript(app, { sources: hit.sources, quote: cited.quote, line: cited.line });
}

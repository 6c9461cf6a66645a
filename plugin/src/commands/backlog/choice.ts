import type { App } from "obsidian";
import { extensionOf, folderOf, nameOf, stemOf } from "../../shell/paths";
import { count } from "../../shell/words";
import { pick } from "../../ui/dialogs";
import { Dialog } from "../../ui/dialogs/dialog";
import { isFiledAsTranscript } from "../sources";

/** Whisper saves one session in all of these at once. The earlier ones keep the times. */
const BEST_FIRST = ["vtt", "srt", "json", "tsv", "txt"];

export interface BacklogChoice {
  paths: string[];
  /** Each note stays the recap of its session. */
  asRecap: boolean;
  /** Each session gets a review, or only one with a question that has no default; `model` has a model read the rest. */
  way: "review" | "accept" | "model";
}

export function chooseFolder(app: App, candidates: string[]): Promise<string | undefined> {
  const folders = new Map<string, { files: number; likely: boolean }>();
  for (const path of candidates) {
    const { files = 0, likely = false } = folders.get(folderOf(path)) ?? {};
    folders.set(folderOf(path), {
      files: files + 1,
      likely: likely || isFiledAsTranscript(path) || extensionOf(path) !== "md",
    });
  }
  const options = [...folders]
    .sort(([, one], [, other]) => Number(other.likely) - Number(one.likely))
    .map(([value, { files }]) => ({ label: value || "The top of the vault", detail: count(files, "file"), value }));
  return pick(app, "Which folder holds the transcripts?", options);
}

export function chooseBacklog(
  app: App,
  paths: string[],
  hasModel: boolean,
  asRecap: boolean,
): Promise<BacklogChoice | undefined> {
  const dialog = new Dialog<BacklogChoice>(app, asRecap ? "Use these notes as recaps" : "Debrief a backlog");
  dialog.contentEl.createEl("p", {
    text: `${asRecap ? "The wiki follows each ticked note, which stays as you wrote it." : "Each ticked file is one session."} They are read in this order:`,
  });
  const list = dialog.contentEl.createDiv("debrief-dialog-list");
  const ticked = asRecap ? new Set(paths) : tickedAtFirst(paths);
  for (const path of paths) {
    const row = list.createEl("label");
    const box = row.createEl("input", { type: "checkbox", attr: { checked: ticked.has(path) ? "" : null } });
    box.addEventListener("change", () => (box.checked ? ticked.add(path) : ticked.delete(path)));
    row.appendText(nameOf(path));
  }
  dialog.contentEl.createEl("p", {
    cls: "debrief-muted",
    text: "Sessions that were debriefed before are skipped. Accepting all skips the review and writes what it would tick. It stops only for a question that it cannot guess, or a review that you left unfinished.",
  });
  const error = dialog.contentEl.createDiv({ cls: "mod-warning", attr: { role: "alert" } });

  const give = (way: BacklogChoice["way"]) => () => {
    if (ticked.size === 0) error.setText("Tick at least one file.");
    else dialog.give({ paths: paths.filter((path) => ticked.has(path)), way, asRecap });
  };
  const first = dialog.addButton("Review each", "mod-cta", give("review"));
  if (hasModel) dialog.addButton("Accept all, read by the model", "", give("model"));
  dialog.addButton("Accept all, without a model", "", give("accept"));
  dialog.addButton("Cancel", "", () => dialog.close());
  return dialog.ask(first);
}

/** One file for each name, and no notes where they lie beside transcripts of another type. */
function tickedAtFirst(paths: string[]): Set<string> {
  const onlyNotes = paths.every((path) => extensionOf(path) === "md");
  const likely = paths.filter((path) => onlyNotes || extensionOf(path) !== "md" || isFiledAsTranscript(path));
  const rank = (path: string) => [...BEST_FIRST, extensionOf(path)].indexOf(extensionOf(path));
  const worstFirst = likely.sort((one, other) => rank(other) - rank(one));
  return new Set(new Map(worstFirst.map((path) => [stemOf(path), path])).values());
}

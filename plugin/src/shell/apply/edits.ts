import type { Change } from "#core";
import { ProblemError } from "../../engine/engine";
import type { VaultFiles } from "../files";
import { parentsOf } from "../paths";

/** One file's whole text before and after a write; null where there is no file. */
export interface Edit {
  path: string;
  before: string | null;
  after: string | null;
  /** The file is there before the write, and moves to `path`. */
  from?: string;
}

/** A note that takes another's place is that file, moved. */
export function editsOf(changes: Change[]): Edit[] {
  const edits = changes.map(({ path, before, after, from }): Edit => {
    const source = changes.find((other) => other.path === from);
    const edit = { path, before: before ?? null, after: after ?? null };
    return source ? { ...edit, before: source.before, from: source.path } : edit;
  });
  const moved = new Set(edits.map((edit) => edit.from));
  return movesLast(edits.filter(({ path, before, after, from }) => from ?? (before !== after && !moved.has(path))));
}

/** Obsidian rewrites the links to a file that it moves, so the edits of those links must be done by then. */
function movesLast(edits: Edit[]): Edit[] {
  return [...edits.filter((edit) => !edit.from), ...edits.filter((edit) => edit.from)];
}

/** Where an edit's file is now. */
export async function placeOf(files: VaultFiles, { path, from }: Edit): Promise<string> {
  return from && !(await files.read(path)) && (await files.read(from)) ? from : path;
}

/** Stands for a file whose bytes no string can give back, so that it equals no edit's text. */
export const NOT_UTF8 = Symbol("not UTF-8");

const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export async function currentText(files: VaultFiles, path: string): Promise<string | null | typeof NOT_UTF8> {
  const bytes = await files.read(path);
  try {
    return bytes && strictDecoder.decode(bytes);
  } catch {
    return NOT_UTF8;
  }
}

/** The edits that take these back, the last one first. */
export function reversed(edits: Edit[]): Edit[] {
  const back = ({ path, before, after, from }: Edit): Edit =>
    from ? { path: from, from: path, before: after, after: before } : { path, before: after, after: before };
  return movesLast(edits.map(back).reverse());
}

/** Whether a path stays in the vault and out of its hidden folders, on every platform. */
export function isVisiblePath(path: string): boolean {
  const hasControl = [...path].some((character) => character < " ");
  const isVisibleName = (name: string) => name.trim() !== "" && !name.startsWith(".");
  return !hasControl && !/\\|^[a-z]:/i.test(path) && path.split("/").every(isVisibleName);
}

/** Refuses edits that leave the vault, enter a hidden folder, or would be one file on macOS and Windows. */
export function checkPaths(edits: Edit[]): void {
  const seen = new Map<string, Edit>();
  for (const edit of edits) {
    if (!isVisiblePath(edit.path) || !isVisiblePath(edit.from ?? edit.path)) {
      throw ProblemError.badInput(`"${edit.path}" is outside the vault or hidden. Nothing was written.`);
    }
    const twin = seen.get(foldedName(edit.path));
    // Notes that already stand side by side are two files, whatever their names.
    if (twin && (twin.path === edit.path || twin.before === null || edit.before === null)) {
      throw ProblemError.badInput(`"${twin.path}" and "${edit.path}" name the same note. Nothing was written.`);
    }
    seen.set(foldedName(edit.path), edit);
  }
}

/** Equal for names that a case-insensitive file system takes for the same. */
export function foldedName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** The folders that these edits will have to make, the deepest first. */
export async function missingFolders(files: VaultFiles, edits: Edit[]): Promise<string[]> {
  const parents = new Set(edits.filter((edit) => edit.before === null).flatMap(({ path }) => parentsOf(path)));
  const missing: string[] = [];
  for (const folder of parents) if (!(await files.isFolder(folder))) missing.push(folder);
  return missing.sort((a, b) => b.length - a.length);
}

// Finding and reading the files that a workflow starts from.

import type { SourceFile } from "#core";
import { messageOf, ProblemError } from "../engine/engine";
import type { Services } from "../services";
import { narrowed } from "../shell/conversations";
import { extensionOf, folderOf, nameOf } from "../shell/paths";
import { MAX_SOURCE_BYTES, naturalOrder, tooLarge } from "../shell/sources";
import { isRecording } from "../shell/speech/recordings";
import { askForFiles, pick, type Option } from "../ui/dialogs";

/** Only what is offered depends on these: a format is told by its content. */
const TRANSCRIPT_TYPES = new Set(["txt", "vtt", "srt", "sbv", "json", "jsonl", "csv", "tsv", "docx", "html", "log"]);

const OUTSIDE = Symbol("outside the vault");

/** A path in the vault, or a file from elsewhere on the device. */
export type Source = string | File;

export function labelOf(source: Source): string {
  return typeof source === "string" ? source : source.name;
}

export function mayBeTranscript(path: string): boolean {
  return extensionOf(path) === "md" || TRANSCRIPT_TYPES.has(extensionOf(path));
}

/** The stem is the same in every language that the plugin writes, but for a letter or two. */
export function isFiledAsTranscript(path: string): boolean {
  return /tran?s[ck]r[iy]/i.test(path);
}

/** Every file in the vault that may be a transcript, those that Obsidian hides included. */
export async function listCandidates({ workspace }: Services): Promise<string[]> {
  const paths = (await workspace.files.list()).map((file) => file.path);
  return paths.filter(mayBeTranscript);
}

/** Asks for one file of the vault, the likeliest first, or for any number from outside it. */
export async function chooseSources(
  services: Services,
  prompt: string,
  { recordings = false } = {},
): Promise<Source[] | undefined> {
  const { app } = services;
  const open = app.workspace.getActiveFile()?.path;
  const all = (await services.workspace.files.list()).map((file) => file.path);
  const paths = all.filter((path) => mayBeTranscript(path) || (recordings && isRecording(path)));
  const isLikely = (path: string) => isFiledAsTranscript(path) || extensionOf(path) !== "md";
  const option = (path: string) => ({ label: nameOf(path), detail: folderOf(path), value: path });
  const options: Option<string | typeof OUTSIDE>[] = [
    { label: "Choose files from outside the vault…", detail: "Several files are read as one session", value: OUTSIDE },
    // The latest session's number or date sorts last. The other notes may be too many to sort without a pause.
    ...paths.filter(isLikely).sort(naturalOrder).reverse().map(option),
    ...paths.filter((path) => !isLikely(path) && path === open).map(option),
    ...paths.filter((path) => !isLikely(path) && path !== open).map(option),
  ];

  const choice = await pick(app, prompt, options);
  if (choice !== OUTSIDE) return choice === undefined ? undefined : [choice];
  const hint =
    "Several files are read as one session: its parts, or a track for each speaker. The originals are not changed.";
  return askForFiles(app, "Files from outside the vault", hint);
}

/** Reads them in natural order, so that `part 2` comes before `part 10`. */
export async function readSources(services: Services, sources: Source[]): Promise<SourceFile[]> {
  const read: SourceFile[] = [];
  for (const source of [...sources].sort((one, other) => naturalOrder(labelOf(one), labelOf(other)))) {
    const bytes = await readBytes(services, source).catch((error: unknown) => {
      if (error instanceof ProblemError) throw error;
      throw ProblemError.badInput(`Could not read ${labelOf(source)}: ${messageOf(error)}`);
    });
    read.push({ name: nameOf(labelOf(source)), path: typeof source === "string" ? source : null, bytes });
  }
  return read;
}

/** As {@link readSources}, asking which conversation is meant in an account's export. Undefined on a cancel. */
export async function readConversations(services: Services, sources: Source[]): Promise<SourceFile[] | undefined> {
  const { app, workspace } = services;
  const chosen: SourceFile[] = [];
  for (const source of await readSources(services, sources)) {
    let found = await narrowed(workspace.engine, source);
    while (Array.isArray(found)) {
      const latestFirst = found.sort((one, other) => (other.date ?? "").localeCompare(one.date ?? ""));
      const options = latestFirst.map(({ number, title, date }) => ({
        label: title,
        detail: date ?? "",
        value: number,
      }));
      const number = await pick(app, `Which conversation in ${source.name}?`, options);
      if (number === undefined) return undefined;
      found = await narrowed(workspace.engine, source, String(number));
    }
    chosen.push(found);
  }
  return chosen;
}

/** The size is checked first: a recording picked by mistake would not fit in a phone's memory. */
async function readBytes({ app, workspace }: Services, source: Source): Promise<Uint8Array> {
  if (typeof source !== "string") {
    if (source.size > MAX_SOURCE_BYTES) throw tooLarge(source.name);
    return new Uint8Array(await source.arrayBuffer());
  }
  if (((await app.vault.adapter.stat(source))?.size ?? 0) > MAX_SOURCE_BYTES) throw tooLarge(source);
  const bytes = await workspace.files.read(source);
  if (!bytes) throw ProblemError.badInput(`${source} is no longer in the vault.`);
  return bytes;
}

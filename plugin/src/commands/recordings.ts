// The step from a recording to the transcript that is then debriefed.

import type { Transcribed } from "#core";
import { ProblemError } from "../engine/engine";
import type { Services } from "../services";
import { folderOf, nameOf } from "../shell/paths";
import { naturalOrder } from "../shell/sources";
import { isRecording, type Recording } from "../shell/speech/recordings";
import { saveTranscript, transcribe } from "../shell/speech/transcribe";
import { ask, askForFiles } from "../ui/dialogs";
import { withRequests } from "../ui/model/with-model";
import { speechAccess } from "../ui/speech/access";
import { keepAtHand } from "../ui/transcript/playback";
import { chooseCampaign } from "./campaign";
import { offerRecovery } from "./recover";
import { labelOf, type Source } from "./sources";

/** Obsidian can read a vault's file only whole. One from the system's chooser is read a slice at a time. */
const MOST_BYTES_READ_WHOLE = 300_000_000;

export function areRecordings(sources: Source[]): boolean {
  return sources.some((source) => isRecording(labelOf(source)));
}

/** Transcribes the files as one session. Resolves to the saved note's path, or to undefined on a cancel. */
export async function transcribeSources(services: Services, sources: Source[]): Promise<string | undefined> {
  const { app, workspace, applier } = services;
  const near = sources.find((source) => typeof source === "string") ?? app.workspace.getActiveFile()?.path ?? null;
  const campaign = await chooseCampaign(services, near);
  // Hours of transcribing must not end at a vault that cannot be written to.
  if (campaign === undefined || !(await offerRecovery(services))) return undefined;
  const access = await speechAccess(services);
  const recordings = access && (await open(services, sources));
  if (!access || !recordings) return undefined;

  const result = await withRequests(services, "Transcribing", (watch) =>
    transcribe(workspace, campaign, recordings, { ...access, ...watch }),
  );
  if (!result) return undefined;
  await saveTranscript(result, applier, workspace.files.store);
  return (await goesOnDespiteWarnings(services, result)) ? result.path : undefined;
}

/** In natural order. Craig's `info.txt` and the like, which come along with tracks, are left aside. */
async function open({ app }: Services, sources: Source[]): Promise<Recording[] | undefined> {
  const mayBeTranscript = (source: Source) => /\.(md|vtt|srt|docx)$/i.test(labelOf(source));
  const stray = sources.find(mayBeTranscript);
  if (stray)
    throw ProblemError.badInput(`${labelOf(stray)} is not a recording. Choose recordings or transcripts, not both.`);

  const chosen = sources.filter((source) => isRecording(labelOf(source)));
  const recordings: Recording[] = [];
  let picked: File[] = [];
  let room = MOST_BYTES_READ_WHOLE;
  for (const source of chosen.sort((one, other) => naturalOrder(labelOf(one), labelOf(other)))) {
    if (typeof source !== "string") {
      keepAtHand(source);
      recordings.push({ name: source.name, path: null, folder: "", content: source });
      continue;
    }
    const file = app.vault.getFileByPath(source);
    if (!file) throw ProblemError.badInput(`${source} is no longer in the vault.`);
    const twin = () => picked.find(({ name, size }) => name.normalize() === file.name && size === file.stat.size);
    room -= file.stat.size;
    while (room < 0 && !twin()) {
      const hint =
        "It is too large to load from the vault. Choose the same file here, and it is read a little at a time.";
      const files = await askForFiles(app, `Where is ${file.name}?`, hint);
      if (!files) return undefined;
      picked = files;
    }
    const content = twin() ?? new Blob([await app.vault.readBinary(file)]);
    recordings.push({ name: nameOf(source), path: source, folder: folderOf(source), content });
  }
  return recordings;
}

async function goesOnDespiteWarnings({ app }: Services, { path, warnings, gaps }: Transcribed): Promise<boolean> {
  if (warnings.length === 0) return true;
  const agreed = await ask(app, {
    title: gaps > 0 ? "The transcript has gaps" : "About the recording",
    text: `The transcript is saved as ${path}.`,
    list: warnings,
    note: gaps > 0 ? "To fill the gaps, close this and debrief the recording again. Only they are sent." : undefined,
    options: [{ label: "Debrief it", answer: true }],
    dismiss: "Close",
  });
  return agreed ?? false;
}

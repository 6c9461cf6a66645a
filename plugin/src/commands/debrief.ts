import { FileView, MarkdownView } from "obsidian";
import type { SourceFile, StartDebrief } from "#core";
import type { Services } from "../services";
import { Backlog } from "../shell/backlog";
import { today } from "../shell/clock";
import { isDebriefed, rehearseDebrief, startDebrief } from "../shell/debrief";
import type { Job } from "../shell/job";
import { isSound } from "../shell/speech/recordings";
import type { Pasted } from "../ui";
import { chooseModelOnce } from "../ui/model";
import { TranscriptView } from "../ui/transcript/view";
import { chooseCampaign } from "./campaign";
import { areRecordings, transcribeSources } from "./recordings";
import { inBackground, reviewJob, withEngine } from "./run";
import { chooseSources, isFiledAsTranscript, readSources, type Source } from "./sources";

/** The ribbon's job: the open transcript or recording, else a picker. */
export async function debriefOpenOrChosen(services: Services): Promise<void> {
  const open = await openTranscript(services);
  if (open) await (open.length > 0 ? debriefSources(services, open) : debriefChosen(services));
}

export async function debriefChosen(services: Services): Promise<void> {
  inBackground(() => rehearseDebrief(services.workspace, services.app.workspace.getActiveFile()?.path ?? null));
  const sources = await chooseSources(services, "Which transcript or recording?", { recordings: true });
  if (sources) await debriefSources(services, sources);
}

/** Debriefs the files as one session. */
export async function debriefSources(services: Services, sources: Source[]): Promise<void> {
  if (!areRecordings(sources)) return void (await debrief(services, await readSources(services, sources)));
  const saved = await transcribeSources(services, sources);
  if (saved) await debrief(services, await readSources(services, [saved]));
}

/** The note stays the recap, and the wiki follows it. */
export async function useAsRecap(services: Services, path: string): Promise<void> {
  await debrief(services, await readSources(services, [path]), { asRecap: true });
}

interface DebriefOptions {
  pasted?: Pasted;
  /** A path in the campaign. */
  near?: string | null;
  asRecap?: boolean;
}

/** Reviews each session in the sources in turn. Resolves to whether the user got as far as a review. */
export async function debrief(
  services: Services,
  sources: SourceFile[],
  options: DebriefOptions = {},
): Promise<boolean> {
  const { pasted, asRecap, near = sources[0]?.path ?? services.app.workspace.getActiveFile()?.path ?? null } = options;
  const campaign = await chooseCampaign(services, near, sources);
  if (campaign === undefined || !(await chooseModelOnce(services))) return false;

  for (const backlog = new Backlog([sources]); backlog.current;) {
    const start = () => startSession(services, { campaign, sources, part: backlog.part, asRecap });
    const outcome = await reviewJob(services, "Reading the transcript", start, { pasted, modelFirst: true });
    if (!outcome) return backlog.part !== undefined;
    // A part that was debriefed earlier has nothing to accept, and must not stand in the way of the next.
    backlog.advance(outcome.applied || isDebriefed(outcome.review) ? outcome.review : undefined);
  }
  return true;
}

export function startSession(services: Services, request: Omit<StartDebrief, "today" | "maxEvents">): Promise<Job> {
  return startDebrief(services.workspace, { ...request, today: today(), maxEvents: services.settings.maxEvents });
}

/** The files of the transcript in the active tab: none when it shows something else, undefined on a cancel. */
async function openTranscript(services: Services): Promise<string[] | undefined> {
  const { workspace } = services.app;
  const shown = workspace.getActiveViewOfType(TranscriptView)?.getState().sources;
  if (Array.isArray(shown)) return shown.filter((path) => typeof path === "string");

  const open = workspace.getActiveViewOfType(FileView)?.file?.path;
  if (open !== undefined && isSound(open)) return [open];
  const path = workspace.getActiveViewOfType(MarkdownView)?.file?.path;
  if (path === undefined) return [];
  if (isFiledAsTranscript(path)) return [path];
  return withEngine(services, "Reading the note", async () => {
    const sources = await readSources(services, [path]);
    return (await services.workspace.engine.call("isConversation", { sources })) ? [path] : [];
  });
}

import type { SourceFile } from "#core";
import type { Services } from "../services";
import { startSummary } from "../shell/summary";
import type { Pasted } from "../ui";
import { reviewOptions } from "./debrief";
import { askText, keepUnsent } from "./dialogs";
import { askForPaste } from "./paste";
import { reviewJob, today } from "./run";
import { chooseSources, readSources } from "./sources";

const PASTE_TITLE = "Summarise pasted work";

export async function summariseChosen(services: Services): Promise<void> {
  const sources = await chooseSources(services, "Which conversation?");
  if (sources) await summarise(services, await readSources(services, sources));
}

export async function summarisePasted(services: Services): Promise<void> {
  const question = { title: PASTE_TITLE, label: "Paste the conversation, or your notes on it.", submit: "Continue" };
  const pasted = await askForPaste(services, "summary", question);
  if (!pasted) return;
  let reviewed = false;
  try {
    reviewed = await summarise(
      services,
      [{ name: "Pasted text", path: null, bytes: new TextEncoder().encode(pasted.text) }],
      pasted,
    );
  } finally {
    if (!reviewed && !pasted.draft) keepUnsent(PASTE_TITLE, pasted.text);
  }
}

/** Resolves to whether the user got as far as the review, where the ticket is given. */
async function summarise(services: Services, sources: SourceFile[], pasted?: Pasted): Promise<boolean> {
  const project = await askText(services.app, {
    title: "Work summary",
    label: "Which project is this for?",
    submit: "Continue",
  });
  if (project === undefined) return false;
  const start = () =>
    startSummary(services.workspace, { sources, pasted: pasted !== undefined, project, today: today() });
  return (
    (await reviewJob(services, "Reading the conversation", start, (job) =>
      reviewOptions(services, job, { pasted }),
    )) !== undefined
  );
}

import type { SourceFile } from "#core";
import type { Services } from "../services";
import { today } from "../shell/clock";
import { startSummary } from "../shell/summary";
import type { Pasted } from "../ui";
import { askText } from "../ui/dialogs";
import { reviewPaste } from "./paste";
import { reviewJob } from "./run";
import { chooseSources, readConversations } from "./sources";

export async function summariseChosen(services: Services): Promise<void> {
  const sources = await chooseSources(services, "Which conversation?");
  const read = sources && (await readConversations(services, sources));
  if (read) await summarise(services, read);
}

export function summarisePasted(services: Services): Promise<void> {
  const label = "Paste the conversation, or your notes on it.";
  const question = { title: "Summarise pasted work", label, submit: "Continue" };
  return reviewPaste(services, "summary", question, (source, pasted) => summarise(services, [source], pasted));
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
  return (await reviewJob(services, "Reading the conversation", start, { pasted, offersModel: true })) !== undefined;
}

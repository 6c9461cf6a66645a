import { Notice } from "obsidian";
import type { SourceFile } from "#core";
import { messageOf, ProblemError } from "../engine/engine";
import type { Services } from "../services";
import { today } from "../shell/clock";
import { startRecall } from "../shell/recall";
import { Searcher } from "../shell/search";
import type { Pasted } from "../ui";
import { withModel } from "../ui/model";
import { SearchModal } from "../ui/search/modal";
import { chooseCampaign } from "./campaign";
import { reviewPaste } from "./paste";
import { reviewJob, withEngine } from "./run";
import { chooseSources, readConversations, type Source } from "./sources";

/** The server and model that may be sent queries without another question, until Obsidian closes. */
let agreedServer = "";

export async function recallChosen(services: Services): Promise<void> {
  const sources = await chooseSources(services, "Which transcript or chat log?");
  if (sources) await recallSources(services, sources);
}

export async function recallSources(services: Services, sources: Source[]): Promise<void> {
  const read = await readConversations(services, sources);
  if (read) await recall(services, read);
}

export function recallPasted(services: Services): Promise<void> {
  const question = { title: "Add pasted text to recall", label: "Paste a transcript or a chat.", submit: "Continue" };
  return reviewPaste(services, "recall", question, (source, pasted) => recall(services, [source], pasted));
}

/** Resolves to whether the user got as far as a review. */
async function recall(services: Services, sources: SourceFile[], pasted?: Pasted): Promise<boolean> {
  const near = sources[0]?.path ?? services.app.workspace.getActiveFile()?.path ?? null;
  const review = (choice: string | null) =>
    reviewJob(
      services,
      "Reading the transcript",
      () => startRecall(services.workspace, { sources, campaign: { near, choice } }),
      { pasted, offersModel: true },
    );
  try {
    return (await review(null)) !== undefined;
  } catch (error) {
    // Only a game needs a campaign, and only the core can tell a game from a chat.
    if (!(error instanceof ProblemError && error.problem.code === "several-campaigns")) throw error;
    const root = await chooseCampaign(services, near);
    return root !== undefined && (await review(root || ".")) !== undefined;
  }
}

export async function searchRecall(services: Services): Promise<void> {
  const searcher = new Searcher(services.workspace);
  const passages = await withEngine(services, "Reading your notes", ({ report }) =>
    searcher.refresh(today(), "transcript", report),
  );
  if (passages === undefined) return;
  if (passages > 0) {
    await addEmbeddings(services, searcher).catch((error: unknown) => {
      new Notice(`Searching by words alone. ${messageOf(error)}`);
    });
  }
  new SearchModal(services.app, searcher, { passages, today: today() }).open();
}

async function addEmbeddings(services: Services, searcher: Searcher): Promise<void> {
  const { provider, servers } = services.settings.model;
  if (provider === "none" || !servers[provider].embeddingModel) return;
  const { baseUrl, embeddingModel: model } = servers[provider];
  const server = JSON.stringify([provider, baseUrl, model]);
  await withModel(services, "Preparing the search", (access) =>
    searcher.addEmbeddings({ ...access, config: { ...access.config, model } }, server === agreedServer),
  );
  agreedServer = searcher.usesEmbeddings ? server : "";
}

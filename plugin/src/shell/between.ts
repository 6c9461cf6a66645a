import type { SourceFile, WikiContents, WikiRequest } from "#core";
import { Job } from "./job";
import { MAX_SOURCE_BYTES } from "./sources";
import type { Workspace } from "./workspace";

const WHOLE_VAULT = "";

export async function listWiki(workspace: Workspace, campaign: string): Promise<WikiContents> {
  await workspace.load(campaign);
  return workspace.engine.call("listWiki", { campaign });
}

export async function startWikiTask(workspace: Workspace, request: WikiRequest): Promise<Job> {
  // A link to a note that moves can be anywhere.
  const reads = ["merge", "rename"].includes(request.task.kind) ? WHOLE_VAULT : request.campaign;
  await workspace.load(reads);

  const transcripts: SourceFile[] = [];
  for (const path of (await workspace.engine.call("listTranscripts", request)).paths) {
    const bytes = await workspace.files.read(path);
    if (bytes && bytes.length <= MAX_SOURCE_BYTES) transcripts.push({ name: path, path, bytes });
  }
  return new Job(workspace, await workspace.engine.call("startWikiTask", { request, transcripts }), [reads]);
}

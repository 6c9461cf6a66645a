import type { StartRecall } from "#core";
import { Job } from "./job";
import type { Workspace } from "./workspace";

/** Loads the whole vault, since the user may have moved an earlier note of this transcript anywhere. */
export async function startRecall(workspace: Workspace, request: StartRecall): Promise<Job> {
  await workspace.load("");
  return new Job(workspace, await workspace.engine.call("startRecall", request), [""]);
}

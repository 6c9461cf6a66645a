import type { StartSummary } from "#core";
import { Job } from "./job";
import type { Workspace } from "./workspace";

/** Either spelling of the folder may exist. */
const READS = ["sessions", "Sessions"];

export async function startSummary(workspace: Workspace, request: StartSummary): Promise<Job> {
  await workspace.load(...READS);
  return new Job(workspace, await workspace.engine.call("startSummary", request), READS);
}

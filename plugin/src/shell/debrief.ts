import type { StartDebrief } from "#core";
import { Job } from "./job";
import type { Workspace } from "./workspace";

export async function startDebrief(workspace: Workspace, request: StartDebrief): Promise<Job> {
  await workspace.load(request.campaign);
  return new Job(workspace, await workspace.engine.call("startDebrief", request), [request.campaign]);
}

import type { StartSetup } from "#core";
import { Job } from "./job";
import type { Workspace } from "./workspace";

export async function startSetup(workspace: Workspace, request: StartSetup): Promise<Job> {
  await workspace.load(request.root);
  return new Job(workspace, await workspace.engine.call("startSetup", request), [request.root]);
}

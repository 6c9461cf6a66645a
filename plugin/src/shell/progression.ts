import type { FindRoster, StartProgression } from "#core";
import { Job } from "./job";
import type { Workspace } from "./workspace";

/** The folder of the campaign, in either layout, with its notes loaded. */
export async function findRoster(workspace: Workspace, request: FindRoster): Promise<string> {
  await workspace.load();
  const { root } = await workspace.engine.call("findRoster", request);
  await workspace.load(root);
  return root;
}

export async function startProgression(workspace: Workspace, request: StartProgression): Promise<Job> {
  await workspace.load(request.campaign);
  return new Job(workspace, await workspace.engine.call("startProgression", request), [request.campaign]);
}

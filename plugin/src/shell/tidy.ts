import type { StartLink, StartProperties } from "#core";
import { Job } from "./job";
import type { Workspace } from "./workspace";

export async function startLink(workspace: Workspace, request: StartLink): Promise<Job> {
  const reads = [request.campaign, request.path];
  await workspace.load(...reads);
  return new Job(workspace, await workspace.engine.call("startLink", request), reads);
}

export async function startProperties(workspace: Workspace, request: StartProperties): Promise<Job> {
  await workspace.load(request.path);
  return new Job(workspace, await workspace.engine.call("startProperties", request), [request.path]);
}

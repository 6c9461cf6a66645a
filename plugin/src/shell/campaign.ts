import type { Workspace } from "./workspace";

/**
 * The folder of the campaign that the user named, else of the nearest above the file at `near`, else of the only one.
 * Rejects with a `no-campaign` or `several-campaigns` problem.
 */
export async function findCampaign(workspace: Workspace, near: string | null, choice?: string | null): Promise<string> {
  await workspace.load();
  return (await workspace.engine.call("findCampaign", { near, choice: choice ?? null })).root;
}

import type { Review, StartDebrief } from "#core";
import { ProblemError } from "../engine/engine";
import { findCampaign } from "./campaign";
import { today } from "./clock";
import { Job } from "./job";
import type { Workspace } from "./workspace";

const REHEARSAL = 'GM: You reach Alder Mill. Mira Dunn says, "Find my son."\nJon: I take the key.\n';

export async function startDebrief(workspace: Workspace, request: StartDebrief): Promise<Job> {
  await workspace.load(request.campaign);
  return new Job(workspace, await workspace.engine.call("startDebrief", request), [request.campaign]);
}

/** The notes in a folder that the game master wrote as recaps, in the order of play. */
export async function listOwnRecaps(workspace: Workspace, campaign: string, folder: string): Promise<string[]> {
  await workspace.load(campaign);
  const paths = await workspace.engine.call("listOwnRecaps", { campaign, folder });
  if (paths.length > 0) return paths;
  throw ProblemError.badInput(`${folder || "The vault"} holds no recap of this campaign that you wrote yourself.`);
}

/** Debriefs two made-up lines and drops the plan, which indexes the campaign's notes and compiles the core. */
export async function rehearseDebrief(workspace: Workspace, near: string | null): Promise<void> {
  const sources = [{ name: "rehearsal.txt", path: null, bytes: new TextEncoder().encode(REHEARSAL) }];
  const job = await startDebrief(workspace, { campaign: await findCampaign(workspace, near), sources, today: today() });
  await job.review({}).finally(() => job.close());
}

/** It has a recap already, and the user has not asked to redo it. */
export function isDebriefed({ questions }: Review): boolean {
  return questions.some(({ id, answer }) => id === "redo" && answer === "skip");
}

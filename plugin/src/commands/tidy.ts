import { Notice, type TFile } from "obsidian";
import type { Services } from "../services";
import type { Job } from "../shell/job";
import { startLink, startProperties } from "../shell/tidy";
import { openReview } from "../ui";
import { chooseCampaign } from "./campaign";
import { closing, startJob } from "./run";

export async function linkNote(services: Services, { path }: TFile): Promise<void> {
  const campaign = await chooseCampaign(services, path);
  if (campaign === undefined) return;
  const start = () => startLink(services.workspace, { campaign, path });
  await tidy(services, "Looking for names", start, `${path} has no names left to link.`);
}

export function convertProperties(services: Services, { path }: TFile): Promise<void> {
  const start = () => startProperties(services.workspace, { path });
  return tidy(services, "Reading the properties", start, `The properties of ${path} need no change.`);
}

/** A review with nothing in it would only be in the way. */
async function tidy(services: Services, title: string, start: () => Promise<Job>, nothing: string): Promise<void> {
  const started = await startJob(services, title, start);
  if (!started) return;
  const { job, review } = started;
  await closing(job, async () => {
    if (review.plan.changes.length > 0) await openReview(services, job);
    else new Notice(review.warnings.join("\n") || nothing, 10_000);
  });
}

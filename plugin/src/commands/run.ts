// Takes a job from its start, behind a dialog that can cancel it, through its review.

import type { Review } from "#core";
import type { Services } from "../services";
import type { Job } from "../shell/job";
import { openReview, withProgress, type Progress, type ReviewOptions, type ReviewOutcome } from "../ui";
import { modelAction } from "../ui/model";
import { offerRecovery } from "./recover";

/** Cancelled or background work may still be sending the engine notes, so it must wind down before more starts. */
let unfinishedWork: Promise<unknown> = Promise.resolve();

/** For work that only saves time later. It shows nothing: the command that follows meets the same fault, and reports it. */
export function inBackground(work: () => Promise<void>): void {
  unfinishedWork = unfinishedWork.then(work).catch(() => undefined);
}

/** Resolves to undefined when the user cancels. That restarts the engine, and so ends every job in it. */
export function withEngine<T>(
  services: Services,
  title: string,
  work: (progress: Progress) => Promise<T>,
): Promise<T | undefined> {
  const { app, workspace } = services;
  return withProgress(app, title, (progress) => {
    const result = unfinishedWork.then(() => {
      progress.signal.throwIfAborted();
      return work(progress);
    });
    progress.signal.addEventListener("abort", () => {
      unfinishedWork = result.catch(() => undefined);
      workspace.engine.restart();
    });
    return result;
  });
}

export interface JobOptions extends Omit<ReviewOptions, "actions" | "before"> {
  /** The review gets the button that has a model read the source. */
  offersModel?: boolean;
  /** When the user has chosen a model, it reads the source ahead of the review. */
  modelFirst?: boolean;
}

/** Starts a job and takes it through its review, apply and report. Undefined when it is cancelled before the review. */
export async function reviewJob(
  services: Services,
  title: string,
  start: (progress: Progress) => Promise<Job>,
  options?: JobOptions,
): Promise<ReviewOutcome | undefined> {
  const started = await startJob(services, title, start);
  return started && reviewAndClose(services, started.job, options);
}

export function reviewAndClose(
  services: Services,
  job: Job,
  { offersModel, modelFirst, ...options }: JobOptions = {},
): Promise<ReviewOutcome> {
  const actions = offersModel || modelFirst ? [modelAction(services, job)] : [];
  const before = modelFirst && services.settings.model.provider !== "none" ? actions[0] : undefined;
  return closing(job, () => openReview(services, job, { ...options, actions, before }));
}

/** First settles any interrupted write, since the job could not be applied otherwise. */
export async function startJob(
  services: Services,
  title: string,
  start: (progress: Progress) => Promise<Job>,
): Promise<Started | undefined> {
  if (!(await offerRecovery(services))) return undefined;
  return withEngine(services, title, async (progress) => firstReview(await start(progress)));
}

export interface Started {
  job: Job;
  /** With every default. */
  review: Review;
}

/** A job may put its work off until it is first reviewed, so do this where the user can cancel. */
export async function firstReview(job: Job): Promise<Started> {
  try {
    return { job, review: await job.review({}) };
  } catch (error) {
    await job.close().catch(() => undefined);
    throw error;
  }
}

/** Closes the job after `use`. */
export async function closing<T>(job: Job, use: () => Promise<T>): Promise<T> {
  try {
    return await use();
  } finally {
    await job.close().catch(() => undefined);
  }
}

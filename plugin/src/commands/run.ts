// What every command needs: errors shown, the engine behind a cancellable dialog, and a job taken through its review.

import type { App } from "obsidian";
import type { Review } from "#core";
import { messageOf, ProblemError } from "../engine/engine";
import { ObsidianFiles } from "../host/obsidian-files";
import type { Services } from "../services";
import { localTime } from "../shell/clock";
import type { Job } from "../shell/job";
import { openReview, withProgress, type Progress, type ReviewOptions, type ReviewOutcome } from "../ui";
import { ask } from "./dialogs";
import { offerRecovery } from "./recover";

const running = new Set<string>();

/** Cancelled work may still be sending the engine notes, so it must wind down before more starts. */
let cancelledWork: Promise<unknown> = Promise.resolve();

/** Starts what the user asked for, unless that very thing is under way, and shows its error if it has one. */
export function attempt(services: Services, id: string, work: () => Promise<unknown>): void {
  if (running.has(id)) return;
  running.add(id);
  const { files } = services.workspace;
  if (files instanceof ObsidianFiles) files.hidden.forget();
  Promise.resolve()
    .then(work)
    .finally(() => running.delete(id))
    .catch((error: unknown) => showProblem(services.app, error));
}

/** A dialog rather than a notice: it stays until it is read, and its text can be copied. */
export async function showProblem(app: App, error: unknown): Promise<void> {
  const expected = error instanceof ProblemError && error.problem.code !== "internal";
  if (!expected) console.error("Session Debrief:", error);
  const title = expected ? "Could not go on" : "Something went wrong";
  await ask(app, { title, text: messageOf(error), options: [], dismiss: "Close" });
}

/** Resolves to undefined when the user cancels. That restarts the engine, and so ends every job in it. */
export function withEngine<T>(
  services: Services,
  title: string,
  work: (progress: Progress) => Promise<T>,
): Promise<T | undefined> {
  const { app, workspace } = services;
  return withProgress(app, title, (progress) => {
    const result = cancelledWork.then(() => {
      progress.signal.throwIfAborted();
      return work(progress);
    });
    progress.signal.addEventListener("abort", () => {
      cancelledWork = result.catch(() => undefined);
      workspace.engine.restart();
    });
    return result;
  });
}

/** Starts a job and takes it through its review, apply and report. Undefined when it is cancelled before the review. */
export async function reviewJob(
  services: Services,
  title: string,
  start: (progress: Progress) => Promise<Job>,
  options?: (job: Job) => ReviewOptions,
): Promise<ReviewOutcome | undefined> {
  const started = await startJob(services, title, start);
  return started && closing(started.job, () => openReview(services, started.job, options?.(started.job)));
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

/** The local date, as `2025-01-31`. */
export function today(): string {
  return localTime().slice(0, 10);
}

// Finds the campaign in play and appends to its log, with no review in between.

import { Notice } from "obsidian";
import type { IronswornOutcome, IronswornStep, Report, SheetChange } from "#core";
import { ProblemError } from "../../engine/engine";
import type { Services } from "../../services";
import { applyReplanning } from "../../shell/apply/replan";
import { IronswornGame } from "../../shell/ironsworn";
import { pick } from "../../ui/dialogs";
import { offerRecovery } from "../recover";
import { closing } from "../run";
import { showStatus } from "./status-bar";

/** In play, the campaign last played; otherwise the only one. Else it asks. Undefined on a cancel. */
export async function chooseGame(
  services: Services,
  { inPlay }: { inPlay: boolean },
): Promise<IronswornGame | undefined> {
  const { game, campaign } = services.settings.ironsworn;
  const find = (name: string | null) =>
    IronswornGame.find(services.workspace, { game, campaign: name, isNew: false, inPlay });
  try {
    return await find((inPlay && campaign) || null);
  } catch (error) {
    if (!(error instanceof ProblemError && error.problem.code === "several-campaigns")) throw error;
    const options = error.problem.choices.map((value) => ({ label: value, value }));
    const choice = await pick(services.app, "Which campaign?", options);
    return choice === undefined ? undefined : find(choice);
  }
}

export interface Logged {
  outcome: IronswornOutcome;
  report: Report;
}

export async function log(services: Services, game: IronswornGame, step: IronswornStep): Promise<Logged> {
  await requireRecovery(services);
  const job = await game.start(step);
  const plan = async () => ({ review: await job.review({}), outcome: await job.data<IronswornOutcome>({}) });
  const { review, outcome } = await closing(job, () =>
    applyReplanning(job, services.applier, plan, { undoable: false }),
  );
  for (const warning of review.warnings) new Notice(warning, 10_000);
  await remember(services, game);
  return { outcome, report: review.plan.report };
}

/** For a change that a dialog has just been filled in for, and that needs no review. */
export async function changeSheet(services: Services, game: IronswornGame, change: SheetChange): Promise<Report> {
  await requireRecovery(services);
  const job = await game.startSheetUpdate(change);
  const plan = async () => ({ review: await job.review({}) });
  const { review } = await closing(job, () => applyReplanning(job, services.applier, plan));
  return review.plan.report;
}

async function requireRecovery(services: Services): Promise<void> {
  if (!(await offerRecovery(services)))
    throw ProblemError.badInput("Nothing was written, as an earlier write is unfinished.");
}

async function remember(services: Services, game: IronswornGame): Promise<void> {
  const status = await game.status();
  showStatus(services, status);
  if (services.settings.ironsworn.campaign === status.campaign) return;
  services.settings.ironsworn.campaign = status.campaign;
  await services.saveSettings();
}

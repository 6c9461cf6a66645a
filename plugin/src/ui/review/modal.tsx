import { Component, Modal, Notice } from "obsidian";
import { render } from "preact";
import type { Decisions, Review } from "#core";
import type { Services } from "../../services";
import type { Job } from "../../shell/job";
import { showReport } from "../report";
import { Playable } from "../transcript/playback";
import { ignoreStrayClicks } from "../stray-clicks";
import type { Screen } from "./context";
import { hasFindings } from "./findings-pane";
import { ReviewScreen } from "./screen";
import { ReviewSession, type ReviewAction, type SessionOptions } from "./session";

export interface ReviewOptions extends SessionOptions {
  actions?: ReviewAction[];
}

export interface ReviewOutcome {
  applied: boolean;
  review: Review;
  decisions: Decisions;
}

/** Takes a job through its review, its apply and its report. The caller closes the job. */
export async function openReview(services: Services, job: Job, options: ReviewOptions = {}): Promise<ReviewOutcome> {
  const session = await ReviewSession.start(job, options);
  for (const action of options.before ? [options.before] : (options.actions ?? [])) {
    if (action.resume) await session.resume(action);
  }
  const lifetime = services.plugin.addChild(new Component());
  await new Promise<void>((closed) => {
    const modal = new ReviewModal(services, session, options.actions ?? [], closed);
    lifetime.register(() => modal.dismiss());
    modal.open();
  });
  services.plugin.removeChild(lifetime);
  await session.end();

  const { applied, review, decisions, saveError } = session;
  if (applied) await showReport(services.app, review.plan.report);
  else if (saveError) new Notice(`Your edits could not be saved. ${saveError}`, 0);
  return { applied, review, decisions };
}

class ReviewModal extends Modal {
  private readonly escape: Screen["escape"] = { current: null };
  private shown = false;

  constructor(
    private readonly services: Services,
    private readonly session: ReviewSession,
    private readonly actions: ReviewAction[],
    private readonly closed: () => void,
  ) {
    super(services.app);
    this.modalEl.addClass("debrief-ui", "debrief-review");
    this.modalEl.toggleClass("is-single", !hasFindings(session.review) && session.turns.length === 0);
    this.modalEl.setAttrs({ role: "dialog", "aria-modal": "true", "aria-labelledby": "debrief-heading" });
    // Too much work is at stake for a click that misses the modal to close it.
    ignoreStrayClicks(this);
    this.scope.register(["Mod"], "Enter", ({ repeat }) => {
      if (repeat) return false;
      // Leaving an editor commits what it holds.
      const primary = this.contentEl.querySelector<HTMLElement>(".debrief-footer .mod-cta");
      primary?.focus();
      primary?.click();
      return false;
    });
  }

  override onOpen(): void {
    this.shown = true;
    render(
      <Playable.Provider value={{ app: this.app, sources: this.session.draft.source.paths }}>
        <ReviewScreen
          session={this.session}
          actions={this.actions}
          escape={this.escape}
          accept={() => this.accept()}
          close={() => this.close()}
        />
      </Playable.Provider>,
      this.contentEl,
    );
  }

  /** Obsidian calls this for Escape and the phone's back button too, which leave an open editor first. */
  override close(): void {
    if (this.escape.current) this.escape.current();
    else if (!this.session.busy) this.dismiss();
  }

  dismiss(): void {
    if (this.shown) super.close();
  }

  override onClose(): void {
    this.shown = false;
    render(null, this.contentEl);
    this.closed();
  }

  private async accept(): Promise<void> {
    await this.session.accept(this.services.applier);
    if (this.session.applied) this.dismiss();
  }
}

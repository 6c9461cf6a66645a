import { Modal, type App } from "obsidian";
import { render } from "preact";
import { openModals } from "./open-modals";
import { ignoreStrayClicks } from "./stray-clicks";

export interface Progress {
  /** Aborted when the user cancels. */
  signal: AbortSignal;
  /** Says what is going on. With `done` and `total`, the bar shows how far along it is. */
  report: (message: string, done?: number, total?: number) => void;
}

/** Quicker work ends without a dialog flashing by. */
const SHOW_AFTER_MS = 250;

/**
 * Runs `work` behind a dialog with a cancel button. A cancel resolves to undefined at once, whether or not `work` heeds
 * its signal; what `work` returns or throws after that is dropped.
 */
export async function withProgress<T>(
  app: App,
  title: string,
  work: (progress: Progress) => Promise<T>,
): Promise<T | undefined> {
  const controller = new AbortController();
  const cancelled = new Promise<undefined>((resolve) => {
    controller.signal.addEventListener("abort", () => resolve(undefined));
  });
  const modal = new ProgressModal(app, controller).setTitle(title);
  const below = new Set(openModals);
  // It must not cover a question that the work has asked in the meantime.
  const timer = window.setInterval(() => {
    if ([...openModals].some((other) => !below.has(other))) return;
    window.clearInterval(timer);
    modal.open();
  }, SHOW_AFTER_MS);
  try {
    return await Promise.race([cancelled, work({ signal: controller.signal, report: modal.report })]);
  } finally {
    window.clearInterval(timer);
    modal.finish();
  }
}

class ProgressModal extends Modal {
  private shown = false;
  private step: { message: string; done?: number; total?: number } = { message: "Working…" };

  constructor(
    app: App,
    private readonly controller: AbortController,
  ) {
    super(app);
    this.modalEl.addClass("debrief-ui", "debrief-progress");
    ignoreStrayClicks(this);
  }

  readonly report: Progress["report"] = (message, done, total) => {
    this.step = { message, done, total };
    if (this.shown) this.draw();
  };

  finish(): void {
    if (!this.shown) return;
    this.shown = false;
    this.close();
  }

  override onOpen(): void {
    openModals.add(this);
    this.shown = true;
    this.draw();
    this.contentEl.querySelector("button")?.focus();
  }

  override onClose(): void {
    openModals.delete(this);
    if (this.shown) this.controller.abort();
    this.shown = false;
    render(null, this.contentEl);
  }

  private draw(): void {
    const { message, done, total } = this.step;
    const percent = done !== undefined && total ? Math.min(100, Math.round((100 * done) / total)) : undefined;
    render(
      <>
        <p id="debrief-progress-step" role="status">
          {message}
        </p>
        <div class="debrief-bar" role="progressbar" aria-labelledby="debrief-progress-step" aria-valuenow={percent}>
          <div style={{ "--debrief-done": percent === undefined ? "" : `${percent}%` }} />
        </div>
        <div class="modal-button-container">
          <button type="button" onClick={() => this.close()}>
            Cancel
          </button>
        </div>
      </>,
      this.contentEl,
    );
  }
}

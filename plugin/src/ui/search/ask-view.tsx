import { ItemView, type WorkspaceLeaf } from "obsidian";
import { render } from "preact";
import type { CampaignAnswer, Disclosure, Hit } from "#core";
import { messageOf } from "../../engine/engine";
import type { Services } from "../../services";
import type { CampaignQuestion } from "../../shell/ask";
import { destinationOf } from "../../shell/model/settings";
import { Banner, Icon, TextButton } from "../controls";
import { askConsentOnce, chooseModel } from "../model";
import { modelAccess } from "../model/access";
import { Answer, Passages } from "./answer";

export const ASK_VIEW = "session-debrief-ask";
export const ASK_ICON = "message-circle-question";

const DECLINING = "If you cancel, you still get the best passages.";

export interface Asked {
  question: CampaignQuestion;
  hits: Hit[];
}

interface State {
  asked?: Asked;
  answer?: CampaignAnswer;
  /** What is going on. */
  busy?: string;
  failure?: string;
}

/** The side pane in which the campaign is asked. Passages come at once, and a model's answer above them. */
export class AskView extends ItemView {
  private state: State = {};
  /** Of the latest question. An earlier one's has fired, so that what it brings late is dropped. */
  private cancel = new AbortController();

  constructor(
    leaf: WorkspaceLeaf,
    private readonly services: Services,
    /** Resolves to undefined when the user cancels. */
    private readonly find: (words: string) => Promise<Asked | undefined>,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return ASK_VIEW;
  }

  getDisplayText(): string {
    return "Ask the campaign";
  }

  override getIcon(): string {
    return ASK_ICON;
  }

  focusQuestion(): void {
    const field = this.contentEl.querySelector("input");
    field?.focus();
    field?.select();
  }

  protected override onOpen(): Promise<void> {
    this.contentEl.addClass("debrief-ui", "debrief-ask");
    this.show({});
    return Promise.resolve();
  }

  protected override onClose(): Promise<void> {
    this.cancel.abort();
    render(null, this.contentEl);
    return Promise.resolve();
  }

  private async ask(words: string): Promise<void> {
    await this.during({ busy: "Searching…" }, async (signal) => {
      const asked = await this.find(words);
      const { provider } = this.services.settings.model;
      // Copy and paste is work for the user, so it waits for the button.
      if (!asked?.hits.length || provider === "none" || provider === "exchange") return { asked };
      return this.answered(asked, signal);
    });
  }

  private async answered(asked: Asked, signal: AbortSignal): Promise<State> {
    const { services } = this;
    const report = (busy: string) => signal.aborted || this.show({ asked, busy });
    report("Asking the model…");
    if (services.settings.model.provider === "none") await chooseModel(services, { offersNone: false });
    const { provider } = services.settings.model;
    if (provider === "none" || signal.aborted) return { asked };

    const access = modelAccess(services, provider);
    const destination = `questions to ${destinationOf({ ...access.config, allowPrivate: false })}`;
    const consent = (disclosure: Disclosure) =>
      provider === "exchange"
        ? access.consent(disclosure)
        : askConsentOnce(services, destination, disclosure, DECLINING);
    let usage: string[] = [];
    const answer = await asked.question.answer({
      ...access,
      consent,
      signal,
      progress: ({ message }) => report(`${message}…`),
      used: (sentence) => (usage = [sentence]),
    });
    if (!answer) return { asked };
    return {
      asked: { ...asked, hits: answer.passages },
      answer: { ...answer, remarks: [...answer.remarks, ...usage] },
    };
  }

  private async during(state: State, work: (signal: AbortSignal) => Promise<State>): Promise<void> {
    this.cancel.abort();
    const { signal } = (this.cancel = new AbortController());
    this.show(state);
    const next = await work(signal).catch((error: unknown) => ({ asked: this.state.asked, failure: messageOf(error) }));
    if (!signal.aborted) this.show(next);
  }

  private show(state: State): void {
    const { asked, answer, busy, failure } = (this.state = state);
    const submit = (event: Event) => {
      event.preventDefault();
      const words = this.contentEl.querySelector("input")?.value.trim();
      if (words) void this.ask(words);
    };
    const stop = () => {
      this.cancel.abort();
      this.show({ asked });
    };
    render(
      <>
        <form onSubmit={submit}>
          <input type="text" enterkeyhint="search" aria-label="Your question" placeholder="Who has the key?" />
          <button type="submit" class="mod-cta">
            Ask
          </button>
        </form>
        {!asked && !busy && !failure && (
          <p class="debrief-muted">
            Ask about anything in the campaign's notes, or said in a session that you debriefed.
          </p>
        )}
        {busy && (
          <p class="debrief-muted" role="status">
            {busy} <TextButton onClick={stop}>Stop</TextButton>
          </p>
        )}
        {failure && <Banner tone="error">{failure}</Banner>}
        {answer && <Answer app={this.app} answer={answer} />}
        {asked && asked.hits.length > 0 && !answer && !busy && (
          <button type="button" onClick={() => void this.during({ asked }, (signal) => this.answered(asked, signal))}>
            <Icon name="sparkles" />
            Answer with a model
          </button>
        )}
        {asked && <Passages app={this.app} hits={asked.hits} />}
      </>,
      this.contentEl,
    );
  }
}

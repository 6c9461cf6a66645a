import type { Disclosure, ReportLine, Review, SourceFile } from "#core";
import { messageOf, ProblemError } from "../../engine/engine";
import type { Services } from "../../services";
import { Backlog } from "../../shell/backlog";
import { isDebriefed } from "../../shell/debrief";
import type { Job } from "../../shell/job";
import { consult } from "../../shell/model/run";
import { nameOf } from "../../shell/paths";
import { blockers } from "../../shell/review";
import { count } from "../../shell/words";
import { hasDraft, showReport } from "../../ui";
import { ask } from "../../ui/dialogs";
import { withModel } from "../../ui/model";
import { startSession } from "../debrief";
import { filesSection, linesSection } from "../outcomes";
import { closing, firstReview, reviewAndClose, withEngine, type Started } from "../run";
import { readSources } from "../sources";
import { type BacklogChoice } from "./choice";

/** Debriefs one session after another, each written before the next is read so that it knows the earlier ones. */
export class BacklogRun {
  private readonly written: ReportLine[] = [];
  private readonly skipped: ReportLine[] = [];
  private readonly backlog: Backlog<string>;
  private sources: SourceFile[] | undefined;
  /** The model's settings as the user agreed to them. A sync may change them during a long run. */
  private agreedTo: string | undefined;
  private unattended: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly services: Services,
    private readonly campaign: string,
    private readonly choice: BacklogChoice,
  ) {
    this.backlog = new Backlog(choice.paths);
  }

  async run(): Promise<void> {
    const failures: ReportLine[] = [];
    try {
      let next = await this.runToNextStop();
      while (next && (await this.attend(next))) next = await this.runToNextStop();
    } catch (error) {
      failures.push({ path: null, text: `${this.path}: ${messageOf(error)}` });
    }
    // A cancel does not wait for a write that is under way, but the report must.
    await this.unattended.catch(() => undefined);

    const { left } = this.backlog;
    await showReport(this.services.app, {
      title: left.length === 0 ? "Backlog complete" : "Backlog stopped",
      sections: [
        ...linesSection("Why it stopped", failures),
        ...linesSection("Debriefed", this.written),
        ...linesSection("Skipped", this.skipped),
        ...filesSection("Still to do", left, { open: false }),
      ],
    });
  }

  private get path(): string {
    return this.backlog.current ?? "";
  }

  private get place(): string {
    return `${nameOf(this.path)} (${this.backlog.index + 1} of ${this.choice.paths.length})`;
  }

  /** The edits of an unfinished review are never passed over. */
  private async needsUser(job: Job, review: Review): Promise<boolean> {
    if (this.choice.way === "review" || blockers(review).length > 0) return true;
    return hasDraft(job, review);
  }

  /** Resolves to the next job that needs the user or the model; to undefined when the backlog is done or cancelled. */
  private runToNextStop(): Promise<Started | undefined> {
    const total = this.choice.paths.length;
    return withEngine(this.services, "Debriefing the backlog", ({ signal, report }) => {
      const work = async () => {
        while (this.backlog.index < total && !signal.aborted) {
          report(this.place, this.backlog.index, total);
          const stop = await this.tryOffline(signal);
          if (stop) return stop;
        }
        return undefined;
      };
      return (this.unattended = work());
    });
  }

  private async tryOffline(signal: AbortSignal): Promise<Started | undefined> {
    const started = await this.start();
    if (!started) return undefined;
    const { job, review } = started;
    if (!isDebriefed(review) && (this.choice.way === "model" || (await this.needsUser(job, review)))) return started;

    await job.close();
    signal.throwIfAborted();
    if (isDebriefed(review)) this.skip("debriefed before", review);
    else await this.accept(review);
    return undefined;
  }

  /** Resolves to whether to go on. */
  private async attend({ job, review }: Started): Promise<boolean> {
    if (await this.needsUser(job, review)) return this.review(job);
    return closing(job, async () => {
      if (!(await this.consult(job))) return false;
      const read = await job.review({});
      if (await this.needsUser(job, read)) return this.review(job);
      await this.accept(read);
      return true;
    });
  }

  /** The user is asked once, about the first session that is sent, and told that the rest will follow. */
  private consult(job: Job): Promise<boolean | undefined> {
    const left = count(this.backlog.left.length, "file");
    const backlog: [string, string] = [
      "Backlog",
      `This is for one session. The rest of the ${left} follow without asking again.`,
    ];
    return withModel(this.services, `Reading ${this.place}`, (access) => {
      const config = JSON.stringify(access.config);
      const consent = async ({ facts, ...disclosure }: Disclosure) => {
        const agrees =
          config === this.agreedTo || (await access.consent({ ...disclosure, facts: [...facts, backlog] }));
        if (agrees) this.agreedTo = config;
        return agrees;
      };
      return consult(job, {}, { ...access, consent });
    });
  }

  private async accept(review: Review): Promise<void> {
    if ((await this.services.applier.apply(review.plan)).kind === "applied") this.record(review);
    else throw ProblemError.badInput("A note changed while it was being read. Run the command again to carry on.");
  }

  /** A file that cannot be read is skipped. Any other problem, such as a broken context, would hit every file. */
  private async start(): Promise<Started | undefined> {
    const { services } = this;
    try {
      this.sources ??= await readSources(services, [this.path]);
      return await firstReview(
        await startSession(services, {
          campaign: this.campaign,
          sources: this.sources,
          part: this.backlog.part,
          asRecap: this.choice.asRecap,
        }),
      );
    } catch (error) {
      if (!(error instanceof ProblemError) || !error.message.includes(nameOf(this.path))) throw error;
      this.skip(error.message);
      return undefined;
    }
  }

  /** Resolves to whether to go on. */
  private async review(job: Job): Promise<boolean> {
    const { services } = this;
    const { applied, review } = await reviewAndClose(services, job, { modelFirst: true });
    if (applied) {
      this.record(review);
      return true;
    }
    if (this.backlog.left.length === 1) return false;
    const goOn = await ask(services.app, {
      title: "Go on with the backlog?",
      text: `${nameOf(this.path)} was not accepted. If you skip it, the next file takes its session number unless you change that.`,
      options: [{ label: "Skip it and go on", answer: true }],
      dismiss: "Stop here",
    });
    if (goOn) this.skip("not accepted");
    return goOn ?? false;
  }

  private record(review: Review): void {
    const recap = { path: review.plan.changes[0]?.path ?? null, text: `from ${nameOf(this.path)}` };
    this.written.push(this.choice.asRecap ? { path: this.path, text: review.heading } : recap);
    this.advance(review);
  }

  private skip(reason: string, review?: Review): void {
    const name = nameOf(this.path);
    this.skipped.push({ path: null, text: reason.includes(name) ? reason : `${name}: ${reason}` });
    this.advance(review);
  }

  private advance(review?: Review): void {
    this.backlog.advance(review);
    if (this.backlog.part === undefined) this.sources = undefined;
  }
}

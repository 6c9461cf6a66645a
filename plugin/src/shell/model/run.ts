import type {
  Decisions,
  Delivery,
  Disclosure,
  ModelConfig,
  OpenPrompt,
  PastedReply,
  RunProgress,
  RunPurpose,
  RunResult,
  Sending,
  Step,
  StepOutcome,
} from "#core";
import type { Engine } from "../../engine/engine";
import type { Store } from "../files";
import type { Job } from "../job";
import { ReplyCache } from "./cache";
import { send, type Connection } from "./send";

/** A chosen model, and the host's means of reaching it and its user. */
export interface ModelAccess extends Connection {
  config: ModelConfig;
  /** Where finished answers are kept; none to keep nothing. */
  store?: Store;
  /** Ask again what has been answered before. */
  fresh?: boolean;
  signal?: AbortSignal;
  /** Called before the first request, unless every answer is in the cache. False ends the run. */
  consent(disclosure: Disclosure): Promise<boolean>;
  /** Gets replies to any of the prompts. It is called again for the rest, and for those turned down. Null ends the run. */
  exchange(prompts: OpenPrompt[]): Promise<PastedReply[] | null>;
  progress?(progress: RunProgress): void;
  /** Gets a sentence on the tokens that a finished run took, when the server counted any. */
  used?(usage: string): void;
}

/** Answers a job's questions; its next review shows the result. False when the user declined or cancelled. */
export async function consult(job: Job, decisions: Decisions, access: ModelAccess): Promise<boolean> {
  return (await run(job.workspace.engine, { kind: "job", job: job.id, decisions }, access)) !== null;
}

/** As {@link consult}, from the saved replies alone. False when they are not enough. */
export async function replay(job: Job, decisions: Decisions, access: ModelAccess): Promise<boolean> {
  return (await run(job.workspace.engine, { kind: "job", job: job.id, decisions, replay: true }, access)) !== null;
}

/** One vector for each text; null when the user declined or cancelled. `what` names the texts in the disclosure. */
export async function embed(engine: Engine, texts: string[], what: string, access: ModelAccess) {
  return (await run(engine, { kind: "embed", texts, what }, access))?.vectors ?? null;
}

export async function listModels(engine: Engine, access: ModelAccess): Promise<string[] | null> {
  return (await run(engine, { kind: "list-models" }, access))?.models ?? null;
}

/** Rejects with the cause when the model cannot be used. False when it was cancelled. */
export async function testConnection(engine: Engine, access: ModelAccess): Promise<boolean> {
  return (await run(engine, { kind: "test" }, access)) !== null;
}

/** The core decides every step; this only carries them out. */
async function run(engine: Engine, purpose: RunPurpose, access: ModelAccess): Promise<RunResult | null> {
  const id = await engine.call("startRun", { config: access.config, purpose });
  const { generation } = engine;
  const steps = new Steps(access);
  try {
    let last: StepOutcome | null = { kind: "next" };
    while (last) {
      const step: Step = await engine.call("stepRun", { run: id, last });
      if (step.kind === "done") {
        if (step.result.usage) access.used?.(step.result.usage);
        return step.result;
      }
      // An answer that has been paid for is saved even after a cancel.
      if (step.kind !== "save") access.signal?.throwIfAborted();
      last = await steps.carryOut(step);
    }
    return null;
  } catch (error) {
    if (access.signal?.aborted) return null;
    throw error;
  } finally {
    await steps.end();
    // A call would start an engine that has stopped, even once the plugin is off.
    if (engine.generation === generation) await engine.call("closeRun", id);
  }
}

class Steps {
  private readonly cache: ReplyCache | undefined;
  private readonly underWay = new Map<string, Promise<{ id: string; delivery: Delivery }>>();
  private readonly requests = new AbortController();
  private readonly abort = () => this.requests.abort();

  constructor(private readonly access: ModelAccess) {
    this.cache = access.store && new ReplyCache(access.store);
    access.signal?.addEventListener("abort", this.abort);
  }

  /** Null ends the run without a result. */
  async carryOut(step: Exclude<Step, { kind: "done" }>): Promise<StepOutcome | null> {
    const { access, cache } = this;
    switch (step.kind) {
      case "recall":
        return { kind: "cached", files: cache && !access.fresh ? await cache.read(step.names) : [] };
      case "save":
        await cache?.write(step.files);
        return { kind: "next" };
      case "disclose":
        return (await access.consent(step.disclosure)) ? { kind: "next" } : null;
      case "send":
        if (step.progress) access.progress?.(step.progress);
        return this.send(step.requests);
      case "exchange": {
        const replies = await access.exchange(step.prompts);
        return replies && { kind: "replies", replies };
      }
      case "unanswered":
        return null;
    }
  }

  async end(): Promise<void> {
    this.abort();
    this.access.signal?.removeEventListener("abort", this.abort);
    // The run's own outcome matters more, and the next run prunes too.
    await this.cache?.prune().catch(() => undefined);
  }

  private async send(requests: Sending[]): Promise<StepOutcome> {
    for (const { id, request } of requests) {
      const sent = send(request, this.access, this.requests.signal).then((delivery) => ({ id, delivery }));
      this.underWay.set(id, sent);
    }
    const first = await Promise.race(this.underWay.values());
    this.underWay.delete(first.id);
    return { kind: "sent", ...first };
  }
}

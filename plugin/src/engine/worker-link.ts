import source from "inline:worker";
import type { Calls } from "#core";
import { messageOf, ProblemError, type Request } from "./engine";
import type { FromWorker, ToWorker } from "./messages";

/** A web view that forbids workers may never say so. */
const START_TIMEOUT_MS = 15_000;

interface Waiter {
  resolve(value: unknown): void;
  reject(error: ProblemError): void;
}

/** One worker, from its start to its end. */
export class WorkerLink {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, Waiter>();
  private sent = 0;
  private end: ProblemError | undefined;

  /** Rejects where workers cannot run. `onEnd` is called when one that did start has ended, for any reason. */
  static async start(module: WebAssembly.Module, onEnd: () => void): Promise<WorkerLink> {
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    try {
      const link = new WorkerLink(url);
      const timer = window.setTimeout(() => link.stop(ProblemError.stopped("no answer")), START_TIMEOUT_MS);
      await link.send(0, { module }).then(
        () => window.clearTimeout(timer),
        (error: ProblemError) => {
          link.stop(error);
          throw error;
        },
      );
      link.onEnd = onEnd;
      return link;
    } finally {
      URL.revokeObjectURL(url);
    }
  }

  private onEnd = (): void => {};

  private constructor(url: string) {
    this.worker = new Worker(url, { name: "Session Debrief" });
    this.worker.onmessage = (event: MessageEvent<FromWorker>) => this.receive(event.data);
    this.worker.onmessageerror = () => this.stop(ProblemError.stopped("its reply could not be read"));
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.stop(ProblemError.stopped(event.message || "its worker failed"));
    };
  }

  call(name: keyof Calls, request: Request<keyof Calls>): Promise<unknown> {
    const id = ++this.sent;
    return this.send(id, { id, name, request });
  }

  /** Ends the worker, even in the middle of a call, and rejects every call that is waiting. */
  stop(reason: ProblemError): void {
    if (this.end) return;
    this.end = reason;
    this.worker.terminate();
    this.onEnd();
    for (const waiter of this.waiting.values()) waiter.reject(reason);
    this.waiting.clear();
  }

  private send(id: number, message: ToWorker): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.end) return reject(this.end);
      try {
        this.worker.postMessage(message);
        this.waiting.set(id, { resolve, reject });
      } catch (error) {
        reject(ProblemError.internal(`The engine could not be handed its work: ${messageOf(error)}`));
      }
    });
  }

  private receive(message: FromWorker): void {
    const id = "id" in message ? message.id : 0;
    if ("ready" in message && message.lock !== null) this.watch(message.lock);
    if ("problem" in message && message.stopped) return this.stop(new ProblemError(message.problem));

    const waiter = this.waiting.get(id);
    this.waiting.delete(id);
    if ("problem" in message) waiter?.reject(new ProblemError(message.problem));
    else waiter?.resolve("value" in message ? message.value : undefined);
  }

  /** A worker that is killed raises no event, and a busy one answers no ping. But its lock comes free. */
  private watch(lock: string): void {
    const dead = () => this.stop(ProblemError.stopped("its worker was shut down"));
    navigator.locks.request(lock, dead).catch(() => undefined);
  }
}

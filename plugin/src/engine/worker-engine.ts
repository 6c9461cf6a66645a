import type { Calls } from "#core";
import { ProblemError, type Engine, type Request, type Response } from "./engine";
import { LocalEngine } from "./local-engine";
import { WorkerLink } from "./worker-link";

/** Runs the core in a worker, or on the main thread where a worker cannot start. Does nothing until the first call. */
export class WorkerEngine implements Engine {
  private module: Promise<WebAssembly.Module> | undefined;
  private link: Promise<WorkerLink | null> | undefined;
  private readonly fallback = new LocalEngine(() => this.compiled());
  private restarts = 0;

  constructor(private readonly compile: () => Promise<WebAssembly.Module>) {}

  get generation(): number {
    return this.restarts + this.fallback.generation;
  }

  async call<Name extends keyof Calls>(name: Name, request: Request<Name>): Promise<Response<Name>> {
    const { restarts } = this;
    const link = await (this.link ??= this.start());
    if (restarts !== this.restarts) throw ProblemError.restarted();
    return link ? ((await link.call(name, request)) as Response<Name>) : this.fallback.call(name, request);
  }

  restart(): void {
    void this.link?.then((link) => link?.stop(ProblemError.restarted()));
    this.fallback.restart();
    this.forgetWorker();
  }

  private forgetWorker(): void {
    this.link = undefined;
    this.restarts++;
  }

  /** Null when there is no worker to be had. Should the core not compile either, the fallback says so. */
  private async start(): Promise<WorkerLink | null> {
    const { restarts } = this;
    const onEnd = () => restarts === this.restarts && this.forgetWorker();
    return this.compiled()
      .then((module) => WorkerLink.start(module, onEnd))
      .catch(() => null);
  }

  private compiled(): Promise<WebAssembly.Module> {
    return (this.module ??= this.compile().catch((error: unknown) => {
      this.module = this.link = undefined;
      throw error;
    }));
  }
}

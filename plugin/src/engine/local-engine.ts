import makeBindings from "inline:bindings";
import type { Calls, Core } from "#core";
import { messageOf, ProblemError, type Engine, type Request, type Response } from "./engine";

interface Running {
  core: Core;
  module: WebAssembly.Module;
}

/** Engines share an instance until it traps, so that its patterns and word lists are built once. */
const instances = new WeakMap<WebAssembly.Module, ReturnType<typeof makeBindings>>();

/** Runs the core on the calling thread. */
export class LocalEngine implements Engine {
  generation = 0;
  private running: Promise<Running> | undefined;

  constructor(private readonly compile: () => Promise<WebAssembly.Module>) {}

  async call<Name extends keyof Calls>(name: Name, request: Request<Name>): Promise<Response<Name>> {
    const running = (this.running ??= this.start());
    const { core, module } = await running.catch((error: unknown) => {
      if (running === this.running) this.forget();
      const needs = "It needs WebAssembly, and iOS 16.4 or later on an iPhone or iPad.";
      throw ProblemError.internal(`The engine could not start (${messageOf(error)}). ${needs}`);
    });
    if (running !== this.running) throw ProblemError.restarted();

    const outcome: Parameters<Core["call"]>[2] = {};
    try {
      core.call(name, request, outcome);
    } catch (error) {
      // A trap skips Rust's clean-up, so nothing in that instance can be trusted again, not even to free itself.
      instances.delete(module);
      this.forget();
      throw ProblemError.stopped(messageOf(error));
    }
    if (outcome.problem) throw new ProblemError(outcome.problem);
    return outcome.value as Response<Name>;
  }

  restart(): void {
    this.running?.then(({ core }) => core.free()).catch(() => undefined);
    this.forget();
  }

  private forget(): void {
    this.running = undefined;
    this.generation++;
  }

  private async start(): Promise<Running> {
    const module = await this.compile();
    let bindings = instances.get(module);
    if (!bindings) {
      bindings = makeBindings();
      await bindings.default({ module_or_path: module });
      instances.set(module, bindings);
    }
    return { core: new bindings.Core(), module };
  }
}

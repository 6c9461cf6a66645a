import init, { Core, type Calls } from "#core";
import { ProblemError, type Engine, type Request, type Response } from "./engine";

/** Runs the core on the calling thread. */
export class LocalEngine implements Engine {
  readonly generation = 0;
  private core: Promise<Core> | undefined;

  constructor(private readonly compile: () => Promise<WebAssembly.Module>) {}

  async call<Name extends keyof Calls>(name: Name, request: Request<Name>): Promise<Response<Name>> {
    this.core ??= init({ module_or_path: this.compile() }).then(() => new Core());
    const outcome = (await this.core).call(name, request);
    if ("problem" in outcome) throw new ProblemError(outcome.problem);
    return outcome.value as Response<Name>;
  }
}

import type { Calls, Problem } from "#core";
import type { Request } from "./engine";

export type ToWorker =
  { module: WebAssembly.Module } | { id: number; name: keyof Calls; request: Request<keyof Calls> };

export type FromWorker =
  /** `lock` names a Web Lock that the worker holds for as long as it lives. */
  | { ready: true; lock: string | null }
  | { id: number; value: unknown }
  | { id: number; problem: Problem; stopped: boolean };

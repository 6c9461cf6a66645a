// The worker's entry point. Every call gets exactly one reply, whatever goes wrong.

import { messageOf, ProblemError } from "./engine";
import { LocalEngine } from "./local-engine";
import type { FromWorker, ToWorker } from "./messages";

let engine: LocalEngine | undefined;

function reply(message: FromWorker): void {
  self.postMessage(message);
}

/** Resolves to the name of a lock that is never released, or to null where there are no locks. */
function holdLock(): Promise<string | null> {
  return new Promise<string | null>((resolve, reject) => {
    const name = `session-debrief-${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  }).catch(() => null);
}

async function handle(message: ToWorker): Promise<void> {
  if ("module" in message) {
    engine = new LocalEngine(() => Promise.resolve(message.module));
    return reply({ ready: true, lock: await holdLock() });
  }
  const { id, name, request } = message;
  try {
    reply({ id, value: await engine?.call(name, request) });
  } catch (error) {
    const { problem } = error instanceof ProblemError ? error : ProblemError.internal(messageOf(error));
    reply({ id, problem, stopped: engine?.generation !== 0 });
  }
}

self.addEventListener("message", (event: MessageEvent<ToWorker>) => void handle(event.data));

// Throwing raises the worker's error event, so that no call waits for a message that never arrived.
self.addEventListener("messageerror", () => {
  throw new Error("the worker could not read a message");
});

import { setImmediate } from "node:timers/promises";
import { afterEach } from "vitest";

// Tests that only call the wasm never let the event loop turn, and Vitest gives up on a worker that stays silent.
afterEach(() => setImmediate());

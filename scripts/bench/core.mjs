import { readFileSync } from "node:fs";
import { Core, initSync } from "../../core/pkg/debrief_core.js";

/** @typedef {import("../../core/pkg/debrief_core.js").Calls} Calls */

/** Where the benchmark builds scripts/bench/bare. */
export const BARE_SCAN = "target/bare-scan";

/** The built wasm with an empty vault, and no shell or disk in between. */
export function startCore() {
  const { memory } = initSync({
    module: readFileSync(new URL("../../core/pkg/debrief_core_bg.wasm", import.meta.url)),
  });
  const core = new Core();

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Calls[Name][0]} request
   */
  const call = (name, request) => {
    /** @type {Parameters<Core["call"]>[2]} */
    const outcome = {};
    core.call(name, request, outcome);
    if (outcome.problem) throw new Error(outcome.problem.message);
    return /** @type {Calls[Name][1]} */ (outcome.value);
  };

  /**
   * @param {string} path
   * @param {string} text
   */
  const write = (path, text) => {
    call("updateVault", { listed: [], loaded: [{ path, bytes: new TextEncoder().encode(text) }], removed: [] });
  };
  // A wasm memory never shrinks, so its size is its peak.
  return { call, write, peakMegabytes: () => memory.buffer.byteLength / 2 ** 20 };
}

/** @param {Map<string, string>} notes */
export function vaultUpdate(notes) {
  const loaded = [...notes].map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
  return { listed: [], loaded, removed: [] };
}

import { readFileSync } from "node:fs";
import { bindingsModule } from "../../esbuild.config.mjs";

/** @typedef {import("#core").Calls} Calls */
/** @typedef {<Name extends keyof Calls>(name: Name, request: Calls[Name][0]) => Calls[Name][1]} Call */

/** A new instance of the wasm in core/pkg. Only the first in a process is cold, as V8 keeps compiled code. */
export async function startEngine() {
  const source = `data:text/javascript,${encodeURIComponent(await bindingsModule())}`;
  /** @type {unknown} */
  const loaded = await import(source);
  const bindings = /** @type {{ default: () => typeof import("#core") }} */ (loaded).default();
  const { memory } = bindings.initSync({ module: readFileSync("core/pkg/debrief_core_bg.wasm") });
  const core = new bindings.Core();

  /** @type {Call} */
  const call = (name, request) => {
    const outcome = core.call(name, request);
    if ("problem" in outcome) throw new Error(outcome.problem.message);
    return /** @type {never} */ (outcome.value);
  };
  // A wasm memory never shrinks, so its size is its peak.
  return { call, peakMegabytes: () => memory.buffer.byteLength / 2 ** 20 };
}

/** @param {Map<string, string>} notes */
export function vaultUpdate(notes) {
  const loaded = [...notes].map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
  return { listed: [], loaded, removed: [] };
}

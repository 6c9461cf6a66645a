import { inlinedOptions } from "../../esbuild.config.mjs";
import type { Driver } from "../host";
import { bundled, inProject } from "../host/site";

let source: Promise<string> | undefined;

const EXPORTS = `
  export { compileCore } from "./engine/compile";
  export { LocalEngine } from "./engine/local-engine";
  export { WorkerEngine } from "./engine/worker-engine";
  export { ObsidianFiles } from "./host/obsidian-files";`;

/** Puts classes that main.js keeps to itself in the page, as `window.parts`, bundled as they are there. */
export async function loadParts(app: Driver) {
  const stdin = { contents: EXPORTS, resolveDir: inProject("plugin/src") };
  source ??= inlinedOptions({ release: false }).then((options) =>
    bundled({ ...options, stdin, external: ["obsidian"] }),
  );
  await app.page.evaluate((source) => void (window.parts = window.host.evaluate(source)), await source);
}

import { inlinedOptions } from "../../esbuild.config.mjs";
import type { Driver } from "../host";
import { bundled, inProject } from "../host/site";

/** Makes a function that puts classes which main.js keeps to itself in the page, as `window.parts`. */
export function partsLoader(...modules: string[]) {
  const contents = modules.map((name) => `export * from "./${name}";`).join("\n");
  const stdin = { contents, resolveDir: inProject("plugin/src") };
  let source: Promise<string> | undefined;
  return async (app: Driver) => {
    source ??= inlinedOptions({ release: false }).then((options) =>
      bundled({ ...options, stdin, external: ["obsidian"] }),
    );
    const url = await app.publish("parts.js", await source);
    await app.page.evaluate(async (url) => void (window.parts = host.evaluate(await (await fetch(url)).text())), url);
  };
}

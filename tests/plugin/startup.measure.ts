// Prints the plugin's figures in docs/figures.md: `node scripts/measure-startup.mjs`. It is not one of the tests.

import { test } from "vitest";
import { useObsidian } from "../host";
import { tempVault } from "../support";

const app = useObsidian();
const RUNS = 3;

/** Events of the page's main thread, whose `tts` and `tdur` count only the time that it really ran, in microseconds. */
async function trace(action: () => Promise<unknown>) {
  const browser = app.page.context().browser();
  await browser.startTracing(app.page, { categories: ["blink.user_timing", "disabled-by-default-devtools.timeline"] });
  await action();
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const { pid, tid } = traceEvents.findLast(({ name }) => name === "loaded");
  return traceEvents.filter((event) => event.pid === pid && event.tid === tid);
}

test("the start, and the first debrief of the example", { timeout: 600_000 }, async () => {
  await app.start({ files: tempVault().copy("examples/campaign").files() });
  for (let run = 0; run < RUNS; run++) {
    const events = await trace(async () => {
      await app.restart();
      await app.page.evaluate(async () => {
        const until = async (selector: string) => {
          while (!document.querySelector(selector)) await sleep(50);
          return document.querySelector(selector);
        };
        host.runCommand("debrief-file");
        const transcript = await until(".suggestion-item + .suggestion-item");
        await sleep(100);
        performance.mark("chosen");
        transcript.click();
        await until(".debrief-accept");
        performance.mark("shown");
      });
    });
    const mark = (name: string) => events.findLast((event) => event.name === name);
    const longest = (from: string, to: string) => {
      const tasks = events.filter(({ name, ts }) => name === "RunTask" && ts >= mark(from).ts && ts < mark(to).ts);
      return (Math.max(...tasks.map(({ tdur = 0 }) => tdur)) / 1000).toFixed(0);
    };
    const onload = ((mark("loaded").tts - mark("loading").tts) / 1000).toFixed(1);
    const [engine, review] = [longest("chosen", "worker"), longest("worker", "shown")];
    process.stdout.write(
      `onload ${onload} ms; longest task: unpacking ${engine} ms, then up to the review ${review} ms\n`,
    );
  }
});

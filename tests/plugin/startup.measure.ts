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
    const tasks = events.filter(
      ({ name, ts }) => name === "RunTask" && ts >= mark("chosen").ts && ts < mark("shown").ts,
    );
    const longest = tasks.map(({ tdur = 0 }) => Math.round(tdur / 1000)).sort((a, b) => b - a);
    const onload = (mark("loaded").tts - mark("loading").tts) / 1000;
    process.stdout.write(
      `onload: ${onload.toFixed(1)} ms; longest tasks up to the review: ${longest.slice(0, 4).join(", ")} ms\n`,
    );
  }
});

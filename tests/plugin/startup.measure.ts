// Prints the plugin's figures in docs/figures.md: `node scripts/measure-startup.mjs`. It is not one of the tests.

import { readFileSync, writeFileSync } from "node:fs";
import { test } from "vitest";
import { generatedTranscript, generatedVault } from "../../scripts/bench/inputs.mjs";
import { useObsidian } from "../host";
import { longestTask, mainThreadEvents } from "../host/trace";
import { exampleFiles } from "../review/example";

const app = useObsidian();
const { RUNS = "3", TRANSCRIPT, TRACE } = process.env;
const STEPS = ["pick", "review", "tick", "transcript", "accept"];

/** Runs in the page, since Playwright's own searches would count as tasks. Each step starts with a mark. */
async function debrief() {
  const until = async (selector: string) => {
    while (!document.querySelector(selector) || document.querySelector(".debrief-pending")) await sleep(50);
  };
  const step = async (name: string, action: () => void, result: string) => {
    performance.mark(name);
    await sleep(0);
    action();
    await sleep(100);
    await until(result);
    await sleep(500);
  };
  const click = (selector: string) => () => document.querySelector(selector).click();
  const planned = ".debrief-screen[aria-busy=false]";
  await step("pick", () => host.runCommand("debrief-file"), ".suggestion-item");
  await step("review", click(".suggestion-item + .suggestion-item"), planned);
  await step("tick", click(".debrief-tick"), planned);
  await step("transcript", click("#debrief-tab-transcript"), ".debrief-turn");
  await step("accept", click(".debrief-accept"), ".debrief-report-modal");
  performance.mark("end");
}

const large = () => ({
  ...Object.fromEntries(generatedVault(2000)),
  "transcripts/long.txt": TRANSCRIPT ? readFileSync(TRANSCRIPT) : generatedTranscript(200_000),
});

test.each([
  ["The example", exampleFiles],
  ["A long transcript and 2,000 notes", large],
])("%s", { timeout: 1_800_000 }, async (name, files) => {
  process.stdout.write(`${name}: the load, and each step's longest task, in ms\n`);
  for (let run = 0; run < Number(RUNS); run++) {
    // The trace needs a window to follow.
    await app.start();
    const events = await mainThreadEvents(app, async () => {
      await app.start({ files: files() });
      await app.page.evaluate(debrief);
    });
    if (TRACE) writeFileSync(TRACE, JSON.stringify(events));
    const mark = (name: string) => events.findLast((event) => event.name === name);
    const spent = (from: string, to: string) => ((mark(to).tts - mark(from).tts) / 1000).toFixed(1);
    const tasks = STEPS.map((step, index) => {
      const during = events.filter(({ ts }) => ts >= mark(step).ts && ts < mark(STEPS[index + 1] ?? "end").ts);
      return `${step} ${longestTask(during)}`;
    });
    const load = `main.js ${spent("evaluating", "loading")}, onload ${spent("loading", "loaded")}`;
    process.stdout.write(`  ${load}; ${tasks.join(", ")}\n`);
  }
});

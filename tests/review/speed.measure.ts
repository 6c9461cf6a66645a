// Prints the review's figures in docs/figures.md: `node scripts/measure-review.mjs`. It is not one of the tests.

import { test } from "vitest";
import { useObsidian } from "../host";
import { change, item, openScripted, planOf, turnsOf } from "./scripted";

const app = useObsidian();
const RUNS = 9;

test("500 items and 5,000 turns", async () => {
  await app.start();
  const turns = turnsOf(5000);
  const cited = turns
    .slice(0, 500)
    .map((turn, index) => ({ ...turn, quote: turn.text, turn: index, start: 0, file: null }));
  await openScripted(app, {
    turns,
    plan: (decisions) => {
      const items = cited.map((evidence) => item(`Event ${evidence.turn}`, decisions, { evidence: [evidence] }));
      const note = items.map(({ text, selected }) => (selected ? `- ${text}\n` : "")).join("");
      return {
        groups: [{ id: "events", title: "Events", items, adds: null }],
        plan: planOf(change("a.md", null, note)),
      };
    },
  });

  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => {
    await app.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
  const measure = async (what: string, action: () => Promise<unknown>) => {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      const before = await spent();
      await action();
      times.push((await spent()) - before);
    }
    process.stdout.write(`${what}: ${times.sort((a, b) => a - b)[(RUNS - 1) / 2]?.toFixed(0)} ms\n`);
  };
  const { keyboard } = app.page;

  await app.page.locator(".debrief-tick").nth(250).focus();
  await measure("A tick, with the new plan and its preview drawn", () =>
    keyboard
      .press("Space")
      .then(() => app.page.waitForFunction(`!document.querySelector("[aria-busy=true]")`, null, { polling: 100 })),
  );
  await app.page.locator("#debrief-tab-transcript").click();
  const list = await app.page.locator(".debrief-turns").elementHandle();
  await measure("A jump to turns not yet drawn", async () => {
    await list?.evaluate((list) => (list.scrollTop += list.scrollHeight / 10));
    await spent();
  });
  await list?.focus();
  await measure("An arrow key in the transcript", () => keyboard.press("ArrowDown"));
});

// Prints the review's figures in docs/figures.md: `node scripts/measure-review.mjs`. It is not one of the tests.

import { test } from "vitest";
import { useObsidian } from "../host";
import { longestTask, mainThreadEvents } from "../host/trace";
import { change, groupOf, item, openScripted, planOf, turnsOf } from "./scripted";

const app = useObsidian();
const RUNS = 5;

test("the longest task, with 500 items and 5,000 turns", { timeout: 600_000 }, async () => {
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
        groups: [groupOf("Events", items)],
        plan: planOf(change("a.md", null, note)),
      };
    },
  });

  const drawn = () =>
    app.page.evaluate(async () => {
      do await sleep(300);
      while (document.querySelector("[aria-busy=true], .debrief-pending"));
    });
  const measure = async (what: string, action: () => Promise<unknown>) => {
    await drawn();
    const times = [];
    for (let run = 0; run < RUNS; run++)
      times.push(longestTask(await mainThreadEvents(app, () => action().then(drawn))));
    times.sort((a, b) => a - b);
    process.stdout.write(`${what}: median ${times[(RUNS - 1) / 2]} ms, longest ${times.at(-1)} ms\n`);
  };
  const { keyboard } = app.page;

  await drawn();
  await app.page.locator(".debrief-tick").nth(250).focus();
  await measure("A tick, with the new plan and its preview", () => keyboard.press("Space"));
  await app.page.locator("#debrief-tab-transcript").click();
  const list = await app.page.locator(".debrief-turns").elementHandle();
  await measure("A jump to turns not yet drawn", () =>
    list.evaluate((list) => (list.scrollTop += list.scrollHeight / 10)),
  );
  await list?.focus();
  await measure("An arrow key in the transcript", () => keyboard.press("ArrowDown"));
});

// Prints the length of real reviews: `node scripts/measure-review.mjs VAULTS [REPLIES]`. It is not one of the tests.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { useObsidian } from "../host";
import { filesIn, readWithModel } from "./example";
import { planned, screenshots } from "./helpers";

const app = useObsidian();
const { VAULTS = "", REPLIES = "" } = process.env;
const games = readdirSync(VAULTS).filter((name) => existsSync(join(VAULTS, name, "transcripts")));

/** What stands open in the list of decisions, and how many times each list fills its pane. */
function length() {
  return app.page.evaluate(() => {
    const count = (selector: string) => document.querySelectorAll(`:is(.is-findings, .is-speakers) ${selector}`).length;
    const screens = [...document.querySelectorAll(".debrief-pane:not([inert], .is-transcript) > .debrief-scroll")].map(
      (list) => (list.scrollHeight / list.clientHeight).toFixed(1),
    );
    const decisions = `${count(".debrief-question")} questions, ${count(".debrief-tick")} ticks`;
    return `${decisions}, ${screens.join(" and ")} screens`;
  });
}

async function print(name: string) {
  await planned(app);
  await screenshots(app, name);
  process.stdout.write(`${name}: ${await length()}\n`);
}

test.each(games)("%s", { timeout: 600_000 }, async (game) => {
  const files = filesIn(join(VAULTS, game));
  const [transcript = ""] = readdirSync(join(VAULTS, game, "transcripts"));
  const reply = join(REPLIES, `${game}.json`);
  await readWithModel(app, { files }, transcript, async () => {
    await print(`${game}-before`);
    await app.press("Go on without a model");
    await print(`${game}-outline`);
    return REPLIES && existsSync(reply) ? readFileSync(reply, "utf8") : undefined;
  });
  if (app.requests.length > 0) await print(`${game}-model`);
});

// A review's decisions outlast an undo, and a correction of its transcript.

import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { careful, FILES, setUp, TRANSCRIPT } from "../model/session";
import { findTurn, planned, turn } from "./helpers";
import { cli } from "../support";

const RECAP = "sessions/session-001-recap.md";

test("on the command line, the run after an undo starts from the undone decisions", async () => {
  const { vault, server, debrief } = await setUp(careful);
  const items = (await cli(vault, ["debrief", "game.txt", "--items", ...server.flags()])).stdout;
  const [toll] = /event:\w+/.exec(items.slice(items.lastIndexOf("\n", items.indexOf("Tansy paid"))))!;
  await debrief(["--untick", toll, "--title", "Small Change", "--apply"]);
  const first = vault.files();
  expect(first[RECAP]).not.toContain("Tansy paid");
  expect((await cli(vault, ["undo"])).stderr).toContain("decisions are kept");

  expect((await debrief(["--apply"])).stderr).toContain("undone=keep|start-over");
  expect(vault.files()).toEqual(first);
  await cli(vault, ["undo"]);
  vault.write({ "game.txt": TRANSCRIPT.replace("Friday", "Saturday") });
  const { result } = await debrief(["--title", "Large Change"]);
  expect([result.title, JSON.stringify(result.events).includes("Tansy paid")]).toEqual(["Large Change", false]);

  await debrief(["--answer", "undone=start-over", "--apply"]);
  expect(vault.read(RECAP)).toMatch(/The Toll at Dusk[^]*Tansy paid/);
  await cli(vault, ["undo"]);
  expect((await debrief()).stderr).not.toContain("You undid");
});

test("undoing a redo does not make the next run a redo", async () => {
  const { vault, debrief } = await setUp(careful);
  await debrief(["--apply"]);
  await debrief(["--redo", "--title", "Small Change", "--apply"]);
  await cli(vault, ["undo"]);
  expect((await debrief(["--apply"])).result.changes).toEqual([]);
});

const app = useObsidian();
const title = () => app.page.getByLabel("Title");

async function openReview() {
  // A command does not start while its last run is still winding down.
  const prompts = () => app.runCommand("debrief-file").then(() => app.page.locator(".prompt").count());
  await expect.poll(prompts, { interval: 250 }).toBe(1);
  await app.choose("game");
  await planned(app);
}

async function decide() {
  await app.start({ files: FILES });
  await openReview();
  await title().fill("Small Change");
  await app.page.locator(".debrief-item", { hasText: "cellar map" }).getByRole("checkbox").first().uncheck();
  await findTurn(app, "Przemek");
  await turn(app, "Przemek").waitFor();
  await app.press(/^Off the record/);
  await planned(app);
}

async function expectDecided() {
  await openReview();
  expect(await title().inputValue()).toBe("Small Change");
  await app.press(/^Accept/);
  await app.page.locator(".debrief-report-modal").waitFor();
  await app.page.keyboard.press("Escape");
  const files = await app.files();
  expect(files[RECAP]).toContain("Small Change");
  expect(files[RECAP]).not.toMatch(/cell[ae]r map/);
  expect(files["sessions/records/session-001-record.md"]).toContain("otr1-");
}

test("in the plugin, a corrected transcript and then an undo keep the review's decisions", async () => {
  await decide();
  await app.press("Finish later");
  await expect.poll(async () => Object.values(await app.files({ hidden: true })).join()).toContain("otr1-");
  await app.write("game.txt", `Ben: Is this on?\n${TRANSCRIPT.replace("cellar", "celler").replace("rent", "rant")}`);
  await expectDecided();

  await app.runCommand("undo");
  await app.press(/^Undo$/);
  await app.page.getByText("Your review is kept").waitFor();
  await app.screenshot("undone");
  await app.page.keyboard.press("Escape");
  expect(await app.read(RECAP)).toBeUndefined();
  await expectDecided();
});

import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { LOG, ROOT, STATE } from "./game";

const app = useObsidian();

test("a session is played from the keyboard, with the status bar following", async () => {
  await app.start({ files: STATE });
  const { keyboard } = app.page;
  await app.runCommand("ironsworn-new");
  await app.modal().getByRole("textbox").fill("ragged-coast");
  await keyboard.press("Enter");
  await app.modal().getByText("Sefa Arnwick has 5 health").waitFor();
  await app.screenshot("ironsworn-new");
  await keyboard.press("Escape");

  const status = app.page.getByText("Sefa Arnwick · session 1");
  await status.click();
  await app.modal().getByText("Roll for Sefa Arnwick").waitFor();
  await keyboard.type("i");
  await keyboard.press("Tab");
  await keyboard.press("Tab");
  await keyboard.type("1 3 11");
  await keyboard.press("Enter");
  await app.modal().getByText("It was given 1, 3, 11").waitFor();
  await app.screenshot("ironsworn-roll");
  await app.modal().getByLabel("Your own dice").fill("1 3 9");
  await keyboard.press("Enter");
  await app.press("Burn momentum");
  await app.notice("Weak hit");
  expect(await status.textContent()).toContain("momentum +2");

  await app.runCommand("ironsworn-note");
  await app.modal().getByRole("textbox").fill("The ice holds.");
  await keyboard.press("Enter");
  await app.notice("Noted");
  await app.runCommand("ironsworn-end");
  await app.modal().getByText("Momentum is +4 on the sheet but +2 in the log").waitFor();
  await app.screenshot("ironsworn-end");
  await keyboard.press("Escape");
  expect(await app.read(LOG)).toMatch(/Note: .* The ice holds\.[^]*Ended[^]*label=iron .* → miss[^]*burn momentum=4→2/);

  await app.runCommand("ironsworn-sheet");
  await app.press(/^(Accept|Apply|Write)/);
  await app.modal().getByText("Sheet brought up to the log").waitFor();
  await keyboard.press("Escape");
  expect(await app.read(`${ROOT}/CHARACTER.md`)).toContain("**Momentum:** +2 (max");

  await app.runCommand("ironsworn-roll");
  await app.press("Resume");
  await app.modal().getByText("The story stopped at “The ice holds”").waitFor();
});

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

test("an empty vault gets a character and a vow, and a roll's notice leads with its result", async () => {
  await app.start({ files: {} });
  const { keyboard } = app.page;
  await app.runCommand("ironsworn-new");
  await app.modal().getByRole("textbox").fill("ragged-coast");
  await keyboard.press("Enter");
  await app.press("Create the sheet");
  await app.modal().getByText("The character needs a name").waitFor();
  await app.modal().getByLabel("Name").fill("Sefa");
  await app.screenshot("ironsworn-character");
  await keyboard.press("Enter");
  await app.modal().getByText("Sefa has 5 health").waitFor();
  await keyboard.press("Escape");

  await app.runCommand("ironsworn-vow");
  await app.modal().getByLabel("Vow", { exact: true }).fill("Find the bell");
  await app.screenshot("ironsworn-vow");
  await keyboard.press("Enter");
  await app.notice("Vow sworn");
  expect(await app.read(`${ROOT}/VOWS.md`)).toContain("### Find the bell (dangerous, 0/40 ticks)");

  await app.runCommand("ironsworn-roll");
  await app.modal().getByRole("combobox").selectOption({ label: "Harm" });
  await app.modal().getByLabel("Your own dice").fill("6 1 2");
  await keyboard.press("Enter");
  await app.page.getByText(/^Strong hit .*Health 5 → 4.*Choose: gain 1 momentum/s).waitFor();
  await app.screenshot("ironsworn-choice");
});

import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { MORNING } from "./chats";

const app = useObsidian();

test("pasted work becomes a note, with a comment and a PR summary to copy", async () => {
  await app.start();
  await app.runCommand("summary-text");
  await app.modal().getByRole("textbox").fill(MORNING);
  await app.press("Continue");
  await app.modal().getByLabel("Which project").fill("billing");
  await app.press("Continue");
  const ticket = app.modal().getByRole("textbox", { name: "Ticket", exact: true });
  await ticket.fill("BILL-71");
  await ticket.blur();
  await app.modal().getByText("BILL-71_2026-05-04").first().waitFor({ state: "attached" });
  await app.screenshot("summary-review");
  await app.press(/^(Accept|Apply|Write)/);
  await app.modal().getByText("Work summary created").waitFor();
  await app.screenshot("summary-report");
  expect(await app.modal().getByRole("button", { name: /Copy/ }).count()).toBe(2);
  expect(Object.keys(await app.files())).toEqual([expect.stringMatching(/^sessions\/billing\/BILL-71_2026-05-04_/)]);
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { screenshots, tab } from "../review/helpers";
import { projectPath } from "../support";
import { MORNING } from "./chats";

const app = useObsidian();
const sample = (name: string) => readFileSync(projectPath(`tests/fixtures/readers/${name}`));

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

async function openTranscriptOf(name: string, conversation?: string) {
  await app.start({ files: { [name]: sample(name) } });
  await app.runCommand("summary-file");
  await app.choose(name);
  if (conversation) await app.choose(conversation);
  await app.modal().getByLabel("Which project").fill("abbey");
  await app.press("Continue");
  await tab(app, "Transcript");
  return app.page.locator(".debrief-turns").innerText();
}

test("an account's export asks which conversation is meant", async () => {
  const turns = await openTranscriptOf("chatgpt-export-a.json", "Naming the abbey mule");
  expect([turns.includes("mule"), turns.includes("eels")]).toEqual([true, false]);
});

test("what was not read as speech can be seen beside the turns", async () => {
  expect(await openTranscriptOf("summary-below-a.md")).not.toContain("eel run");
  await app.press(/words not read as speech/);
  expect(await app.page.locator(".debrief-left-out").innerText()).toMatch(/line 21, a summary: .*eel run/);
  await screenshots(app, "left-out");
});

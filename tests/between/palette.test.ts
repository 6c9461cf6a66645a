import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { accept, dialog } from "../plugin/table";
import { planned, row } from "../review/helpers";
import { CONTEXT, npc, recap } from "./campaign";

const app = useObsidian();

const files = {
  "campaign-context.md": CONTEXT,
  "npcs/maud-ferrow.md": npc("Maud Ferrow"),
  "npcs/grey-pilot.md": npc("Grey Pilot", "", "\nMasked.\n"),
  "sessions/1.md": recap(1, "It rained."),
  "sessions/2.md": recap(
    2,
    "## Events\n\n- [[maud-ferrow|Maud Ferrow]] rowed.\n- The [[grey-pilot|Grey Pilot]] fled.\n\n## Rewards\n\n- A rope",
    "source: transcripts/night.txt\n",
  ),
  "transcripts/night.txt": "Mara: Maud Ferrow rows you over.\nJon: I pay her.\nMara: She nods.\nAda: I look around.\n",
};

test.each([
  ["prep-sheet", "prep/session-003-prep.md", "## Previously On"],
  ["item-ledger", "item-ledger.md", "Holds: Rope"],
  ["vocabulary", "vocabulary.md", "Bram Otter, Wick"],
  ["campaign-overview", "campaign-overview.md", "```mermaid"],
])("%s writes its note once it is accepted", async (command, path, text) => {
  await app.start({ files });
  await app.runCommand(command);
  await planned(app);
  await app.screenshot(command);
  expect(await app.files()).toEqual(files);
  await accept(app);
  expect(await app.read(path)).toContain(text);
});

test("player-recap reads the transcript, takes a tick for an unheard name, and offers the messages", async () => {
  await app.start({ files });
  await app.runCommand("player-recap");
  await app.choose("Session 002");
  expect(await dialog(app, "has heard 1 name")).toContain("Grey Pilot");
  await app.screenshot("player-recap");
  await row(app, "Grey Pilot").getByRole("checkbox").check();
  await row(app, "Grey Pilot fled").waitFor();
  await app.page.locator(".debrief-accept").click();
  const report = await app.page.locator(".debrief-report-modal").innerText();
  expect(report).toContain("- Maud Ferrow rowed.\n- The Grey Pilot fled.");
  expect(await app.read("player-recaps/session-002-player-recap.md")).toContain("- The Grey Pilot fled.");
});

test("merge-notes asks for both notes", async () => {
  await app.start({ files });
  await app.runCommand("merge-notes");
  await app.choose("Grey Pilot");
  await app.page.getByPlaceholder("Merge Grey Pilot into").waitFor();
  await app.choose("Maud Ferrow");
  await accept(app);
  expect(await app.read("npcs/grey-pilot.md")).toBeUndefined();
  expect(await app.read("npcs/maud-ferrow.md")).toContain("Masked.");
});

test("fix-name asks for the note and its name", async () => {
  await app.start({ files });
  await app.runCommand("fix-name");
  await app.choose("Maud Ferrow");
  await app.page.getByLabel("The right name").fill("Maude Farrow");
  await app.press("Continue");
  await accept(app);
  expect(await app.read("sessions/2.md")).toContain("[[maude-farrow|Maude Farrow]] rowed.");
  expect(await app.read("npcs/maud-ferrow.md")).toBeUndefined();
  expect(await app.read(".trash/maud-ferrow.md")).toBeUndefined();
  expect(await app.read("transcripts/night.txt")).toBe(files["transcripts/night.txt"]);
});

test("check-campaign shows its report at once when there is nothing to decide", async () => {
  await app.start({ files: { ...files, "loose.md": "[[Nowhere]]" } });
  await app.runCommand("check-campaign");
  expect(await dialog(app, "1 dead link")).toContain("line 1: Nowhere");
});

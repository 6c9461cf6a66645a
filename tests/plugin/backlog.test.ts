import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { findTurn } from "../review/helpers";
import { accept, CONTEXT, dialog, recap, talkWith } from "./table";

const app = useObsidian();

const FILES = {
  "campaign-context.md": CONTEXT,
  "logs/game 10.txt": talkWith("Runa Holm"),
  "logs/game 2.txt": talkWith("Ilse Varga"),
};

test("a folder is debriefed in natural order past a bad file, and never twice", async () => {
  const twin = { "logs/game 2.docx": "the same session in another format", "logs/About.md": "Kept by Jon." };
  await app.start({ files: { ...FILES, ...twin, "logs/game 3.txt": "" }, phone: true, theme: "dark" });
  await app.openFileMenu("logs");
  await app.choose("Debrief the transcripts in this folder");
  await dialog(app, "Debrief a backlog");
  expect(await app.page.locator("label:has(:checked)").allInnerTexts()).toEqual([
    "game 2.txt",
    "game 3.txt",
    "game 10.txt",
  ]);
  await app.screenshot("backlog");
  await app.press("Accept all");
  expect(await dialog(app, "Backlog complete")).toMatch(/Skipped\s+.*game 3\.txt/);
  await app.screenshot("backlog-report");
  await app.press("Done");

  const files = await app.files();
  expect(files[recap(2)]).toContain("Ilse");
  expect(files[recap(10)]).toContain("Runa");

  await app.runCommand("debrief-folder");
  await app.choose("logs");
  await app.press("Review each");
  expect(await dialog(app, "Backlog complete")).toContain("game 10.txt: debriefed before");
  expect(await app.files()).toEqual(files);
});

test("each session can be reviewed, and one that is closed can be skipped", async () => {
  await app.start({ files: FILES });
  await app.runCommand("debrief-folder");
  await app.choose("logs");
  await app.press("Review each");
  await app.page.locator(".debrief-accept").waitFor();
  await app.page.keyboard.press("Escape");
  await app.press("Skip it and go on");
  await accept(app);
  expect(await dialog(app, "Backlog complete")).toContain("game 2.txt: not accepted");
  expect(await app.read(recap(10))).toContain("Runa");
});

test("accepting all stops for an unfinished review, which may have turns off the record", async () => {
  await app.start({ files: FILES });
  await app.runCommand("debrief-file");
  await app.choose("game 10.txt");
  await findTurn(app, "torn chart");
  await app.press("Off the record");
  await app.press("Finish later");

  await app.runCommand("debrief-folder");
  await app.choose("logs");
  await app.press("Accept all");
  await dialog(app, "Your edits from");
  await accept(app);
  await dialog(app, "Backlog complete");
  expect(await app.read(recap(2))).toContain("Ilse");
  expect(await app.read("sessions/records/session-010-record.md")).toContain("otr1-");
  expect(await app.read("sessions/records/session-010-record.md")).not.toContain("torn chart");
});

test("a failed write stops it, and the report says what is left", async () => {
  await app.start({ files: FILES });
  await app.failWrites({ path: recap(10) });
  await app.runCommand("debrief-folder");
  await app.choose("logs");
  await app.press("Accept all");
  expect(await dialog(app, "Backlog stopped")).toMatch(/no space[^]*session-002[^]*Still to do\s+logs\/game 10\.txt/);
  expect(JSON.stringify(await app.files())).not.toContain("runa-holm");
});

test("it shows its progress, and a cancel keeps the sessions that are done", async () => {
  await app.start({ files: FILES });
  await app.page.evaluate(() => {
    const readBinary = host.disk.readBinary.bind(host.disk);
    const released = new Promise((resolve) => (window.release = resolve));
    host.disk.readBinary = async (path) => (path.includes("game 10") && (await released), readBinary(path));
  });
  await app.runCommand("debrief-folder");
  await app.choose("logs");
  await app.press("Accept all");
  await dialog(app, "game 10.txt (2 of 2)");
  await app.screenshot("backlog-progress");
  await app.press("Cancel");
  await app.page.evaluate(() => release());
  expect(await dialog(app, "Backlog stopped")).toMatch(/Still to do\s+logs\/game 10\.txt/);
  expect(await app.read(recap(2))).toContain("Ilse");
  expect(await app.read(recap(10))).toBeUndefined();
});

test("a folder of the GM's own recaps becomes a wiki, and stays as it was written", async () => {
  const own = {
    "log/Session 1.md": "We met Torvald Brack, who promised us a boat.\n",
    "log/Index.md": "All of them.\n",
  };
  await app.start({ files: { "campaign-context.md": CONTEXT, ...own } });
  await app.openFileMenu("log");
  await app.choose("Use its notes as recaps");
  expect(await dialog(app, "Use these notes as recaps")).not.toContain("Index");
  await app.screenshot("own-recaps");
  await app.press("Review each");
  await app.page.locator(".debrief-accept").waitFor();
  await app.screenshot("own-recap-review");
  await accept(app);
  expect(await dialog(app, "Backlog complete")).toContain("Session 1");
  expect(await app.files()).toMatchObject({ ...own, "npcs/torvald-brack.md": expect.stringContaining("a boat") });
});

import { describe, expect, test } from "vitest";
import { useObsidian } from "../host";
import { tab, turn } from "../review/helpers";
import { brokenLinks, cliOk, tempVault } from "../support";
import { accept, CONTEXT, dialog, HESTER, NPC, openReview, recap, TALK, talkWith, VAULT } from "./table";

const app = useObsidian();

describe("the ribbon", () => {
  test.each([
    { where: "in a worker", workers: true },
    { where: "on the main thread", workers: false },
  ])("debriefs the open transcript $where, as the command line does", async ({ workers }) => {
    await app.start({ files: VAULT, workers });
    await app.openFile("transcripts/night.md");
    expect(await app.page.evaluate(() => [host.workers.length, host.disk.writes])).toEqual([0, []]);
    await app.clickRibbon();
    await app.page.locator(".debrief-accept").waitFor();
    expect(await app.files()).toEqual(VAULT);
    await accept(app);

    const files = await app.files();
    expect(files[recap(1)]).toContain("[[hester-quill|Hester Quill]]");
    expect(files["npcs/torvald-brack.md"]).toContain("name: Torvald Brack");
    expect(brokenLinks(files)).toEqual([]);
    expect(await app.page.evaluate(() => host.workers.length)).toBe(Number(workers));

    const twin = tempVault(VAULT);
    const date = /^date: (.*)$/m.exec(files[recap(1)])[1];
    await cliOk(twin, ["debrief", twin.path("transcripts/night.md"), "--apply", "--date", date]);
    expect(files).toEqual(twin.files());
  });

  test("knows a transcript by its turns, and offers a picker for any other note", async () => {
    await app.start({
      files: { ...VAULT, "Friday.md": TALK, "logs/game 9.vtt": "", "logs/game 10.vtt": "", "map.png": "" },
    });
    await app.openFile(NPC);
    await app.clickRibbon();
    await app.page.locator(".suggestion-item").first().waitFor();
    expect(await app.page.locator(".suggestion-title").allInnerTexts()).toEqual([
      "Choose files from outside the vault…",
      ...["night.md", "game 10.vtt", "game 9.vtt", "hester-quill.md", "campaign-context.md", "Friday.md"],
    ]);
    await app.screenshot("picker");
    await app.page.keyboard.press("Escape");

    await app.openFile("Friday.md");
    await app.clickRibbon();
    await accept(app);
    expect(await app.read(recap(1))).toContain("Friday.md");
  });
});

describe("a debrief starts from", () => {
  test("the current note, with what is not saved yet", async () => {
    await app.start({ files: VAULT, autosave: false });
    expect(await app.commands()).not.toContain("debrief-note");
    await app.openFile("transcripts/night.md");
    await app.editor().fill(talkWith("Ilse Varga"));
    await app.runCommand("debrief-note");
    await accept(app);
    expect(await app.read(recap(1))).toContain("Ilse Varga");
  });

  test("the picker, which readies the engine without a trace and still sees later changes", async () => {
    await app.start({ files: VAULT });
    await app.runCommand("debrief-file");
    await app.page.locator(".suggestion-item").first().waitFor();
    await expect.poll(() => app.page.evaluate(() => host.workers.length)).toBe(1);
    await app.write("npcs/the-ferryman.md", "---\nname: Torvald Brack\n---\n");
    await app.modal().getByRole("textbox").fill("night");
    await app.page.keyboard.press("Enter");
    await accept(app);

    const files = await app.files();
    expect(files[recap(1)]).toContain("[[the-ferryman|Torvald Brack]]");
    expect(JSON.stringify(files)).not.toMatch(/rehearsal|Alder Mill/);
  });

  test("a file that Obsidian hides, in UTF-16, found with the keyboard", async () => {
    await app.start({ files: VAULT });
    await app.write("logs/friday.txt", Buffer.from(`\uFEFF${talkWith("Zoë Varga")}`, "utf16le"));
    await app.runCommand("debrief-file");
    await app.modal().getByRole("textbox").fill("friday");
    await app.page.keyboard.press("Enter");
    await accept(app);
    expect(await app.read(recap(1))).toContain("Zoë Varga");
  });

  test("several files outside the vault, as one session in natural order", async () => {
    await app.start({ files: VAULT });
    await app.runCommand("debrief-file");
    const chooser = app.page.waitForEvent("filechooser");
    await app.choose("outside the vault");
    const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await app.screenshot("outside-files");
    await (await chooser).setFiles([file("part 10.txt", talkWith("Ilse Varga")), file("part 9.txt", TALK)]);
    await accept(app);
    const files = await app.files();
    expect(files["sessions/records/session-001-record.md"]).toMatch(/Torvald[^]*Ilse/);
    expect(files[recap(2)]).toBeUndefined();
    expect(files["transcripts/session-001-transcript.md"]).toContain(TALK);
  });

  test("a dropped file", async () => {
    await app.start({ files: VAULT });
    await app.runCommand("debrief-file");
    await app.choose("outside the vault");
    await app.page.locator(".debrief-drop").evaluate((zone, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "friday.txt"));
      zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, talkWith("Ilse Varga"));
    await accept(app);
    expect(await app.read(recap(1))).toContain("Ilse Varga");
  });

  test("pasted text, which outlives a closed dialog and a restart", async () => {
    await app.start({ files: VAULT });
    await app.runCommand("debrief-text");
    await app.press("Debrief");
    await dialog(app, "Type or paste something first.");
    await app.modal().getByRole("textbox").fill(talkWith("Ilse Varga"));
    await app.screenshot("paste");
    await app.page.keyboard.press("Escape");

    await app.runCommand("debrief-text");
    expect(await app.modal().getByRole("textbox").inputValue()).toBe(talkWith("Ilse Varga"));
    await app.page.keyboard.press("Control+Enter");
    await app.page.locator(".debrief-accept").waitFor();
    await app.restart();

    await app.runCommand("debrief-text");
    await app.choose("Unfinished");
    await app.press("Continue the review");
    await accept(app);
    expect(await app.read("transcripts/session-001-transcript.md")).toContain(talkWith("Ilse Varga"));
  });

  test("the menu of a file, or of several", async () => {
    const more = { "a.txt": talkWith("Ilse Varga"), "b.txt": talkWith("Runa Holm"), "map.png": "" };
    await app.start({ files: { ...VAULT, ...more }, allFileTypes: true });
    await app.openFileMenu("a.txt", "map.png");
    expect(await app.page.locator(".menu-item").count()).toBe(0);
    await app.page.keyboard.press("Escape");

    await app.openFileMenu("transcripts/night.md");
    await app.choose("Debrief this session");
    await accept(app);
    await app.openFileMenu("b.txt", "a.txt");
    await app.choose("Debrief these 2 files as one session");
    await accept(app);
    expect(await app.read(recap(2))).toMatch(/Ilse[^]*Runa/);
  });
});

describe("the campaign", () => {
  test("is set up when there is none, and then the debrief carries on", async () => {
    await app.start({ files: { "transcripts/night.md": TALK } });
    await app.runCommand("debrief-file");
    await app.choose("night.md");
    await dialog(app, "Set up a campaign first?");
    await app.screenshot("no-campaign");
    await app.press("Set up a campaign");
    await app.choose("The whole vault");
    const jon = app.page.locator(".debrief-question", { hasText: "Who is “Jon”?" });
    await jon.getByLabel("Character").fill("Wren Halloway");
    expect(await app.page.getByRole("combobox", { name: "Who is “Mara”?" }).inputValue()).toBe("GM");
    await app.screenshot("setup");
    await accept(app);
    expect(await app.read("campaign-context.md")).toMatch(/gm: Mara[^]*name: Jon\s+character: Wren Halloway/);
    await accept(app);
    expect(Object.keys(await app.files())).toEqual(expect.arrayContaining(["campaign-context.md", recap(1)]));
  });

  test("can be set up in a new folder, whose name is checked", async () => {
    await app.start();
    await app.runCommand("set-up-campaign");
    await app.choose("A new folder");
    for (const [name, fault] of [
      ["Salt: Ash", "cannot hold"],
      ["../Salt", "with a dot"],
    ]) {
      await app.modal().getByRole("textbox").fill(name);
      await app.page.keyboard.press("Enter");
      await dialog(app, fault);
    }
    await app.modal().getByRole("textbox").fill("Games/Salt and Ash/");
    await app.page.keyboard.press("Enter");
    await accept(app);
    expect(await app.files()).toHaveProperty(["Games/Salt and Ash/campaign-context.md"]);
  });

  test("is asked for when there are several", async () => {
    await app.start({
      files: { "Salt/campaign-context.md": CONTEXT, "Ash/campaign-context.md": CONTEXT, "night.md": TALK },
    });
    await app.runCommand("debrief-file");
    await app.choose("night.md");
    await app.page.getByPlaceholder("Which campaign").waitFor();
    await app.choose("Salt");
    await accept(app);
    expect(await app.files()).toHaveProperty([`Salt/${recap(1)}`]);
  });
});

test("a file that is split gets a review for each session, and what is off the record stays so", async () => {
  const both = `# Session 1\n\n${TALK}\n# Session 2\n\n${talkWith("Ilse Varga")}`;
  await app.start({ files: { ...VAULT, "transcripts/night.md": both } });
  await openReview(app);
  await app.modal().getByRole("radio", { name: /split/i }).check();
  await tab(app, "Transcript");
  await turn(app, "torn chart").click();
  await app.press("Off the record");
  await app.page.locator(".debrief-accept[aria-disabled=false]").waitFor();
  await accept(app);
  await accept(app);
  expect(await app.read(recap(1))).not.toContain("Ilse");
  expect(await app.read(recap(2))).toContain("Ilse");
  expect(await app.read(recap(2))).not.toContain("torn chart");
});

test.each([
  { what: "an empty file", files: { "transcripts/night.md": " \n" }, cause: /night\.md.*(empty|no )/ },
  { what: "a PDF", files: { "transcripts/night.md": "%PDF-1.7\n\0\0\0\u0001" }, cause: /night\.md.*PDF/ },
  {
    what: "a broken context",
    files: { "campaign-context.md": "---\nplayers: [\n---\n" },
    cause: /campaign-context\.md.*YAML/,
  },
])("$what gets a message that names it, and nothing is written", async ({ files, cause }) => {
  await app.start({ files: { ...VAULT, ...files } });
  await app.runCommand("debrief-file");
  await app.choose("night.md");
  expect(await dialog(app, "Could not go on")).toMatch(cause);
  await app.screenshot("problem");
  expect(await app.page.evaluate(() => host.disk.writes)).toEqual([]);
});

test("a file over 100 MB is refused before it is read", async () => {
  await app.start({ files: VAULT });
  await app.page.evaluate(() => host.disk.put("huge.txt", new Uint8Array(101 << 20)));
  await app.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.sent = [];
    Worker.prototype.postMessage = function (message, transfer) {
      sent.push(...(message.request?.sources ?? []).map(({ name }) => name));
      postMessage.call(this, message, transfer);
    };
  });
  await app.runCommand("debrief-file");
  await app.choose("huge.txt");
  expect(await dialog(app, "Could not go on")).toContain("huge.txt is larger than 100 MB");
  expect(await app.page.evaluate(() => window.sent)).not.toContain("huge.txt");
});

describe("the current note", () => {
  const note = '---\ntags: [prep, "town"]\n---\nAsk Hester Quill.\n';

  test.each([
    { markdownLinks: false, link: "[[hester-quill|Hester Quill]]" },
    { markdownLinks: true, link: "[Hester Quill](npcs/hester-quill.md)" },
  ])("is linked in the vault's style: $link", async ({ markdownLinks, link }) => {
    await app.start({ files: { ...VAULT, "prep.md": note }, markdownLinks });
    await app.openFile("prep.md");
    await app.runCommand("link-note");
    await accept(app);
    expect(await app.editor().inputValue()).toBe(note.replace("Hester Quill", link));
    // The command does nothing until its first run has wound down.
    const notice = app.page.locator(".notice", { hasText: "prep.md has no names left to link." });
    await expect.poll(() => app.runCommand("link-note").then(() => notice.count())).toBeGreaterThan(0);
  });

  test("has its properties converted, with no campaign needed", async () => {
    await app.start({ files: { "prep.md": note, [NPC]: HESTER } });
    await app.openFile("prep.md");
    await app.runCommand("convert-properties");
    await accept(app);
    expect(await app.read("prep.md")).toBe("---\ntags:\n  - prep\n  - town\n---\nAsk Hester Quill.\n");
  });
});

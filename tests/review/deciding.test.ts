import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { useObsidian } from "../host";
import { inProject } from "../host/site";
import { accept, exampleFiles, RECAP, startReview, TRANSCRIPT, readWithModel } from "./example";
import {
  findTurn,
  focused,
  group,
  inRecap,
  planned,
  plannedFiles,
  pressIn,
  row,
  screenshots,
  selectWords,
  shownFile,
  tab,
  tickPassage,
  turn,
  unfoldOffers,
} from "./helpers";

const app = useObsidian();
const recapPreview = () => shownFile(app, "session-003-recap.md");
const JORY = /^Jory Pell$/;

test("shows what needs judgement first, folds what is doubtful, and gives each claim its source", async () => {
  await startReview(app);
  await screenshots(app, "review");
  const headings = await app.page.locator(".debrief-section h3").allInnerTexts();
  expect(headings.filter((heading) => heading !== "Names")).toEqual(
    ["Continuity flags", "New notes", "The rest", "Events", "Reminders"], //
  );
  expect(await group(app, "new-notes").locator("header").innerText()).toMatch(/\d+ of \d+/);
  expect(await app.page.locator(".is-findings .debrief-item:not(:has(.debrief-source))").allInnerTexts()).toEqual([]);

  expect(await app.page.locator(".debrief-doubt").count()).toBe(0);
  await unfoldOffers(app, "new-notes");
  const doubtful = app.page.locator(".debrief-item:has(.debrief-doubt)").first();
  expect(await doubtful.getByRole("checkbox").isChecked()).toBe(false);

  await row(app, JORY).locator(".debrief-quote").click();
  const around = row(app, JORY).locator(".debrief-surroundings");
  expect(await around.locator(".debrief-turn").count()).toBe(5);
  const quote = await around.locator("mark").innerText();
  await app.modal().getByText("Show in the transcript").click();
  expect(await app.page.getByRole("option", { selected: true }).locator("mark").innerText()).toBe(quote);
  await screenshots(app, "surroundings");
  expect(await app.files()).toEqual(exampleFiles());
});

test("with the example's reply, it shows the recap as it will read", async () => {
  const reply = readFileSync(inProject("examples/session-3.reply.json"), "utf8");
  await readWithModel(app, { files: exampleFiles() }, "session-3", () => Promise.resolve(reply));
  await screenshots(app, "example");
  expect(await app.page.getByLabel("Title").inputValue()).toBe("The Empty Cradle");
  await accept(app);
  expect((await app.files())[RECAP]).toMatch(/## The Story\n\nOver breakfast[^]*## Best Moments/);
});

test("ticks, edits, additions and fields reach the preview, and then the notes", async () => {
  await startReview(app);
  await row(app, JORY).getByRole("checkbox").uncheck();
  expect(await plannedFiles(app)).not.toContain("jory-pell.md");

  await tab(app, "Recap");
  await app.page.getByPlaceholder("What happened?").nth(1).fill("They climbed the stair.");
  await tickPassage(app, "porridge");
  await row(app, "porridge").getByRole("button", { name: "Edit" }).click();
  await app.page.getByRole("textbox", { name: "Text" }).fill("Breakfast was <b>thin</b>.");
  // One click both ends the edit and does its own work, though the editor's closing moves the button.
  await app.press("Add event");
  await app.page.keyboard.type("The cat stole a pencil.");
  await app.page.keyboard.press("Enter");
  await app.page.getByLabel("Title").fill("Small Bowls");
  await app.page.getByLabel("Date", { exact: true }).fill("2026-03-06");
  const preview = await recapPreview();
  for (const text of [
    "Breakfast was <b>thin</b>.",
    "They climbed the stair.",
    "The cat stole a pencil.",
    "Small Bowls",
    "2026-03-06",
  ]) {
    expect(preview).toContain(text);
  }
  await inRecap(app, () => pressIn(app, "The cat stole", "Remove"));
  expect(await recapPreview()).not.toContain("The cat stole");

  await findTurn(app, "bag of crisps");
  await selectWords(app, "is there another one");
  await app.page.getByLabel("Add as").selectOption("Reminders");
  await app.press(/^Add$/);
  await screenshots(app, "selection");
  await inRecap(app, () => pressIn(app, "is there another one", "What was said"));
  expect(await group(app, "reminders").innerText()).toMatch(/is there another one\s+Callum, line 57/);

  await accept(app);
  const files = await app.files();
  expect(files[RECAP]).toMatch(/# Session 003.*Small Bowls[^]*Breakfast was[^]*is there another one/);
  expect(files["sessions/records/session-003-record.md"]).toContain("“is there another one” — Dagny Holt, line 57");
  expect(Object.keys(files)).not.toContain("npcs/jory-pell.md");
});

describe("an entity", () => {
  test("a rename flows through every note, can be taken back, and is remembered", async () => {
    await startReview(app);
    const rename = async () => {
      await pressIn(app, JORY, "Rename");
      await app.page.getByRole("textbox", { name: "Name", exact: true }).fill("Jorey Pelle");
      await app.page.keyboard.press("Enter");
    };
    await rename();
    expect(await plannedFiles(app)).toContain("jorey-pelle.md");
    expect(await shownFile(app, "timeline.md")).toMatch(/Jorey Pelle/);
    await screenshots(app, "diff");
    await pressIn(app, /^Jorey Pelle$/, "Undo rename");
    expect(await plannedFiles(app)).toContain("jory-pell.md");
    await rename();
    await accept(app);
    expect(await app.read("glossary.md")).toMatch(/Jory Pell.*Jorey Pelle/);
  });

  test("a change of kind, a merge and an ignore can each be taken back", async () => {
    await startReview(app);
    const original = await plannedFiles(app);
    await pressIn(app, JORY, "Change kind or merge");
    await app.page.getByRole("combobox", { name: "Kind" }).selectOption("Faction");
    expect(await focused(app)).toMatch(/^Kind/);
    expect(await shownFile(app, "jory-pell.md")).toContain("factions/jory-pell.md");
    await pressIn(app, JORY, "Undo kind");
    expect(await shownFile(app, "jory-pell.md")).toContain("npcs/jory-pell.md");

    for (const target of ["Dunstan Crake", "Margravine", "Sefa Marrowind"]) {
      await app.page.getByRole("combobox", { name: "Merge into" }).selectOption(target);
      expect(await plannedFiles(app)).not.toContain("jory-pell.md");
      expect(await row(app, JORY).innerText()).toContain(`Merged into ${target}.`);
    }
    await screenshots(app, "merge");
    await pressIn(app, JORY, "Undo merge");

    await pressIn(app, JORY, "Ignore for good");
    expect(await shownFile(app, "glossary.md")).toContain("Jory Pell");
    await pressIn(app, JORY, "Bring back");
    expect(await plannedFiles(app)).toEqual(original);
  });
});

test("a flag shows both sides, and one dismissed for good goes to the glossary and not the recap", async () => {
  await startReview(app);
  const flag = group(app, "flags").locator(".debrief-item", { hasText: "Lusk" }).first();
  expect(await flag.locator(".debrief-against").innerText()).toMatch(/npcs\/edwin-lusk.md, line \d+/);
  const text = await flag.locator(".debrief-item-text").innerText();
  expect(await recapPreview()).toContain(text);
  await flag.getByRole("button", { name: "Dismiss for good" }).click();
  expect(await recapPreview()).not.toContain(text);
  expect(await shownFile(app, "glossary.md")).toContain("Lusk");
});

test("a turn that is off the record reaches no note, and can be put back", async () => {
  await startReview(app);
  await tickPassage(app, "chandelier");
  await pressIn(app, "chandelier", "What was said");
  await row(app, "chandelier").locator(".debrief-quote").click();
  await app.press("Mark this turn off the record");
  expect(await recapPreview()).not.toContain("chandelier");
  await tab(app, "Transcript");
  await screenshots(app, "off-record");
  await app.press("Back on the record");
  expect(await recapPreview()).toContain("chandelier");
  await tab(app, "Transcript");
  await app.press(/^Off the record/);
  await accept(app);
  const holding = Object.entries(await app.files({ hidden: true })).filter(([, text]) => text.includes("chandelier"));
  expect(holding.map(([path]) => path)).toEqual([TRANSCRIPT]);
});

test("play starts and ends at a turn that is picked, and what is said around it is left out", async () => {
  await startReview(app);
  for (const [words, bound] of [
    ["you cross the square", "Play starts here"],
    ["like a dropped chandelier", "Play ends here"],
  ] as const) {
    await findTurn(app, words);
    await app.press(bound);
    await planned(app);
  }
  await screenshots(app, "play-ends");
  expect(await turn(app, "chandelier").getAttribute("class")).not.toContain("is-outside-play");
  expect(await turn(app, "My name's Jory Pell").getAttribute("class")).toContain("is-outside-play");
  expect((await plannedFiles(app)).filter((name) => /jory|hesper/.test(name))).toEqual(["hesper-quill.md"]);

  await tab(app, "Transcript");
  await app.press("Play ends here");
  expect(await plannedFiles(app)).toContain("jory-pell.md");
});

test("a speaker that was not asked about can be corrected too", async () => {
  await startReview(app);
  await app.press("Speakers");
  const jess = app.page.getByRole("combobox", { name: "Who is “Jess”?" });
  expect(await jess.locator(":checked").innerText()).toBe("Jess, playing Fennick");
  await jess.selectOption("nobody");
  expect(await shownFile(app, "glossary.md")).toMatch(/Jess.*nobody/);
});

test("the keyboard alone does a review, and every control has a name", async () => {
  await startReview(app);
  const { keyboard } = app.page;
  const tabTo = async (name: RegExp, key = "Tab") => {
    for (let presses = 0; presses < 80 && !name.test(await focused(app)); presses++) await keyboard.press(key);
    expect(await focused(app)).toMatch(name);
  };
  const tree = await app.page.getByRole("dialog", { name: "Debrief of session 003" }).ariaSnapshot();
  expect(tree.match(/^\s*- (button|checkbox|radio|textbox|combobox|tab)\b(?! ").*$/gm)).toBeNull();

  await tabTo(/^Decide whether/);
  await keyboard.press("ArrowDown");
  await keyboard.press("Space");
  const dropped = await focused(app);
  await keyboard.press("ArrowUp");
  const first = await focused(app);
  expect(await app.page.locator(":focus").evaluate((element) => getComputedStyle(element).outlineWidth)).toBe("2px");

  await keyboard.press("Enter");
  await keyboard.type(" Never mind.");
  await keyboard.press("Escape");
  expect(await focused(app)).toBe(first);
  await planned(app);
  await keyboard.press("Enter");
  await keyboard.type(" By key.");
  await keyboard.press("Enter");

  await app.page.getByRole("tab", { name: "Recap" }).focus();
  await keyboard.press("ArrowLeft");
  await keyboard.press("Tab");
  await keyboard.press("Tab");
  await keyboard.press("ArrowDown");
  await keyboard.press("Shift+ArrowDown");
  await tabTo(/^Off the record/);
  await keyboard.press("Enter");
  await app.page.getByText("2 turns off the record").waitFor();

  await keyboard.press("Control+Enter");
  await app.page.locator(".debrief-report-modal").waitFor();
  const recap = (await app.read(RECAP))?.replace(/\[\[(?:[^|\]]*\|)?|\]\]/g, "");
  expect(recap).toContain(`${first} By key.`);
  expect(recap).not.toContain(dropped);
});

test("on a phone the panes are tabs, taps pick several turns, and nothing is wider than the screen", async () => {
  await startReview(app, { phone: true });
  for (const name of ["Review", "Files", "Transcript"]) {
    await tab(app, name);
    await screenshots(app, `phone-${name}`);
    const tooWide = await app.page
      .locator(".debrief-review :is(.debrief-scroll, header, footer):visible")
      .evaluateAll((parts) => parts.filter((part) => part.scrollWidth > innerWidth).map((part) => part.className));
    expect(tooWide).toEqual([]);
  }
  await turn(app, "Mateo made soup").tap();
  await app.page.getByRole("button", { name: "Select more turns" }).tap();
  await turn(app, "Mateo made soup").locator("+ * + *").tap();
  await screenshots(app, "phone-passage");
  await app.press(/^Off the record/);
  await app.page.getByText("3 turns off the record").waitFor();
  await accept(app);
  await screenshots(app, "phone-report");
});

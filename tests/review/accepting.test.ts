import { describe, expect, test } from "vitest";
import { useObsidian } from "../host";
import { accept, exampleFiles, openReview, RECAP, startReview } from "./example";
import { focused, planned, screenshots, tab } from "./helpers";

const app = useObsidian();

test("the report follows the apply, and its files open", async () => {
  await startReview(app);
  await accept(app);
  await screenshots(app, "report");
  expect(await app.modal().innerText()).toContain("Session 003 Debrief Complete");
  await app.press("npcs/jory-pell.md");
  await expect.poll(() => app.activeFile()).toBe("npcs/jory-pell.md");
  expect(await app.modal().count()).toBe(0);

  await openReview(app);
  await screenshots(app, "again");
  await tab(app, "Files");
  expect(await app.page.locator(".is-files").innerText()).toContain(RECAP);
  expect(await app.page.getByRole("button", { name: "Accept" }).isDisabled()).toBe(true);
});

describe("a note that changed since the plan was shown", () => {
  const NOTE = "npcs/yeva-stroud.md";
  const edited = `${exampleFiles()[NOTE]}\nA late thought.\n`;

  async function expectSecondLook() {
    const before = await app.files();
    await app.press("Accept");
    const drift = app.page.locator(".debrief-drift");
    expect(await drift.innerText()).toMatch(/Nothing was written[^]*yeva-stroud.md changed/);
    await drift.locator("ins", { hasText: "A late thought." }).waitFor();
    expect(await app.files()).toEqual(before);
    await screenshots(app, "drift");
    await accept(app);
    expect(await app.read(NOTE)).toMatch(/Session 003[^]*A late thought/);
  }

  test("on disk", async () => {
    await startReview(app);
    await app.write(NOTE, edited);
    await expectSecondLook();
  });

  test("in an unsaved editor", async () => {
    await app.start({ files: exampleFiles(), autosave: false });
    await app.openFile(NOTE);
    await openReview(app);
    await app.editor().evaluate((area: HTMLTextAreaElement, text) => {
      area.value = text;
      area.dispatchEvent(new Event("input"));
    }, edited);
    await expectSecondLook();
  });
});

test("a failed write leaves the vault as it was and the review open, to try again", async () => {
  await startReview(app);
  await app.failWrites({ path: "timeline.md" });
  await app.press("Accept");
  expect(await app.page.getByRole("alert").innerText()).toContain("timeline.md");
  await screenshots(app, "failed");
  expect(await app.files()).toEqual(exampleFiles());
  await accept(app);
  expect(await app.read(RECAP)).toContain("session: 3");
});

test("a field's error blocks the accept, which leads to the field", async () => {
  await startReview(app);
  await app.page.getByRole("textbox", { name: "Session" }).fill("soon");
  await app.page.getByLabel("Title").press("Control+Enter");
  await expect.poll(() => focused(app)).toBe("Session");
  expect(await app.page.locator("#debrief-status").innerText()).toContain("soon is not a session number");
  await screenshots(app, "blocked");
  expect(await app.files()).toEqual(exampleFiles());
});

test("a question without an answer blocks the accept", async () => {
  const session = (number: number, place: string) =>
    `# Session ${number}\n\n${`Noor: You arrive at ${place}.\nHana: I look around.\n`.repeat(30)}Noor: That's where we'll end tonight.\n\n`;
  await startReview(app, {
    files: { "transcripts/session-3.txt": session(3, "Tarnwick") + session(4, "Greyhorn Pass") },
  });
  expect(await app.page.locator("#debrief-status").innerText()).toMatch(/^Answer first: .* 2 sessions/);
  await app.page.keyboard.press("Control+Enter");
  await expect.poll(() => focused(app)).toMatch(/^Split/);
  await screenshots(app, "question");
  await app.page.getByLabel("As one long session").check();
  await planned(app);
  await accept(app);
  expect(await app.modal().innerText()).toMatch(/003-004/);
});

import { describe, expect, test } from "vitest";
import { useObsidian } from "../host";
import { accept, dialog, HESTER, NPC, openReview, recap, VAULT } from "./table";

const app = useObsidian();

async function debriefed(options = {}) {
  await app.start({ files: VAULT, ...options });
  await openReview(app);
  await accept(app);
  return app.files();
}

test("text typed in a note during the review is kept, once the new plan is accepted", async () => {
  await app.start({ files: VAULT, autosave: false });
  await app.openFile(NPC);
  await openReview(app);
  await app.page.evaluate(() => {
    const { editor } = host.app.workspace.getLeavesOfType("markdown")[0].view;
    editor.setValue(`${editor.getValue()}Typed just now.\n`);
  });
  await app.press("Accept");
  await app.modal().getByRole("button", { name: "Accept the new plan" }).waitFor();
  expect(await app.files()).toEqual(VAULT);
  await accept(app);
  expect(await app.read(NPC)).toMatch(/### Session 001[^]*Typed just now/);
  expect(await app.editor().inputValue()).toBe(await app.read(NPC));
});

test("a failed write rolls back, in an open note too, and accepting again works", async () => {
  await app.start({ files: VAULT });
  await app.openFile(NPC);
  await openReview(app);
  await app.failWrites({ path: "timeline.md" });
  await app.press("Accept");
  expect(await dialog(app, "Could not write timeline.md")).toContain("Your notes are as they were.");
  expect(await app.page.evaluate(() => host.disk.writes)).toContain(NPC);
  expect(await app.files()).toEqual(VAULT);
  expect(await app.editor().inputValue()).toBe(HESTER);
  await accept(app);
  expect(await app.files()).toHaveProperty(["timeline.md"]);
});

describe("after a crash in the middle of an apply, the next start offers to", () => {
  async function crash() {
    await app.start({ files: VAULT });
    await openReview(app);
    await app.failWrites({ path: "timeline.md", crash: true });
    await app.press("Accept");
    await app.crashed();
    await app.restart();
    expect(await app.files()).toHaveProperty([recap(1)]);
    expect(await dialog(app, "Finish the interrupted changes?")).toContain("timeline.md");
  }

  test("finish it", async () => {
    const whole = await debriefed();
    await crash();
    await app.screenshot("recover");
    await app.press("Finish");
    await app.notice("Finished");
    expect(await app.files()).toEqual(whole);
  });

  test("revert it, and the next command offers again if that is put off", async () => {
    await crash();
    await app.press("Decide later");
    await app.runCommand("debrief-file");
    await app.choose("night.md");
    await app.press("Revert");
    await app.page.locator(".debrief-accept").waitFor();
    expect(await app.files()).toEqual(VAULT);
  });
});

describe("undo", () => {
  test("shows what it will revert, restores every byte and trashes what was created", async () => {
    const files = { ...VAULT, [NPC]: `\uFEFF${HESTER.replaceAll("\n", "\r\n")}` };
    const after = await debriefed({ files });
    expect(after[NPC]).toMatch(/^\uFEFF---\r\n[^]*### Session 001\r\n/);
    await app.restart();
    await app.openFile(NPC);
    await app.runCommand("undo");
    expect(await dialog(app, "Undo “Debrief of session 001”?")).toContain(NPC);
    await app.screenshot("undo");
    await app.press("Undo");
    await dialog(app, "Undone");
    await app.screenshot("undo-report");
    await app.press("Done");
    expect(await app.files()).toEqual(files);
    expect(await app.read(".trash/session-001-recap.md")).toBe(after[recap(1)]);

    await app.runCommand("undo");
    await app.notice("There is nothing to undo.");
  });

  test.each([
    { button: "Leave these alone", overwritten: false },
    { button: "Undo these too", overwritten: true },
  ])("asks about a note with unsaved edits: $button", async ({ button, overwritten }) => {
    const edited = `${(await debriefed({ autosave: false }))[NPC]}My own line.\n`;
    await app.openFile(NPC);
    await app.editor().fill(edited);
    await app.runCommand("undo");
    await app.press("Undo");
    expect(await dialog(app, "Some notes were edited since")).toContain(NPC);
    await app.screenshot("undo-edited");
    await app.press(button);
    await app.press("Done");
    expect(await app.read(recap(1))).toBeUndefined();
    expect(await app.editor().inputValue()).toBe(overwritten ? HESTER : edited);
    expect(Object.values(await app.files({ hidden: true })).includes(edited)).toBe(overwritten);
  });
});

describe("the engine", () => {
  /** The worker is never handed the call that starts a debrief, as though it were busy with it for ever. */
  async function stall() {
    await app.start({ files: VAULT });
    await app.page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        if (message.name === "startDebrief" && message.request.sources[0].name === "night.md" && !window.stalled)
          window.stalled = true;
        else postMessage.call(this, message);
      };
    });
    await app.runCommand("debrief-file");
    await app.choose("night.md");
    await app.page.waitForFunction(() => window.stalled);
  }

  async function expectNextCommandToWork() {
    expect(await app.files()).toEqual(VAULT);
    await openReview(app);
    await accept(app);
    expect(await app.read(NPC)).toContain("### Session 001");
    expect(await app.page.evaluate(() => host.workers.length)).toBe(2);
  }

  test("dying gives a message, and the next command works", async () => {
    await stall();
    await app.page.evaluate(() => host.workers[0].terminate());
    expect(await dialog(app, "Something went wrong")).toContain("The engine stopped unexpectedly");
    await app.press("Close");
    await expectNextCommandToWork();
  });

  test("dying during a review says so, and the next review has the edits", async () => {
    await app.start({ files: VAULT });
    await openReview(app);
    await app.page.evaluate(() => host.workers[0].terminate());
    await app.page.locator(".debrief-tick:checked").last().click();
    await dialog(app, /Run the command again/);
    await app.press("Finish later");
    await expect.poll(() => app.runCommand("debrief-file").then(() => app.page.locator(".prompt").count())).toBe(1);
    await app.choose("night.md");
    await dialog(app, "Your edits from");
    await accept(app);
    expect(await app.files()).toHaveProperty([recap(1)]);
  });

  test("is sent only the notes that changed since the last command", async () => {
    const others = Object.fromEntries(["ada", "bo", "cy"].map((name) => [`npcs/${name}.md`, `# ${name}\n`]));
    await app.start({ files: { ...VAULT, ...others } });
    await openReview(app);
    await app.press("Close");
    await app.write("npcs/bo.md", "# Bo Ferrier\n");
    await app.write("npcs/cy.md", null);
    await app.page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      window.sent = [];
      Worker.prototype.postMessage = function (message) {
        const { loaded = [], listed = [], removed = [] } = message.name === "updateVault" ? message.request : {};
        sent.push(...loaded.map(({ path }) => path), ...listed, ...removed);
        postMessage.call(this, message);
      };
    });
    await openReview(app);
    expect((await app.page.evaluate(() => window.sent)).sort()).toEqual(["npcs/bo.md", "npcs/cy.md"]);
  });

  test("can be cancelled, and the next command works", async () => {
    await stall();
    await dialog(app, "Reading the transcript");
    await app.press("Cancel");
    await expectNextCommandToWork();
  });

  test("and its progress dialog go when the plugin is turned off", async () => {
    await stall();
    await dialog(app, "Reading the transcript");
    await app.page.evaluate(() => host.plugin.unload());
    await expect.poll(() => app.page.workers()).toEqual([]);
    expect(await app.page.locator(".modal").count()).toBe(0);
  });

  test("and every dialog go when the plugin is turned off", async () => {
    await debriefed();
    await app.runCommand("undo");
    await dialog(app, "Undo");
    expect(app.page.workers()).toHaveLength(1);
    await app.page.evaluate(() => host.plugin.unload());
    await expect.poll(() => app.page.workers()).toEqual([]);
    expect(await app.page.locator(".modal, .side-dock-ribbon-action").count()).toBe(0);
  });
});

import { cpSync, readdirSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { projectPath, tempVault } from "../support";
import { APPLIED, applierOn, change, crashMidway, fakeClock, intercepted, NOTES, plan, PLAN, scene } from "./scene";

describe("apply", () => {
  test("writes nothing when notes changed since the plan, and names them all", async () => {
    const { vault, applier } = scene();
    const edited = vault.write({ "timeline.md": "Mine.\n", "npcs/edda.md": "Mine too.\n" }).state();
    expect(await applier.apply(PLAN)).toEqual({ kind: "stale", paths: ["npcs/edda.md", "timeline.md"] });
    expect(vault.state()).toEqual(edited);
    expect(await applier.history()).toEqual([]);
  });

  test("rolls back when a note changes while it is writing", async () => {
    const { vault, original, applier } = scene();
    const files = intercepted(vault, ({ target, perform }) => {
      if (target === "npcs/edda.md") vault.write({ "timeline.md": "Mine.\n" });
      return perform();
    });
    expect(await applierOn(vault, files).apply(PLAN)).toEqual({ kind: "stale", paths: ["timeline.md"] });
    expect(vault.state()).toEqual({ ...original, "timeline.md": "Mine.\n" });
    expect(await applier.interrupted()).toBeNull();
  });

  test("touches nothing at all when there is nothing to do", async () => {
    const vault = tempVault();
    const applier = applierOn(vault);
    expect(await applier.apply(plan())).toEqual({ kind: "applied" });
    expect([await applier.interrupted(), await applier.undo()]).toEqual([null, { kind: "nothing" }]);
    expect(readdirSync(vault.root)).toEqual([]);
  });

  test.each([
    "../a.md",
    "a/../../b.md",
    "/a.md",
    "C:/a.md",
    "a\\..\\b.md",
    ".obsidian/app.json",
    "a/.git/x",
    "a//b.md",
    "",
    "a\n.md",
  ])("refuses the path %j", async (path) => {
    const vault = tempVault();
    const hostile = plan(change("fine.md", null, "x"), change(path, null, "x"));
    await expect(applierOn(vault).apply(hostile)).rejects.toThrow("outside the vault or hidden");
    expect(readdirSync(vault.root)).toEqual([]);
  });

  test("refuses two new notes that differ only in case or in Unicode form", async () => {
    const twins = plan(change("Éda.md", null, "x"), change("e\u0301da.md", null, "y"));
    await expect(scene().applier.apply(twins)).rejects.toThrow("name the same note");
  });

  test("refuses a note that is not UTF-8, whose bytes undo could not restore", async () => {
    const vault = tempVault({ "a.md": Buffer.from("Caf\xe9", "latin1") });
    const lossy = plan(change("a.md", "Caf\ufffd", "Caf\ufffd!"));
    await expect(applierOn(vault).apply(lossy)).rejects.toThrow("a.md is not UTF-8");
    expect(vault.state()).toEqual({ "a.md": "Caf\xe9" });
  });

  test("can stay out of the history", async () => {
    const { vault, applier } = scene();
    await applier.apply(PLAN);
    await applier.apply(plan(change("log.md", null, "Rolled 7.\n")), { undoable: false });
    expect(await applier.history()).toHaveLength(1);
    await applier.undo();
    expect(vault.files()).toEqual({ ...NOTES, "log.md": "Rolled 7.\n" });
  });
});

describe("undo", () => {
  test("restores every byte, trashes new notes and removes the folders it made", async () => {
    const { vault, original, applier } = scene();
    await applier.apply(PLAN);
    expect(vault.state()).toEqual(APPLIED);
    expect(await applier.undo()).toMatchObject({ trashed: ["npcs/edda.md", "sessions/year-1/recap.md"] });
    expect(vault.state()).toEqual(original);
    expect(vault.read(".trash/recap.md")).toBe("# Recap\n");
  });

  test("keeps a new folder that the user has put something in, and an empty one that was there before", async () => {
    const { vault, applier } = scene();
    rmSync(vault.write({ "empty/x": "" }).path("empty/x"));
    await applier.apply(plan(...PLAN.changes, change("empty/new.md", null, "x")));
    vault.write({ "sessions/prep.md": "Mine." });
    await applier.undo();
    expect(["sessions/prep.md", "empty", "sessions/year-1"].map((path) => vault.has(path))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test.each([
    ["a day", 24, 3],
    ["an hour", 1, 0],
  ])("reaches back twenty applies or a week, with one %s", async (_, hours, forgotten) => {
    const [vault, clock] = [tempVault({ "count.md": "0" }), fakeClock()];
    const applier = applierOn(vault, undefined, clock);
    for (let count = 1; count <= 23; count++) {
      await clock.sleep(hours * 3_600_000);
      await applier.apply({ ...plan(change("count.md", `${count - 1}`, `${count}`)), label: `Count ${count}` });
    }
    const labels = (await applier.history()).map((entry) => entry.label);
    expect([labels.length, labels[0], labels.at(-1)]).toEqual([23 - forgotten, "Count 23", `Count ${forgotten + 1}`]);
    while ((await applier.undo()).kind === "undone");
    expect(vault.read("count.md")).toBe(`${forgotten}`);
  });

  describe("after the user edited notes", () => {
    async function edited() {
      const setting = scene();
      await setting.applier.apply(PLAN);
      setting.vault.write({ "timeline.md": "My timeline.", "npcs/edda.md": "My Edda." });
      return setting;
    }

    test("asks first, having changed nothing", async () => {
      const { vault, applier } = await edited();
      const before = vault.state();
      expect(await applier.undo()).toEqual({
        kind: "edited",
        label: PLAN.label,
        paths: ["timeline.md", "npcs/edda.md"],
      });
      expect(vault.state()).toEqual(before);
    });

    test("can leave them alone", async () => {
      const { vault, applier } = await edited();
      expect(await applier.undo({ overwrite: false })).toMatchObject({ kept: ["timeline.md", "npcs/edda.md"] });
      expect(vault.files()).toEqual({ ...NOTES, "timeline.md": "My timeline.", "npcs/edda.md": "My Edda." });
    });

    test("can overwrite them, and keeps the edits", async () => {
      const { vault, original, applier } = await edited();
      const { rescued } = await applier.undo({ overwrite: true });
      expect(vault.state()).toEqual(original);
      expect(rescued.map((path) => vault.read(path))).toEqual(["My timeline.", "My Edda."]);
    });

    test("never overwrites one that it cannot copy exactly", async () => {
      const { vault, applier } = await edited();
      vault.write({ "timeline.md": Buffer.from("Caf\xe9", "latin1") });
      expect(await applier.undo({ overwrite: true })).toMatchObject({ kept: ["timeline.md"] });
      expect(vault.state()["timeline.md"]).toBe("Caf\xe9");
    });
  });

  test("asks about a renamed note that was edited since, and can take it back under its old name", async () => {
    const { vault, original, applier } = scene();
    await applier.apply(PLAN);
    vault.write({ "npcs/tom.md": "Mine." });
    expect(await applier.undo()).toMatchObject({ kind: "edited", paths: ["npcs/tom.md"] });
    expect(await applier.undo({ overwrite: true })).toMatchObject({ rescued: [expect.stringContaining("tom.md")] });
    expect(vault.state()).toEqual(original);
  });

  test("does not mind a new note that the user has deleted already", async () => {
    const { vault, original, applier } = scene();
    await applier.apply(PLAN);
    rmSync(vault.path("npcs/edda.md"));
    expect(await applier.undo()).toMatchObject({ kind: "undone", kept: [] });
    expect(vault.state()).toEqual(original);
  });
});

describe("the journal", () => {
  const PENDING = ".session-debrief/journal/pending.json";

  test("of format version 1 can still be finished and undone", async () => {
    const vault = tempVault({ "timeline.md": "# Timeline\n\n- One.\n- Two.\n", "sessions/one.md": "One.\n" });
    cpSync(projectPath("tests/fixtures/journal-v1"), vault.path(".session-debrief/journal"), { recursive: true });
    const applier = applierOn(vault);

    expect(await applier.interrupted()).toMatchObject({ label: "Debrief of session 002" });
    await applier.finish();
    expect(vault.read("npcs/edda.md")).toBe("# Edda\n");
    await applier.undo();
    await applier.undo();
    expect(vault.state()).toEqual({ "timeline.md": "# Timeline\n" });
  });

  test.each([PENDING, ".session-debrief/journal/1.json"])("of a later version is left alone: %s", async (file) => {
    const later = JSON.stringify({ version: 3, steps: [] });
    const { vault, original, applier } = scene();
    vault.write({ [file]: later });
    await expect(applier.undo()).rejects.toThrow(`${file} was written by a newer version`);
    if (file === PENDING) await expect(applier.apply(PLAN)).rejects.toThrow("newer version");
    expect([vault.state(), vault.read(file)]).toEqual([original, later]);
  });

  test("cannot be made to write into a hidden folder", async () => {
    const { vault, applier } = scene();
    await crashMidway(vault);
    const edits = [{ path: ".obsidian/app.json", before: null, after: "{}" }];
    vault.write({ [PENDING]: JSON.stringify({ ...JSON.parse(vault.read(PENDING)), edits }) });
    await expect(applier.finish()).rejects.toThrow("pending.json is damaged");
    expect(vault.has(".obsidian")).toBe(false);
  });
});

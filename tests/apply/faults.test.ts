import { describe, expect, test } from "vitest";
import type { Applier } from "../../plugin/src/shell/apply/applier";
import { APPLIED, applierOn, crashMidway, intercepted, killed, NOTES, PLAN, scene, type Write } from "./scene";

const WORK = {
  apply: { prepare: async () => {}, run: (applier: Applier) => applier.apply(PLAN) },
  undo: { prepare: (applier: Applier) => applier.apply(PLAN), run: (applier: Applier) => applier.undo() },
};

const MOMENTS = {
  before: async () => {},
  during: (write: Write) => write.tear(),
  after: (write: Write) => write.perform(),
};

/** Tries a fault at the first write, then at the second, until the work is done before the fault comes. */
async function atEveryWrite(trial: (isNth: () => boolean) => Promise<void>) {
  for (let nth = 1; ; nth++) {
    let writes = 0;
    await trial(() => ++writes === nth);
    if (writes < nth) return expect(writes).toBeGreaterThanOrEqual(4);
  }
}

/** The vault is wholly in one state or the other, and the history agrees with it. Resolves to which. */
async function expectWhole({ vault, original }: ReturnType<typeof scene>) {
  const applier = applierOn(vault);
  expect(await applier.interrupted()).toBeNull();
  const isApplied = (await applier.history()).length === 1;
  expect(vault.state()).toEqual(isApplied ? APPLIED : original);

  if (!isApplied) expect(await applier.apply(PLAN)).toEqual({ kind: "applied" });
  expect(await applier.undo()).toMatchObject({ kind: "undone", kept: [], rescued: [] });
  expect(vault.state()).toEqual(original);
  return isApplied ? "apply" : "undo";
}

describe.each(["apply", "undo"] as const)("an %s", (name) => {
  const { prepare, run } = WORK[name];

  test.each(Object.entries(MOMENTS))("that fails %s any write is rolled back, or stands", async (_, act) => {
    await atEveryWrite(async (isNth) => {
      const setting = scene();
      await prepare(setting.applier);
      const files = intercepted(setting.vault, async (write) => {
        if (!isNth()) return write.perform();
        await act(write);
        throw new Error("the disk is full");
      });
      const failure = await run(applierOn(setting.vault, files)).then(
        () => null,
        (error) => error.message,
      );
      if (failure) expect(failure).toContain("the disk is full");
      expect((await expectWhole(setting)) === name).toBe(failure === null);
    });
  });

  describe.each(["finish", "revert"] as const)("followed by %s", (way) => {
    test.each(Object.entries(MOMENTS))("loses nothing when killed %s any write", async (_, act) => {
      let offers = 0;
      await atEveryWrite(async (isNth) => {
        const setting = scene();
        await prepare(setting.applier);
        await killed(setting.vault, run, isNth, act);

        const restarted = applierOn(setting.vault);
        const offered = await restarted.interrupted();
        if (offered) {
          offers++;
          expect(offered).toMatchObject({ label: expect.stringContaining(PLAN.label), isUndo: name === "undo" });
          await expect(restarted.apply(PLAN)).rejects.toThrow("was interrupted");
          expect(await restarted[way]()).toEqual({ kept: [], rescued: [] });
        }
        const outcome = await expectWhole(setting);
        if (offered) expect(outcome === name).toBe(way === "finish");
      });
      expect(offers).toBeGreaterThan(PLAN.changes.length);
    });
  });

  test("on a disk that fails from any write on can be reverted later", async () => {
    await atEveryWrite(async (isNth) => {
      const setting = scene();
      await prepare(setting.applier);
      let isBroken = false;
      const files = intercepted(setting.vault, async (write) => {
        if ((isBroken ||= isNth())) throw new Error("the drive is gone");
        return write.perform();
      });
      await run(applierOn(setting.vault, files)).catch((error) => expect(error.message).toContain("the drive is gone"));
      await applierOn(setting.vault).revert();
      await expectWhole(setting);
    });
  });
});

describe.each(["finish", "revert"] as const)("a %s", (way) => {
  test.each(["finish", "revert"] as const)("that is killed at any write can still %s", async (next) => {
    await atEveryWrite(async (isNth) => {
      const setting = scene();
      await crashMidway(setting.vault);
      await killed(setting.vault, (applier) => applier[way](), isNth, MOMENTS.during);
      await applierOn(setting.vault)[next]();
      await expectWhole(setting);
    });
  });

  test("leaves alone a note that changed after the crash, and keeps its earlier text", async () => {
    const { vault, applier } = scene();
    await crashMidway(vault);
    vault.write({ "npcs/marl.md": "# Ma" });

    const { kept, rescued } = await applier[way]();
    expect(kept).toEqual(["npcs/marl.md"]);
    expect(vault.read("npcs/marl.md")).toBe("# Ma");
    expect(rescued.map((path) => vault.read(path))).toEqual([NOTES["npcs/marl.md"]]);
    expect(vault.has("npcs/edda.md")).toBe(way === "finish");
  });
});

test("a failure names the note and the cause", async () => {
  const { vault } = scene();
  const files = intercepted(vault, async ({ target, perform }) => {
    if (target === "timeline.md") throw new Error("the disk is full");
    return perform();
  });
  await expect(applierOn(vault, files).apply(PLAN)).rejects.toThrow(
    "Could not write timeline.md: the disk is full. Your notes are as they were.",
  );
});

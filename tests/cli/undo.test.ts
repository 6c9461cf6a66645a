import { once } from "node:events";
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { APPLIED, change, crashMidway, plan, PLAN, scene } from "../apply/scene";
import { cli, cliJson, cliOk, startCli, tempVault } from "../support";

describe("undo after an edit", () => {
  async function edited() {
    const { vault, applier } = scene();
    await applier.apply(PLAN);
    return vault.write({ "timeline.md": "Mine." });
  }

  test("stops, and names the note and the ways on", async () => {
    const vault = await edited();
    const stderr = expect.stringMatching(/timeline\.md[^]*--keep-edited[^]*--force/);
    expect(await cli(vault, ["undo"])).toEqual({ code: 3, stdout: "", stderr });
    expect(vault.has("npcs/edda.md")).toBe(true);
  });

  test("with --keep-edited undoes the rest", async () => {
    const vault = await edited();
    expect(await cliOk(vault, ["undo", "--keep-edited"])).toContain("edited since: timeline.md");
    expect([vault.read("timeline.md"), vault.has("npcs/edda.md")]).toEqual(["Mine.", false]);
  });

  test("with --force says where the edit is", async () => {
    const vault = await edited();
    const copy = /Saved a copy: (.+)/.exec(await cliOk(vault, ["undo", "--force"]))[1];
    expect([vault.read("timeline.md"), vault.read(copy)]).toEqual(["# Timeline\n", "Mine."]);
  });
});

test.each([
  [["recover", "--finish"], true],
  [["recover", "--revert"], false],
  [["undo"], false],
])("after a crash, %j makes the vault whole", async (command, isApplied) => {
  const { vault, original } = scene();
  await crashMidway(vault);
  expect(await cli(vault, ["recover"])).toMatchObject({ code: 3, stderr: expect.stringContaining("recover --finish") });
  await cliOk(vault, command);
  expect(vault.state()).toEqual(isApplied ? APPLIED : original);
  expect(await cliOk(vault, ["recover"])).toBe("Nothing was interrupted.\n");
});

test.each([
  ["2.json", ["undo"]],
  ["2.json", ["undo", "--list"]],
  ["pending.json", ["recover"]],
  ["pending.json", ["undo"]],
])("with %s cut short, %j names it and changes nothing", async (name, command) => {
  const { vault, applier } = scene();
  await applier.apply(plan(change("earlier.md", null, "Earlier.")));
  await (name === "pending.json" ? crashMidway(vault) : applier.apply(PLAN));
  const file = `.session-debrief/journal/${name}`;
  const before = vault.write({ [file]: vault.read(file).slice(0, 90) }).state();
  const { code, stderr } = await cli(vault, command);
  expect([code === 0, stderr, vault.state()]).toEqual([false, expect.stringContaining(`${file} is damaged`), before]);
});

test("a process that is killed while it writes leaves an apply that the next run can finish and undo", async () => {
  const killOnThirdNote = `
    const fs = require("node:fs");
    const rename = fs.renameSync;
    let notes = 0;
    fs.renameSync = (from, to) => {
      if (to.endsWith(".md") && ++notes === 3) process.kill(process.pid, "SIGKILL");
      rename(from, to);
    };`;
  const command = ["debrief", "transcripts/session-3.txt", "--date", "2026-03-06", "--apply"];
  const [vault, undisturbed] = [tempVault().copy("examples/campaign"), tempVault().copy("examples/campaign")];
  const original = vault.state();
  await cliOk(undisturbed, command);

  const hook = tempVault({ "kill.cjs": killOnThirdNote }).path("kill.cjs");
  await once(startCli(vault, command, {}, ["--require", hook]), "close");
  expect(vault.state()).not.toEqual(original);
  expect(vault.state()).not.toEqual(undisturbed.state());

  expect(await cli(vault, command)).toMatchObject({ code: 3, stderr: expect.stringContaining("was interrupted") });
  await cliOk(vault, ["recover", "--finish"]);
  expect(vault.state()).toEqual(undisturbed.state());
  expect(readdirSync(vault.path(".session-debrief")).filter((name) => name.endsWith(".tmp"))).toEqual([]);
  expect(await cliJson(vault, ["undo"])).toMatchObject({ label: "Debrief of session 003", kept: [] });
  expect(vault.state()).toEqual(original);
});

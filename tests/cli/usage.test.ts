import { once } from "node:events";
import { truncateSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import manifest from "../../manifest.json";
import { COMMANDS } from "../../plugin/cli/commands/table.mts";
import { cli, cliJson, cliOk, spawnCli, startCli, tempVault } from "../support";

const TALK = "Ada: We open the gate.\nBo: I follow her in.\nAda: Then we wait.\nBo: Fine by me.\n";

test("the help lists every command, and each has its own", async () => {
  const vault = tempVault();
  const overview = await cliOk(vault, ["--help"]);
  for (const { name, flags } of COMMANDS) {
    expect(overview).toContain(`  ${name} `);
    const help = await cliOk(vault, [...name.split(" "), "-h"]);
    for (const flag of [...Object.keys(flags), "vault"]) expect(help).toContain(`--${flag} `);
    expect(await cliOk(vault, ["help", ...name.split(" ")])).toBe(help);
  }
  expect(await cliOk(vault, ["--version"])).toBe(`${manifest.version}\n`);
});

test.each([
  [["turnz"], 'Unknown command "turnz". Did you mean turns?'],
  [["turns"], "FILE is missing"],
  [["turns", "a.txt", "--jsn"], "Unknown flag --jsn. Did you mean --json?"],
  [["turns", "a.txt", "--constructor"], "Unknown flag --constructor."],
  [["turns", "a.txt", "--json=no"], "--json takes no value."],
  [["undo", "--vault"], "--vault needs a value"],
  [["undo", "--vault", "--list"], "--vault needs a value"],
  [["undo", "--vault", ""], "--vault needs a folder"],
  [["undo", "--vault", "a", "--vault", "b"], "--vault can be given only once."],
  [["undo", "--force", "--list"], "--list and --force cannot be used together."],
  [["undo", "twice"], 'Unexpected "twice"'],
])("%j is a usage error", async (args, message) => {
  expect(await cli(tempVault(), args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("flags may come before the command", async () => {
  const vault = tempVault({ "inner/a.txt": TALK });
  expect(await cliOk(vault, ["--vault", "inner", "turns", "a.txt"])).toContain("1  Ada: We open the gate.");
});

test("a missing file, a folder and an oversized file are named", async () => {
  const vault = tempVault({ "talks/huge.txt": "" });
  truncateSync(vault.path("talks/huge.txt"), 101 * 1024 * 1024);
  for (const [file, cause] of [
    ["gone.txt", "Could not read gone.txt: there is no such file"],
    ["talks", "talks is a folder"],
    ["talks/huge.txt", "talks/huge.txt is larger than 100 MB"],
  ]) {
    expect(await cli(vault, ["turns", file])).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
  }
});

test("- reads standard input", async () => {
  const { turns } = await cliJson(tempVault(), ["turns", "-"], { stdin: TALK });
  expect(turns[1]).toMatchObject({ speaker: "Bo", text: "I follow her in.", lines: [2, 2] });
});

test("untrusted text cannot command the terminal", async () => {
  const hostile = "\u001b[2J\u001b]0;owned\u0007\u009b31m\u202eboo";
  const vault = tempVault({ "a.txt": `${TALK.repeat(20)}Ada: Look ${hostile} here.\n` });
  for (const args of [["turns", "a.txt"], ["turns", "a.txt", "--json"], ["turns", `${hostile}.txt`], [hostile]]) {
    const { stdout, stderr } = await cli(vault, args);
    expect(stdout + stderr).toContain("boo");
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});

test("the built command sends large output through a pipe whole, and is quiet when the reader leaves", async () => {
  const lines = Array.from({ length: 8000 }, (_, index) => `${index % 2 ? "Ada" : "Bo"}: I count ${index} coins.`);
  const vault = tempVault({ "a.txt": lines.join("\n") });
  const { code, stdout } = await spawnCli(vault, ["turns", "a.txt", "--json"]);
  expect([code, JSON.parse(stdout).turns.length]).toEqual([0, 8000]);

  const child = startCli(vault, ["turns", "a.txt"]);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});

// Small model-written files, each with one trap and its right reading.

import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, cliJson, cliOk, projectPath, tempVault } from "../support";
import { read } from "./scene";

const FOLDER = projectPath("tests/fixtures/readers");
const REFUSED = {
  "chatgpt-export-a.json": /holds 2 conversations/,
  "saved-html-a.html": /HTML/,
  "ttml-a.ttml": /TTML/,
};
const names = readdirSync(FOLDER).filter((name) => !name.endsWith(".expected.json"));

/** Each word with its speaker, however the words were cut into turns. */
function spoken(turns, anonymous) {
  const order = [...new Set(turns.map((turn) => turn.speaker))];
  return turns.flatMap(({ speaker, text }) =>
    (text.match(/[\p{L}\p{N}_]+/gu) ?? []).map((word) => `${anonymous ? order.indexOf(speaker) : speaker} ${word}`),
  );
}

test.each(names.filter((name) => !(name in REFUSED)))("%s", async (name) => {
  const { why, turns, anonymous } = JSON.parse(readFileSync(`${FOLDER}/${name.split(".")[0]}.expected.json`, "utf8"));
  const reading = await read(readFileSync(`${FOLDER}/${name}`));
  expect(spoken(reading.turns, anonymous), why).toEqual(spoken(turns, anonymous));
  expect(reading.warnings.join()).not.toContain("cut off");
});

test.each(Object.entries(REFUSED))("%s is refused with the cause", async (name, cause) => {
  await expect(read(readFileSync(`${FOLDER}/${name}`))).rejects.toThrow(cause);
});

describe("an account's export", () => {
  const turns = (...flags: string[]) => ["turns", `${FOLDER}/chatgpt-export-a.json`, ...flags];

  test("lists its conversations to choose from", async () => {
    const { code, stderr } = await cli(tempVault(), turns());
    expect([code, stderr]).toEqual([3, expect.stringMatching(/--conversation 2 .*Naming the abbey mule/)]);
    expect((await cli(tempVault(), turns("--conversation", "3"))).stderr).toContain('has no conversation "3"');
  });

  test.each(["1", "closed BRIDGE"])("gives the conversation %s, on its own lines", async (which) => {
    const [first] = (await cliJson(tempVault(), turns("--conversation", which))).turns;
    expect(first.text).toBe("I need a reason for the bridge at Saltmarrow to be shut.");
    const lines = readFileSync(`${FOLDER}/chatgpt-export-a.json`, "utf8").split("\n");
    expect(lines.slice(first.lines[0] - 1, first.lines[0] + 20).join()).toContain(first.text);
  });
});

test("what is left out is counted, and can be seen", async () => {
  const turns = ["turns", `${FOLDER}/summary-below-a.md`];
  const { stdout, stderr } = await cli(tempVault(), turns);
  expect(stdout).not.toContain("eel run");
  expect(stderr).toMatch(/\d+ words not read as speech. Add --left-out/);
  expect(await cliOk(tempVault(), [...turns, "--left-out"])).toMatch(/^line 21, a summary: .*eel run/m);
});

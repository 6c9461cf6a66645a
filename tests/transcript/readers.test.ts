// Small model-written files, each with one trap and its right reading.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { projectPath } from "../support";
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

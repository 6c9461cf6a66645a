import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { gaps, textOnRecord } from "../../plugin/src/ui/review/off-record";
import { newEngine, projectPath } from "../support";

const FOLDER = projectPath("tests/fixtures/scene");
const engine = newEngine();

async function turnsOf(bytes: Uint8Array) {
  return (await engine.call("readTurns", { sources: [{ name: "Pasted text", path: null, bytes }] })).turns;
}

test.each(readdirSync(FOLDER).filter((name) => name !== "labels.json"))(
  "%s, kept without two turns, has every other turn in its place",
  async (name) => {
    const bytes = readFileSync(`${FOLDER}/${name}`);
    const turns = await turnsOf(bytes);
    const off = [1, turns.length - 1];
    const kept = await turnsOf(Buffer.from(textOnRecord(bytes.toString(), turns, off)));
    expect(gaps(kept)).toEqual([...new Set(off)]);
    const others = (all: typeof turns) =>
      all.filter((_, at) => !off.includes(at)).map(({ text, time }) => [time, text]);
    expect(others(kept)).toEqual(others(turns));
  },
);

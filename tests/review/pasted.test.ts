import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { table } from "../privacy/table";
import { offRecord, projectPath } from "../support";

const FOLDER = projectPath("tests/fixtures/scene");

test.each(readdirSync(FOLDER).filter((name) => name !== "labels.json"))(
  "%s, kept without two turns, has every other turn in its place",
  async (name) => {
    const [read, text] = [table(), readFileSync(`${FOLDER}/${name}`, "utf8")];
    const { job, turns } = await read(text, "Pasted text");
    const off = [1, turns.length - 1];
    const decisions = await offRecord(job, off);
    const kept = await read(await job.keepPaste(decisions, text), "Pasted text");
    expect(await kept.hidden(decisions)).toBe("[off the record] [off the record]");
    const others = (all: typeof turns) =>
      all.filter((_, at) => !off.includes(at)).map(({ text, time }) => [time, text]);
    expect(others(kept.turns)).toEqual(others(turns));
  },
);

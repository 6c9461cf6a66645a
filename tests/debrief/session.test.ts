import { describe, expect, test } from "vitest";
import { campaign, items, RECAP, RECORD, review, TALK } from "./table";

const field = (review, wanted: string) => review.fields.find(({ id }) => id === wanted);
const question = (review) => review.questions.find(({ id }) => id === "number");

describe("a session's number", () => {
  const earlier = { "sessions/session-004-recap.md": "---\nsource_hash: abc\n---\n", "sessions/Session 2.md": "Ours." };

  test.each([
    ["s1-raw.md", "", "1"],
    ["2026-01-04 Session 9.txt", "", "9"],
    ["12 - The Fens.txt", "", "12"],
    ["game.md", "# The Fens, session 7\n\n", "7"],
    ["03-14 game.txt", "", "5"],
    ["1-mara.txt", "", "5"],
    ["sessions/Session 5 transcript.md", "", "5"],
  ])("of %s %j is %s", async (path, title, number) => {
    const { first } = await review(campaign({ ...earlier, [path]: title + TALK }), title + TALK, { path });
    expect([field(first, "session").value, question(first)]).toEqual([number, undefined]);
  });

  test.each([
    ["s4.txt", undefined, ["5", "4a"]],
    ["game.txt", "4", ["5", "4a"]],
    ["s2.txt", undefined, ["2", "5", "2a"]],
    ["game.txt", "-3", ["5"]],
  ])("of %s, given as %s, is a question", async (path, session, options) => {
    const vault = campaign({ ...earlier, [path]: TALK });
    const { job, apply } = await review(vault, TALK, { path });
    const fields = session ? { session } : {};
    const asked = question(await job.review({ fields }));
    expect([asked.answer, asked.options.map(({ value }) => value)]).toEqual([null, options]);
    await apply({ fields, answers: { number: "5" } });
    expect(vault.has("sessions/session-005-recap.md")).toBe(true);
  });

  test("whose recap's name is taken by a note of the GM's is a question", async () => {
    const { job } = await review(campaign({ "sessions/session-002-recap.md": "Ours." }));
    expect(question(await job.review({ fields: { session: "2" } })).answer).toBeNull();
  });
});

describe("the part that was play", () => {
  const stamp = (minutes: number) => `[0${Math.floor(minutes / 60)}:${(minutes % 60) / 10}0:00]`;
  const timed = TALK.trim()
    .split("\n")
    .map((line, at) => `${stamp(at * 10)} ${line}\n`)
    .join("");
  const cited = (settled) => items(settled).flatMap(({ evidence }) => evidence.map(({ lines }) => lines[0]));

  test.each([
    [TALK, "3", "7"],
    [timed, "15:00", "1:05:00"],
  ])("is all that is read", async (text, from, to) => {
    const { job, first } = await review(campaign(), text);
    const lines = cited(await job.review({ fields: { from, to } }));
    expect([Math.min(...cited(first)), Math.max(...cited(first))]).toEqual([1, 8]);
    expect([Math.min(...lines), lines.includes(8)]).toEqual([3, false]);
  });

  test.each([
    [{ from: "soon" }, "from", "neither a time"],
    [{ from: "12:30" }, "from", "has no times"],
    [{ from: "99" }, "from", "Nothing is said after 99"],
    [{ from: "5", to: "2" }, "to", "must end after it starts"],
  ])("cannot be %j", async (fields, id, error) => {
    expect(field(await (await review(campaign())).job.review({ fields }), id).error).toContain(error);
  });

  test("is remembered for a redo", async () => {
    const vault = campaign();
    await (await review(vault)).apply({ fields: { to: "7" } });
    const again = await (await review(vault)).job.review({ answers: { redo: "redo" } });
    expect([field(again, "to").value, again.plan.changes]).toEqual(["7", []]);
  });
});

describe("an outline", () => {
  test("says what it is, quotes nothing unasked, and leaves a line for each scene", async () => {
    const vault = campaign();
    await (await review(vault)).apply();
    expect(vault.read(RECAP)).toMatchSnapshot();
    expect(vault.read("npcs/hester-quill.md")).toMatch(/last_seen: Session 002[^]*- Came up in play \(line 1/);
  });

  test("takes a typed line into the notes of whoever it names, and a ticked passage word for word", async () => {
    const vault = campaign();
    const { first, apply } = await review(vault);
    const [line, passage] = first.groups.find(({ id }) => id === "events").items;
    await apply({ items: { [line.id]: { text: "Hester met them." }, [passage.id]: { selected: true } } });
    expect(vault.read(RECAP)).toMatch(/### Scene 1.*\n\n.*\n\n- Hester met them.*\n- “/);
    expect(vault.read("npcs/hester-quill.md")).toContain("- Hester met them.");
  });
});

test.each([
  ["a time", "[00:12:03] Mara: Hester Quill waits on the pier.\n[00:12:09] Jon: I wave at her.\n", "— GM, 12:03"],
  ["a character", "Mara: Who goes there?\nJon: I greet Hester Quill on the pier.\n", "— Wren, line 2"],
  [
    "how far into a file of one line",
    `${"So, um, you walk on. ".repeat(40)}You see Hester Quill on the pier.`,
    /— 9\d%/,
  ],
])("a citation gives %s", async (_, text, expected) => {
  const vault = campaign();
  await (await review(vault, text)).apply({ fields: { "from-memory": "false" } });
  expect(vault.read(RECORD)).toMatch(expected);
  expect(vault.read(RECORD).split("%%")[0] + vault.read("npcs/hester-quill.md")).not.toMatch(/Mara|Jon/);
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blockWithId, citationAt, marksIn, readDefinition, sourcesOf } from "../../plugin/src/ui/transcript/citation";
import { findTurn } from "../../plugin/src/ui/transcript/find-turn";

describe("reading a footnote", () => {
  test.each([
    ["[^3]: “We ride.” — Dana, 1:02:03, line 123", "We ride.", 123],
    ["[^3]: “Wir reiten.” — Zeile 7\r", "Wir reiten.", 7],
    ["[^3]: “I am [[oren-pike|Oren]] of [[Saltmere]]” — Speaker 2, línea 9", "I am Oren of Saltmere", 9],
    ["[^3]: “Ask [Oren](../npcs/oren.md) for \\#2 &lt; 3” — GM, line 1", "Ask Oren for #2 < 3", 1],
    ["[^3]: “He said “no” — twice” — GM, line 4", "He said “no” — twice", 4],
  ])("%s", (definition, quote, line) => {
    expect(readDefinition(definition)).toEqual({ label: "3", quote, line });
  });

  test.each(["[^3]: See page 12", "[^3]: “A quote” — Dana", "“A” — GM, line 3"])("%s is no citation", (line) =>
    expect(readDefinition(line)).toBeNull(),
  );

  test("the cursor picks the nearest mark on its line", () => {
    const line = "One.[^1] And a second one.[^12]";
    const note = `${line}\n\n[^12]: “two” — line 20\n[^1]: “one” — line 10\n`;
    expect([0, 10, 25, 31].map((column) => citationAt(note, line, column)?.line)).toEqual([10, 10, 20, 20]);
    expect(citationAt(note, "No mark here.", 3)).toBeNull();
  });

  test("the source is a path, a list or a link", () => {
    const sources = ["a.txt", ["a.txt", "b.vtt"], "[[a.md|Part one]]", null, 4].map((source) => sourcesOf({ source }));
    expect(sources).toEqual([["a.txt"], ["a.txt", "b.vtt"], ["a.md"], [], []]);
  });
});

describe("reading a record", () => {
  test.each([
    ["“We ride.” — GM, 1:02:03 ^k3f9", { time: "1:02:03" }],
    ["“We ride.” — Speaker 2, 2:03 ^k3f9\r", { time: "2:03" }],
    ["“We ride.” — Sefa, Zeile 212 ^k3f9", { line: 212 }],
    ["“We ride.” — 37% ^k3f9", { percent: 37 }],
  ])("%s", (block, place) => {
    const record = `“Other words.” — GM, line 1 ^ak3f9\n\n${block}\n`;
    expect(blockWithId(record, "k3f9")).toEqual({ quote: "We ride.", ...place });
    expect(blockWithId(record, "k3f")).toBeNull();
  });

  test("marks are read in both kinds of link, and in a table", () => {
    const line = "A [[Oren]][[rec#^a1|¶]] | B [[rec#^b2\\|¶]] | C [¶](../The%20Log%20(1)/rec.md#%5Ec3) [[rec#^d4|see]]";
    expect(marksIn(line).map(({ column, link }) => line[column] + link)).toEqual([
      "¶rec#^a1",
      "¶rec#^b2",
      "¶../The Log (1)/rec.md#^c3",
    ]);
  });
});

describe("finding the turn", () => {
  const spoken = ["We ride.", "The ferryman's name is Oren, um, Pike, and he rows.", "We ride.", "Nobody answers."];
  const turnsAt = (lines: number[], texts = spoken) =>
    texts.map((text, index) => {
      const line = lines[index] ?? 1;
      return { speaker: null, time: null, text, lines: [line, line] as [number, number] };
    });
  const turns = turnsAt([10, 20, 30, 40]);

  test.each([
    ["the line picks among equal quotes", "We ride.", 28, 2, "We ride."],
    ["the quote wins over the line", "Nobody answers.", 10, 3, "Nobody answers."],
    ["a cut quote", "The ferryman’s name is Or…", 1, 1, "The ferryman's name is Or"],
    ["a quote without its filler", "name is Oren Pike, and he rows", 1, 1, undefined],
  ])("%s", (_, quote, line, turn, marked) => {
    expect(findTurn(turns, { quote, line })).toEqual({ spot: { turn, quote: marked }, found: true });
  });

  test("a time or a share of the text picks among equal quotes too", () => {
    const timed = turns.map((turn, index) => ({ ...turn, time: ["0:10", "59:00", "1:00:05", "1:30:00"][index]! }));
    const places = [{ time: "0:12" }, { time: "1:00:20" }, { percent: 2 }, { percent: 75 }];
    expect(places.map((place) => findTurn(timed, { quote: "We ride.", ...place })?.spot.turn)).toEqual([0, 2, 0, 2]);
  });

  test("a one-line file goes by the quote alone", () => {
    expect(findTurn(turnsAt([]), { quote: "and he rows", line: 1 })?.spot.turn).toBe(1);
  });

  test("a quote that is gone falls back on the line, and says so", () => {
    expect(findTurn(turns, { quote: "Dragons attack", line: 39 })).toMatchObject({ spot: { turn: 3 }, found: false });
  });

  test("any turn's own text and line lead back to it", () => {
    const texts = fc.array(fc.string({ unit: "grapheme", minLength: 1 }), { minLength: 1 });
    fc.assert(
      fc.property(texts, fc.nat(), (texts, pick) => {
        const turn = pick % texts.length;
        const numbered = turnsAt([...texts.keys()], texts);
        expect(findTurn(numbered, { quote: texts[turn] ?? "", line: turn })?.spot.turn).toBe(turn);
      }),
      { seed: 1 },
    );
  });
});

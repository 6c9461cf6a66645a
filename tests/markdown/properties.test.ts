import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, cliOk, open, tempVault } from "../support";
import { startProperties } from "../../plugin/src/shell/tidy";
import { cases } from "./cases";

const converted = (note: string) => cliOk(tempVault({ "note.md": note }), ["properties", "note.md"]);
const noteWith = (yaml: string) => `---\n${yaml}\n---\nBody\n`;

test.each(cases("frontmatter"))("$id $why", async ({ input, expected }) => {
  expect(await converted(input)).toBe(expected);
});

test.each([
  ["dates", ['"2024-01-05"', '"2024-1-5"', "'2024-01-05T19:30:00'", '"2024-01-05 19:30:00 +1"']],
  ["numbers", ['"0o17"', '"017"', '"0x1F"', '"1e3"', '"1.5E-3"', '".5"', '"5."', '"-.inf"', '".NaN"', '"1:30.5"']],
  ["YAML 1.1's own keys", ['"<<"', '"="']],
  ["colons", ['"Act: Two"', '"Ashes:"', '":"', '"? what"', '"-"']],
  ["escapes", ['"a\\tb"', '"bell\\a"', '"a\\Lb"', '"\\_a"', '"\\x3c% run %>"']],
  ["tags", ['!!int "7"']],
  ["lists that are links, or hold bare ones", ["[[Orrik]]", "[[Ulm, Son of Garr]]", "[[[a]], [[b]]]"]],
  ["block scalars", ['|\n  "quoted"\n  key: [a, b]', '>-\n  - "item"']],
  ["maps", ['\n  inner: "text"\n  list: [a, b]', '{a: "b", c: [d]}', '\n  - name: "Ben"\n    aliases: [a]']],
])("%s stay as they are", async (_, values) => {
  const yaml = values.map((value, index) => `k${index}: ${value}`).join("\n");
  expect(await converted(noteWith(`${yaml}\nname: "Orrik"`))).toBe(noteWith(`${yaml}\nname: Orrik`));
});

test.each([
  ['a: "2d6"\nb: "5e"\nc: "1.2.3"\nd: "-ish"\ne: "yEs"', "a: 2d6\nb: 5e\nc: 1.2.3\nd: -ish\ne: yEs"],
  ["a: 'Orrik''s'\nb: \"say \\\"hi\\\" \\u00e9 C:\\\\x\"", 'a: Orrik\'s\nb: say "hi" é C:\\x'],
  ['a:\n- "one"  # first\n- \'no\'\n- "[[x]]"', "a:\n- one  # first\n- 'no'\n- \"[[x]]\""],
  ['a: [1, "2", true, ~, "x: y"]', 'a:\n  - 1\n  - "2"\n  - true\n  - ~\n  - "x: y"'],
  ["a: [x, y]  # both", "a:  # both\n  - x\n  - y"],
  ["a: [ # all\n  x, # one\n  # more\n  y\n  ]", "a: # all\n  - x # one\n  # more\n  - y"],
  ['a: [[1, 2], {b: "c"}]', 'a:\n  - [1, 2]\n  - {b: "c"}'],
  ['a: &n "Orrik"\nb: &l [*n, é]\nc: *l', "a: &n Orrik\nb: &l\n  - *n\n  - é\nc: *l"],
  ["a:\n  [x]", "a:\n  - x"],
])("%j is converted, with any line ends", async (before, after) => {
  const resaved = (yaml: string) => `\ufeff${noteWith(yaml).replaceAll("\n", "\r\n")}`;
  expect(await converted(noteWith(before))).toBe(noteWith(after));
  expect(await converted(resaved(before))).toBe(resaved(after));
});

test.each([
  'a: "x"\na: "y"',
  'a: "x"\nb: [unclosed',
  'a: "x"\nb: "unclosed',
  'a: "x"\n\tb: tab',
  'a: "x"\nb: *nowhere',
])("invalid %j comes back untouched, with a warning", async (yaml) => {
  const { code, stdout, stderr } = await cli(tempVault({ "note.md": noteWith(yaml) }), ["properties", "note.md"]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: noteWith(yaml) });
  expect(stderr).toMatch(/note\.md: invalid YAML .* line \d/);
});

test("another parser reads the same values after the conversion, under YAML 1.1 and 1.2", async () => {
  const pieces = [..."0179 .:-+_eExob#,[]{}&*!|>'\"%@`?~=<\\é", "no", "On", "null", ".inf", "2024-01-05", "T19:30:00"];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => JSON.stringify(parts.join("")));
  const yaml = fc
    .sample(fc.tuple(text, text), { seed: 1, numRuns: 3000 })
    .map(([one, other], index) => (index % 2 ? `k${index}: ${one}` : `k${index}: [${one}, ${other}]`))
    .join("\n");

  const { workspace } = await open(tempVault({ "note.md": noteWith(yaml) }));
  const { text: note } = await (await startProperties(workspace, { path: "note.md" })).data({});
  const after = String(note).slice("---\n".length, -"---\nBody\n".length);

  expect(after.split('"').length).toBeLessThan(yaml.split('"').length * 0.8);
  for (const version of ["1.1", "1.2"] as const) expect(parse(after, { version })).toEqual(parse(yaml));
});

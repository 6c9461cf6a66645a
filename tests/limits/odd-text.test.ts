import { expect, test } from "vitest";
import { campaign, items, review, TALK } from "../debrief/table";

const spoken = (change: (words: string) => string) => TALK.replaceAll(/(?<=^\w+: ).*/gm, change);

test.each([
  ["accents on every vowel", spoken((words) => words.replaceAll(/[aeiou]/g, "$&\u0301").normalize())],
  ["combining marks on every letter", spoken((words) => words.replaceAll(/\w/g, "$&\u0308"))],
  [
    "letters whose other case has another length",
    spoken((words) => words.replaceAll(/[isk]/gi, (c) => ({ i: "İ", s: "ß", k: "K" })[c] ?? "ȺẞI")),
  ],
  ["an emoji after every word", spoken((words) => words.replaceAll(/\w+/g, "$&🎲"))],
  ["wide spaces and curly quotes", spoken((words) => words.replaceAll(" ", "\u3000").replaceAll('"', "”"))],
  ["a word of 50,000 letters", `${TALK}Mara: My name is T${"ø".repeat(50_000)}. I am the smith.\n`],
  ["no spaces", spoken((words) => words.replaceAll(" ", "").repeat(100))],
  ["only quotation marks", `${TALK}Mara: ${`"“'’”`.repeat(5000)}\n`],
  ["unclosed brackets", `${TALK}Mara: Hester Quill ${"([{<".repeat(5000)} leaves.\n`],
  [
    "a sentence of 5,000 names",
    `${TALK}Mara: You meet ${Array.from({ length: 5000 }, (_, n) => `Tor${n.toString(26).replaceAll(/\d/g, (d) => "qrstuvwxyz"[d])}`).join(" ")}.\n`,
  ],
])("a debrief of text with %s quotes it verbatim", async (_, text) => {
  const { job, first } = await review(campaign(), text);
  const turns = (await job.source()).turns;
  const evidence = items(first).flatMap((item) => [item, ...item.children].flatMap((one) => one.evidence));
  expect(evidence.filter(({ turn, quote }) => !turns[turn].text.includes(quote))).toEqual([]);
  expect(first.plan.changes.map(({ path }) => path)).toContainEqual(expect.stringMatching(/^sessions\//));
});

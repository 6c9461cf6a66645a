import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { offRecord, projectPath } from "../support";
import { seeded, SESSION, table } from "./table";

const ASIDE = "My landlord Przemek is raising the rent again.";
const LINES = [
  "Dana: You reach Millrace at dusk. The wheel is still and the doors are barred.",
  "Ben: I knock twice and wait under the eaves for an answer.",
  `Ola: I watch the road. ${ASIDE} Then I light the lamp.`,
  "Dana: A toll keeper leans out and asks two hundred pips for the crossing.",
  "Ben: I hand them over and ask him about the barred doors.",
];
const GAME = LINES.join("\n");

async function marked(passage = ASIDE, text = GAME) {
  const read = table();
  const first = await read(text);
  return { read, first, decisions: await offRecord(first.job, [passage]) };
}

test("a mark covers the selected sentence alone, and holds none of its words", async () => {
  const { first, decisions } = await marked();
  expect(await first.hidden(decisions)).toBe(ASIDE);
  expect(decisions.marks).toEqual([expect.stringMatching(/^otr1[-\da-fx]+$/)]);
});

test("a selection that ends inside a word takes all of it, after an emoji too", async () => {
  const { first, decisions } = await marked("lord Prze", GAME.replace("I watch", "🎲🎲 I wätch"));
  expect(await first.hidden(decisions)).toBe("landlord Przemek");
});

test("part of a mark can go back on the record, and marks that touch become one", async () => {
  const { first, decisions } = await marked();
  const parted = await offRecord(first.job, ["is raising"], decisions, false);
  expect(await first.hidden(parted)).toBe("My landlord Przemek the rent again.");
  expect((await offRecord(first.job, ["is raising"], parted)).marks).toEqual(decisions.marks);
});

test.each([
  ["a typo inside", "Przemek", "Przemyk", ASIDE.replace("Przemek", "Przemyk")],
  ["a typo in its first word", "My landlord", "Our landlord", ASIDE.replace("My", "Our")],
  ["its last word split", "again.", "a gain.", ASIDE.replace("again", "a gain")],
  ["a typo next to it", "the road", "the toad", ASIDE],
  ["a sentence added ahead", "My landlord", "It is empty and dark. My landlord", ASIDE],
  ["a sentence added after", "Then I", "Nobody comes. Then I", ASIDE],
  ["lines added at the top", "Dana: You reach", "Ben: Is this on?\nOla: It is.\nDana: You reach", ASIDE],
  ["the line before removed", `${LINES[1]}\n`, "", ASIDE],
  ["another label", "Ola:", "Aleksandra:", ASIDE],
])("a mark stays in place with %s", async (_, from, to, expected) => {
  const { read, decisions } = await marked();
  expect(await (await read(GAME.replace(from, to))).hidden(decisions)).toBe(expected);
});

test("a mark holds in the same session saved in another format", async () => {
  const scene = (name: string) => readFileSync(projectPath(`tests/fixtures/scene/${name}`), "utf8");
  const read = table();
  const first = await read(scene("plain.txt"));
  const turn = first.turns.findIndex(({ text }, at) => at > 3 && text.length > 80);
  const decisions = await offRecord(first.job, [turn]);
  expect(await (await read(scene("zoom.vtt"), "zoom.vtt")).hidden(decisions)).toBe(first.turns[turn].text);
});

test("a mark that cannot be placed stops the review until it is answered", async () => {
  const { read, decisions } = await marked();
  const moved = await read(`${GAME.replace(`${ASIDE} `, "")}\nOla: Przemek, my landlord, wants more rent.`);
  const { plan, groups, questions } = await moved.job.review(decisions);
  expect([plan.changes, groups, questions.length]).toEqual([[], [], 1]);
  expect(questions[0].text).toContain("1 passage that you put off the record can no longer be found");
  await expect(moved.job.data(decisions)).rejects.toThrow("can no longer be found");

  const settled = await offRecord(moved.job, [LINES.length], {
    ...decisions,
    answers: { [questions[0].id]: "checked" },
  });
  const review = await moved.job.review(settled);
  expect(review.plan.changes.length).toBeGreaterThan(0);
  expect(JSON.stringify(review.plan)).not.toContain("Przemek");
  expect(review.offRecord.marks).toHaveLength(1);
});

test("a copy that was kept without a passage needs no answer", async () => {
  const { read, first, decisions } = await marked();
  const kept = await first.job.keepPaste(decisions, GAME);
  expect(kept).toContain("Ola: I watch the road. [off the record] Then I light the lamp.");
  expect(await (await read(kept.replace("dusk", "dawn"))).hidden(decisions)).toBe("[off the record]");
});

test("whatever is corrected, a mark hides all that is left of its passage, or stops everything", async () => {
  const read = table();
  const lines = SESSION.split("\n")
    .filter((line) => /^\w+: \S/.test(line))
    .slice(0, 60);
  const first = await read(lines.join("\n"));
  expect(first.turns).toHaveLength(lines.length);
  const [random, outcomes] = [seeded(16), { exact: 0, wider: 0, stopped: 0 }];
  const rounds = Number(process.env.MARK_ROUNDS ?? 40);
  for (let round = 0; round < rounds; round++) {
    const from = random(lines.length);
    const to = Math.min(lines.length - 1, from + random(2) * random(5));
    const spans = [from, to].map((turn) => ({ turn, start: 0, end: first.turns[turn].text.length }));
    const decisions = await first.job.mark({}, spans, true);

    const edited = lines.map((line, at) => ({ words: line.split(" "), isOff: from <= at && at <= to }));
    for (let edits = 1 + random(3); edits > 0; edits--) {
      const at = Math.max(0, Math.min(edited.length - 1, from - 2 + random(to - from + 5)));
      const { words, isOff } = edited[at];
      const [kind, word] = [random(5), 1 + random(words.length - 1)];
      if (kind === 0) words[word] = `${words[word].slice(1)}zz`;
      else if (kind === 1) words.splice(word, 1, `${words[word].slice(0, 2)}q`, `q${words[word].slice(2)}`);
      else if (kind === 2 && words.length > 2) words.splice(word, 1);
      else if (kind === 3 && !isOff) edited.splice(at, 1);
      else if (kind === 4) {
        const added = `${words[0]} Somebody knocked ${round} times on a shutter upstairs.`.split(" ");
        edited.splice(at, 0, { words: added, isOff: isOff && edited[at - 1]?.isOff === true });
      }
    }
    const next = await read(edited.map(({ words }) => words.join(" ")).join("\n"));
    const hidden = await next.hidden(decisions);
    const expected = next.turns.flatMap(({ text }, at) => (edited[at].isOff ? [text] : [])).join(" ");
    if (hidden !== null) expect(hidden, `round ${round}: ${hidden}`).toContain(expected);
    outcomes[hidden === null ? "stopped" : hidden === expected ? "exact" : "wider"]++;
    await next.job.close();
  }
  if (process.env.MARK_ROUNDS) console.log(outcomes);
  expect(outcomes.exact).toBeGreaterThan(rounds * 0.7);
}, 600_000);

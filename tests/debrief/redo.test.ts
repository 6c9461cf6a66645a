import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { brokenLinks, projectPath } from "../support";
import { added, campaign, items, review, TALK } from "./table";

const SCENE = readFileSync(projectPath("tests/fixtures/scene/plain.txt"), "utf8");
const RECAP = "sessions/session-001-recap.md";
const redo = { answers: { redo: "redo" } };

async function debriefed(decisions = {}) {
  const vault = campaign();
  await (await review(vault, SCENE)).apply(decisions);
  const events = vault
    .read(RECAP)
    .split("## Events")[1]!
    .split("\n## ")[0]!
    .match(/^- .*$/gm)!;
  const edit = (from: string, to: string) => vault.write({ [RECAP]: vault.read(RECAP).replace(from, () => to) });
  return { vault, events, edit };
}

describe("the same transcript again", () => {
  test("is recognised, even with other line ends, and left alone by default", async () => {
    const { vault } = await debriefed();
    const { first } = await review(vault, SCENE.replaceAll("\n", "\r\n"));
    expect(first.questions.find(({ id }) => id === "redo")?.answer).toBe("skip");
    expect(first.plan.changes).toEqual([]);
  });

  test("gives no second copy of any block or line when it is redone", async () => {
    const { vault } = await debriefed();
    const paths = Object.keys(vault.files());
    await (await review(vault, SCENE)).apply(redo);
    expect(Object.keys(vault.files())).toEqual(paths);
    for (const [path, text] of Object.entries(vault.files()).filter(([name]) => name.endsWith(".md"))) {
      const headingsAndFootnotes = text.match(/^(#+ Session.*|\[\^.*?\]:)/gm) ?? [];
      expect(new Set(headingsAndFootnotes).size, path).toBe(headingsAndFootnotes.length);
    }
    expect(brokenLinks(vault.files())).toEqual([]);
    expect((await (await review(vault, SCENE)).job.review(redo)).plan.changes).toEqual([]);
  });

  test("keeps what the GM wrote, reworded, ticked and deleted", async () => {
    const { vault, events, edit } = await debriefed({ added: [added("events", "Typed in the review.")] });
    const [first, second] = events as [string, string];
    const reworded = first.replace("- ", "- Reworded: ");
    edit(first, `${reworded}\n- A line of my own.`);
    edit(`${second}\n`, "");
    edit("- [ ] ", "- [x] ");
    edit("## Rewards", "## Snacks\n\nOlives.\n\n## Rewards");
    await (await review(vault, SCENE)).apply({ ...redo, added: [added("events", "Added on the redo.")] });

    const recap = vault.read(RECAP);
    const eventsNow = recap.split("## Events")[1]!.split("\n## ")[0]!;
    expect(eventsNow).toContain(`${reworded}\n- A line of my own.`);
    expect(eventsNow).not.toContain(first);
    expect(eventsNow).not.toContain(second);
    for (const kept of ["- [x] ", "## Snacks\n\nOlives.", "Typed in the review.", "Added on the redo."])
      expect(recap).toContain(kept);
    expect(recap.match(/^- \[[ x]\] .*underwater/gm)).toHaveLength(1);
  });

  test("drops untouched lines that are no longer wanted, with their footnotes", async () => {
    const { vault } = await debriefed();
    const again = await review(vault, SCENE);
    const unticked = Object.fromEntries(items(again.first).map(({ id }) => [id, { selected: false }]));
    await again.apply({ ...redo, items: unticked, fields: { title: "A New Name" } });
    const recap = vault.read(RECAP);
    expect(recap).toContain("# Session 001 — A New Name");
    expect(recap).toContain("## Events\n\nNone this session.");
    expect(recap).not.toContain("[^");
  });
});

test("a passage that was off the record stays so on a redo", async () => {
  const vault = campaign({ "game.txt": TALK });
  await (await review(vault, TALK, { path: "game.txt" })).apply({ offRecord: [4, 5, 6] });
  await (await review(vault, TALK, { path: "game.txt" })).apply(redo);
  expect(vault.read(RECAP)).toContain("off_record: turns 5-7");
  expect(Object.values({ ...vault.files(), "game.txt": "" }).join()).not.toContain("Torvald");
});

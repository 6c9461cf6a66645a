import { expect, test } from "vitest";
import type { Review } from "#core";
import { campaign, item, items, RECAP, review } from "../debrief/table";
import { note, told } from "./entities";

const FILES = { "npcs/dorwin.md": note("Dorwin") };
const DORRIN = told(...Array.from({ length: 5 }, (_, day) => `On day ${day + 1}, Dorrin smiles at you in the tower.`));
const LATER = told(
  ...Array.from({ length: 4 }, (_, mile) => `Past stone ${mile}, Dorrin waves his sword at a goblin.`),
);
const names = (shown: Review) => shown.questions.filter((question) => question.topic === "name");

test("a doubtful name is one question with a sample line, and nothing is assumed without an answer", async () => {
  const vault = campaign(FILES);
  const { first, apply } = await review(vault, DORRIN);
  expect(names(first)).toMatchObject([
    { text: expect.stringMatching(/Dorrin.*Dorwin/), evidence: [{ quote: expect.stringContaining("Dorrin smiles") }] },
  ]);
  await apply();
  expect(vault.read("npcs/dorwin.md")).toBe(FILES["npcs/dorwin.md"]);
  expect(vault.files()).not.toHaveProperty(["npcs/dorrin.md"]);
});

test.each([
  ["yes", "npcs/dorwin.md", true, "Dorwin"],
  ["no", "new", true, "Dorrin"],
  ["no, without a note", "new", false, "Dorrin"],
])("%s holds in the next session", async (_, answer, selected, name) => {
  const vault = campaign(FILES);
  const { first, apply } = await review(vault, DORRIN);
  const unticked = selected ? {} : { [item(first, "Dorrin").id]: { selected } };
  await apply({ answers: { [names(first)[0]!.id]: answer }, items: unticked });
  const next = (await review(vault, LATER)).first;
  expect(names(next)).toEqual([]);
  expect(item(next, name).entity?.known).toBe(selected);
});

test.each(["Wren", "The party"])("a name that is merged into %s gets no note, then or later", async (label) => {
  const vault = campaign();
  const { first, apply } = await review(vault, DORRIN);
  const mergeInto = first.mergeTargets.find((target) => target.label === label)!.value;
  await apply({ items: { [item(first, "Dorrin").id]: { mergeInto } } });
  expect(vault.files()).not.toHaveProperty(["npcs/dorrin.md"]);
  expect(items((await review(vault, LATER)).first).filter((it) => it.entity)).toEqual([]);
});

test("a scene names someone as the GM corrected them", async () => {
  const vault = campaign();
  const { first, apply } = await review(vault, DORRIN);
  await apply({ items: { [item(first, "Dorrin").id]: { text: "Doryn" } } });
  expect(vault.read(RECAP)).toMatch(/### Scene 1.*\n\n.*\[\[doryn\|Doryn\]\]/);
});

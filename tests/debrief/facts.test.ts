import { describe, expect, test } from "vitest";
import { EVENTS, READING } from "../model/session";
import { added, item, items, notesOf, RECAP, scripted } from "./table";

const PAID = { ...EVENTS[1], lasting: true };
const reply = { ...READING, scenes: [{ title: "At the toll", events: [EVENTS[0], PAID, EVENTS[2]] }] };
const holding = (vault, words: RegExp) =>
  Object.entries(notesOf(vault)).flatMap(([path, text]) => (words.test(text) ? [path] : []));

describe("a fact", () => {
  const PLACES = ["npcs/odo-quill.md", RECAP, "timeline.md"];

  test("is told once in the recap, and placed in the notes that it concerns", async () => {
    const { vault, apply } = await scripted(reply);
    await apply();
    expect(holding(vault, /pips to cross/).sort()).toEqual(PLACES);
    expect(vault.read(RECAP).match(/pips to cross/g)).toHaveLength(1);
  });

  test("that is unticked leaves every note, and the story", async () => {
    const { vault, apply } = await scripted(reply);
    await apply((review) => ({ items: { [item(review, PAID.text).id]: { selected: false } } }));
    expect(holding(vault, /pips to cross|counted out/)).toEqual([]);
    expect(vault.read(RECAP)).toContain("Dusk found them");
  });

  test.each([
    ["Tansy paid Odo Quill 150 pips to cross.", false],
    ["Tansy gladly paid Odo Quill 200 pips to cross.", true],
  ])("that is reworded is so in every note, and the story keeps no word that went: %s", async (text, isRetold) => {
    const { vault, apply } = await scripted(reply);
    await apply((review) => ({ items: { [item(review, PAID.text).id]: { text } } }));
    expect(holding(vault, /150 pips to cross|gladly/).sort()).toEqual(PLACES);
    expect(vault.read(RECAP).includes("counted out")).toBe(isRetold);
  });

  test("that is reworded to be about someone else moves to their note", async () => {
    const { vault, apply } = await scripted(reply);
    await apply((review) => ({ items: { [item(review, PAID.text).id]: { text: "Tansy bribed Mother Sedge." } } }));
    expect(holding(vault, /bribed/).sort()).toEqual(["npcs/mother-sedge.md", RECAP, "timeline.md"]);
  });
});

test("reading with a model keeps the edits that were made before it", async () => {
  const { vault, apply } = await scripted(READING);
  await apply(undefined, (outline) => {
    const line = items(outline).find(({ placeholder }) => placeholder);
    const reminder = outline.groups.find(({ id }) => id === "reminders").items[0];
    return {
      items: { [line.id]: { text: "A cold night." }, [reminder.id]: { text: "Ink the cellar." } },
      added: [added("lore", "Owls keep grudges.")],
      fields: { title: "Mine" },
    };
  });
  expect(vault.read(RECAP)).toMatch(/— Mine[^]*Dusk found them[^]*A cold night[^]*Owls keep grudges[^]*Ink the cellar/);
});

import { describe, expect, test } from "vitest";
import { READING } from "../model/session";
import { brokenLinks, offRecord } from "../support";
import { added, campaign, item, items, RECORD, review, scripted, TALK } from "./table";

const notes = (files: Record<string, string>) =>
  Object.entries(files)
    .filter(([path]) => !path.startsWith("transcripts/") && path !== "glossary.md" && path !== RECORD)
    .map(([, text]) => text)
    .join("\n");

describe("an entity", () => {
  test("that is renamed has its new name in every note but the quotes, and next time too", async () => {
    const vault = campaign();
    const debrief = await review(vault);
    await debrief.apply({
      items: { [item(debrief.first, "Torvald Brack").id]: { text: "Thorvald Brack" } },
      added: [added("events", "Torvald let them pass.", 6)],
    });
    expect(notes(vault.files())).not.toContain("Torvald");
    expect(vault.read("sessions/session-001-recap.md")).toMatch(/Thorvald(\]\])? let them pass/);
    expect(vault.read(RECORD)).toContain("“Torvald Brack says");
    expect(vault.read("glossary.md")).toContain("- Torvald Brack → Thorvald Brack");

    const next = await review(
      vault,
      'Mara: Torvald Brack waves you in and says, "Back so soon?"\nJon: I wave.\nMara: Torvald Brack nods.\n',
    );
    expect(item(next.first, "Thorvald Brack").entity?.known).toBe(true);
  });

  test("whose kind is changed gets the other kind's note", async () => {
    const vault = campaign();
    const debrief = await review(vault);
    await debrief.apply({ items: { [item(debrief.first, "Torvald Brack").id]: { kind: "faction" } } });
    expect(vault.read("factions/torvald-brack.md")).toContain("campaign/faction");
    expect(vault.has("npcs/torvald-brack.md")).toBe(false);
  });

  test("that is merged into a known one becomes its alias", async () => {
    const vault = campaign({ "npcs/the-keeper.md": "---\nname: The Keeper\n---\n" });
    const debrief = await review(vault);
    const settled = await debrief.apply({
      items: { [item(debrief.first, "Torvald Brack").id]: { mergeInto: "npcs/the-keeper.md" } },
    });
    expect(item(settled, "Torvald Brack").entity?.mergedInto).toBe("The Keeper");
    expect(vault.has("npcs/torvald-brack.md")).toBe(false);
    expect(vault.read("npcs/the-keeper.md")).toMatch(/aliases:\n {2}- Torvald Brack[^]*### Session 001/);
    expect(brokenLinks(vault.files())).toEqual([]);
  });

  test("that is known gains a name from the table as an alias only when that is ticked", async () => {
    const reply = { ...READING, entities: [{ ...READING.entities[0], aliases: ["Odo"] }] };
    const note = async (selected?: boolean) => {
      const { vault, apply } = await scripted(reply, { "npcs/odo-quill.md": "# Odo Quill\n" });
      const alias = (review) => item(review, "Odo Quill").children.find(({ text }) => text === "Odo");
      await apply((review) => ({ items: { [alias(review).id]: { selected } } }));
      return vault.read("npcs/odo-quill.md");
    };
    expect(await note()).not.toContain("aliases");
    expect(await note(true)).toContain("aliases:\n  - Odo\n");
  });

  test("that is merged into a player character gets no note, now or next time", async () => {
    const vault = campaign();
    const debrief = await review(vault);
    const wren = debrief.first.mergeTargets.find(({ label }) => label === "Wren");
    await debrief.apply({ items: { [item(debrief.first, "Torvald Brack").id]: { mergeInto: wren.value } } });
    expect(vault.has("npcs/torvald-brack.md")).toBe(false);
    const next = await review(
      vault,
      'Mara: A guard shouts, "His name is Torvald Brack!"\nAda: I hide Torvald Brack.\n',
    );
    expect(items(next.first).filter((found) => found.entity)).toEqual([]);
  });

  test("survives being merged in a circle", async () => {
    const debrief = await review(campaign());
    const [one, other] = [added("npcs", "Ansa"), added("npcs", "Brill")];
    const { plan } = await debrief.job.review({
      added: [one, other],
      items: { [one.id]: { mergeInto: other.id }, [other.id]: { mergeInto: one.id } },
    });
    expect(plan.changes.filter(({ path }) => /ansa|brill/.test(path))).toHaveLength(1);
  });

  test("that is ignored for good is not offered again", async () => {
    const vault = campaign();
    const debrief = await review(vault);
    await debrief.apply({ items: { [item(debrief.first, "Torvald Brack").id]: { ignore: true } } });
    expect(vault.has("npcs/torvald-brack.md")).toBe(false);
    const next = await review(
      vault,
      'Mara: A guard shouts, "His name is Torvald Brack!"\nAda: I hide Torvald Brack.\n',
    );
    expect(items(next.first).filter((found) => found.entity && found.text.includes("Torvald"))).toEqual([]);
  });
});

test("a passage off the record reaches no note and no saved copy", async () => {
  const vault = campaign();
  const debrief = await review(vault);
  await debrief.apply(
    await offRecord(debrief.job, [3, 4, 5, 6], { added: [added("notes", "The landlord is selling.", 3)] }),
  );
  expect(Object.values(vault.files()).join("\n")).not.toMatch(/landlord|Torvald|Salt Stair/);
  expect(vault.read("transcripts/session-001-transcript.md")).toContain("brass key");
});

test.each([
  ["session", "soon", "soon is not a session number"],
  ["date", "2026-02-30", "2026-02-30 is not a date"],
])("the field %s refuses %s", async (id, value, error) => {
  const { job } = await review(campaign({ "sessions/session-002-recap.md": "---\nsource_hash: abc\n---\n" }));
  const { fields } = await job.review({ fields: { [id]: value } });
  expect(fields.find((field) => field.id === id)?.error).toContain(error);
});

describe("a file with two sessions", () => {
  const both = `# Session 1\n\n${TALK}\n# Session 2\n\n${TALK.replaceAll("Torvald Brack", "Ilse Marrow").replaceAll("Torvald", "Ilse")}`;

  const names = (review) => items(review).map(({ text }) => text);

  test("asks, and has no default", async () => {
    const { first } = await review(campaign(), both);
    expect(first.questions.find(({ id }) => id === "sessions")?.answer).toBeNull();
  });

  test("can be one double session", async () => {
    const vault = campaign();
    const settled = await (await review(vault, both)).apply({ answers: { sessions: "double" } });
    expect(names(settled)).toEqual(expect.arrayContaining(["Torvald Brack", "Ilse Marrow"]));
    expect(vault.has("sessions/session-001-002-recap.md")).toBe(true);
  });

  test("can be split, with one saved copy", async () => {
    const vault = campaign();
    const first = await (await review(vault, both)).apply({ answers: { sessions: "split" } });
    const last = await (await review(vault, both, { part: first.nextPart })).apply();
    expect(last.nextPart).toBeNull();
    expect([first, last].map((part) => names(part).includes("Ilse Marrow"))).toEqual([false, true]);
    expect(["001", "002"].map((number) => vault.has(`sessions/session-${number}-recap.md`))).toEqual([true, true]);
    expect(Object.keys(vault.files()).filter((path) => path.startsWith("transcripts/"))).toHaveLength(1);
  });
});

// A review in three parts: what needs a decision, the recap as it will read, and the rest.

import { expect, test } from "vitest";
import type { Decisions, Item, Review } from "#core";
import { useObsidian } from "../host";
import { focused, group, planned, pressIn, row, screenshots, unfold } from "./helpers";
import { change, groupOf, item, openScripted, planOf, question, said, turnsOf } from "./scripted";

const app = useObsidian();
let latest: Decisions;

const STORY = ["The ferry came at dusk.", "Oren wanted a song for his fare.", "By morning the far bank was on fire."];
const VERSIONS = ["Oren rowed them over, grumbling about the weather.", "Oren rowed the party across the Sill."];

function review(decisions: Decisions): Partial<Review> {
  latest = decisions;
  const line = (id: string, rest?: Partial<Item>) =>
    item(id, decisions, { evidence: said(`As heard: ${id}`), ...rest });
  const entity = { kind: "npc" as const, known: false, aliases: ["Maud", "Mawd"], mergedInto: null };
  const added = (decisions.added ?? []).map(({ id, text }) => item(id, decisions, { text }));
  return {
    fields: [
      { id: "title", label: "Title", kind: "text", value: "A Song for the Ferry", error: null },
      {
        id: "session",
        label: "Session",
        kind: "text",
        value: "4",
        error: decisions.fields?.session ? "Not a number." : null,
      },
      { id: "recall", label: "Add to recall", kind: "toggle", value: "false", error: null },
    ],
    questions: [
      question("Which line stays?", VERSIONS, decisions, { topic: "conflict" }),
      question("Is “Orin” (also Oran, Auren) Oren Pike?", ["Yes", "No"], decisions, {
        topic: "name",
        evidence: said("Orin leans on his pole."),
      }),
    ],
    groups: [
      groupOf(
        "The Story",
        STORY.map((text, at) => line(text, { section: at === 2 ? "" : null })),
        { prose: true },
      ),
      groupOf("Events", [
        line("They hailed the ferry.", { section: "At the river" }),
        line("They saw a heron.", { selected: false, doubt: "The quote does not say so." }),
        line("scene-2", {
          section: "The far bank, 1:10:00",
          placeholder: "What happened here?",
          text: decisions.items?.["scene-2"]?.text ?? "",
        }),
        line("scene-3", { section: "The mill, 2:05:00", placeholder: "What happened next?", text: "" }),
      ]),
      groupOf("New names", [line("Maud Reed", { entity, badge: "NPC", children: [line("She takes the toll.")] })], {
        stage: "decide",
      }),
      groupOf("Plot threads", [line("The bell is still lost.")], { stage: "folded" }),
      groupOf("Reminders", added, { stage: "folded", adds: "reminder" }),
    ],
    plan: planOf(change("recap.md", null, "Recap")),
  };
}

async function open(phone = false) {
  await app.start({ phone });
  await openScripted(app, { plan: review, turns: turnsOf(6) });
  await planned(app);
}

test("decisions stand beside the recap, with their quotes; the recap's quotes and the rest wait to be asked for", async () => {
  await open();
  await screenshots(app, "stages");
  const decisions = await app.page.locator(".is-findings").innerText();
  for (const text of ["Orin leans on his pole.", ...VERSIONS, "also Maud, Mawd", "As heard: Maud Reed"]) {
    expect(decisions).toContain(text);
  }
  expect(decisions).not.toMatch(/She takes the toll|The bell/);
  const recap = app.page.locator(".is-recap");
  expect(await recap.locator("p").allInnerTexts()).toEqual([`${STORY[0]} ${STORY[1]}`, STORY[2]]);
  expect(await recap.locator("h4").allInnerTexts()).toEqual([
    "At the river",
    "The far bank, 1:10:00",
    "The mill, 2:05:00",
  ]);
  expect(await recap.innerText()).not.toMatch(/As heard|heron/);

  await pressIn(app, "They hailed", "What was said");
  expect(await recap.innerText()).toContain("As heard: They hailed the ferry.");
  await unfold(app, "plot-threads");
  await row(app, "The bell").getByRole("checkbox").uncheck();
  expect(await group(app, "plot-threads").locator("header").innerText()).toContain("0 of 1");
});

test("a sentence and a line are reworded and unticked where they stand", async () => {
  await open();
  const { keyboard } = app.page;
  await app.press(STORY[1]!);
  await app.page.getByRole("textbox", { name: "Text" }).fill("Oren wanted silver.");
  await screenshots(app, "sentence");
  await keyboard.press("Enter");
  await app.page.getByRole("button", { name: STORY[0] }).press("Space");
  await app.page.getByText("They hailed the ferry.").click();
  await keyboard.type(" Twice.");
  await keyboard.press("Enter");
  await planned(app);
  expect(latest.items).toEqual({
    [STORY[0]!]: { selected: false },
    [STORY[1]!]: { text: "Oren wanted silver." },
    "They hailed the ferry.": { text: "They hailed the ferry. Twice." },
  });
  expect(await app.page.locator(".debrief-paragraph del").allInnerTexts()).toEqual([STORY[0]]);
});

test("each scene has a line to type, and Enter goes on to the next", async () => {
  await open();
  await app.page.getByPlaceholder("What happened here?").click();
  await app.page.keyboard.type("The barn ");
  await planned(app);
  await app.page.keyboard.type("burned.\nThey hid.");
  await app.page.getByPlaceholder("What happened next?").clear();
  await planned(app);
  expect(latest.items).toEqual({
    "scene-2": { text: "The barn burned.", selected: true },
    "scene-3": { text: "", selected: false },
  });
});

test("an addition opens its folded group, and a blocked accept leads back to the recap's field", async () => {
  await open();
  await app.press("Add something else");
  await app.press("Add reminder");
  await app.page.keyboard.type("Draw the mill.\n");
  await row(app, "Draw the mill.").waitFor();
  await app.page.getByRole("textbox", { name: "Session" }).fill("soon");
  await app.page.getByRole("tab", { name: "Files" }).click();
  await app.page.keyboard.press("Control+Enter");
  await expect.poll(() => focused(app)).toBe("Session");
});

test("on a phone the three parts follow one another", async () => {
  await open(true);
  await screenshots(app, "phone-stages");
  const headings = await app.page.locator(".is-findings h3").allInnerTexts();
  expect(headings).toEqual(["Names", "Which version stays?", "New names", "The Story", "Events", "The rest"]);
  await group(app, "events").scrollIntoViewIfNeeded();
  await screenshots(app, "phone-stages-recap");
});

// The step before a model reads the transcript.

import { expect, test } from "vitest";
import type { Decisions, Question } from "#core";
import { useObsidian } from "../host";
import { focused, planned, row, screenshots, tab, turn } from "./helpers";
import { change, groupOf, item, openScripted, planOf, question, said, turnsOf } from "./scripted";

const app = useObsidian();
const READ = "Read with a model";
const SEATS = ["The game master", "Hana, playing Sefa", "Jon, playing Wren", "Another player"];

interface Step {
  run?: (decisions: Decisions) => unknown;
  resumes?: boolean;
  asked?: (decisions: Decisions) => Question[];
  phone?: boolean;
}

async function openStep({ run, resumes = false, asked, phone }: Step = {}) {
  let isRead = resumes;
  await app.start({ phone });
  await openScripted(app, {
    turns: turnsOf(30),
    plan: (decisions) => ({
      questions: [
        ...(asked?.(decisions) ?? []),
        question("Who is “Speaker 1”?", SEATS, decisions, { topic: "speaker", evidence: said("Roll for it, please.") }),
        question("Is “Orin” Oren Pike?", ["Yes", "No"], decisions, { topic: "name" }),
      ],
      groups: [groupOf("Events", [item(isRead ? "from the model" : "from the outline", decisions)])],
      plan: decisions.answers?.redo === "Leave it" ? planOf() : planOf(change("recap.md", null, "Recap")),
    }),
    action: {
      label: READ,
      before: { resumes },
      run: async (decisions) => (isRead = (await run?.(decisions)) !== false),
    },
  });
  await planned(app);
}

test("asks only who speaks, runs the action on what was decided, and then shows the review", async () => {
  let seen: Decisions | undefined;
  await openStep({ run: (decisions) => (seen = decisions) });
  await screenshots(app, "before");
  const text = await app.modal().innerText();
  expect(text).toContain("Roll for it, please.");
  expect(text).not.toMatch(/Orin|from the outline|Accept/);

  await app.page.getByRole("combobox", { name: "Speaker 1" }).selectOption("Jon, playing Wren");
  await turn(app, "turn 2.").click();
  await app.press(/^Off the record/);
  await app.page.keyboard.press("Control+Enter");
  await row(app, "from the model").waitFor();
  expect(seen).toMatchObject({ answers: { "Who is “Speaker 1”?": "Jon, playing Wren" }, marks: ["turn 2"] });
  expect(await app.modal().innerText()).not.toContain("Speaker 1");
  await app.press("Speakers");
  expect(await app.page.getByRole("combobox", { name: "Speaker 1" }).inputValue()).toBe("Jon, playing Wren");
});

test("a failed or cancelled run stays on the step, which can be left without a model", async () => {
  const outcomes = [() => Promise.reject(new Error("The server is down.")), () => false];
  await openStep({ run: () => outcomes.shift()?.() });
  await app.press(READ);
  await app.page.getByRole("alert").getByText("The server is down.").waitFor();
  await app.press(READ);
  await app.page.getByText("The reading was cancelled.").waitFor();
  await screenshots(app, "before-cancelled");
  await app.press("Go on without a model");
  await row(app, "from the outline").waitFor();
  expect(await app.modal().innerText()).not.toContain("cancelled");
});

test("a result that is there already skips the step", async () => {
  await openStep({ resumes: true });
  expect(await row(app, "from the model").count()).toBe(1);
});

test("neither a click outside nor Escape closes it during a run, and a click outside never does", async () => {
  let finish: (() => void) | undefined;
  await openStep({ run: () => new Promise<void>((resolve) => (finish = resolve)) });
  await app.press(READ);
  await expect.poll(() => finish).toBeDefined();
  await app.page.mouse.click(5, 5);
  await app.page.keyboard.press("Escape");
  finish?.();
  await row(app, "from the model").waitFor();
  await app.page.mouse.click(5, 5);
  expect(await app.modal().count()).toBe(1);
  await app.page.keyboard.press("Escape");
  expect(await app.modal().count()).toBe(0);
});

test("nothing is run while a question is open, or its answer leaves nothing to write", async () => {
  let runs = 0;
  await openStep({
    run: () => ++runs,
    asked: ({ answers }) => [question("Redo it?", ["skip", "Redo"], {}, { id: "redo", answer: answers?.redo ?? null })],
  });
  await app.page.keyboard.press("Control+Enter");
  await expect.poll(() => focused(app)).toBe("skip");
  await app.page.getByLabel("skip").check();
  await app.page.getByText("there is nothing to write").waitFor();
  await app.page.keyboard.press("Control+Enter");
  await app.page.getByLabel("Redo", { exact: true }).check();
  await planned(app);
  expect(runs).toBe(0);
  await app.press(READ);
  await row(app, "from the model").waitFor();
});

test("on a phone the transcript is a tab, and the buttons stay clear of the keyboard and the notch", async () => {
  await openStep({ phone: true });
  await screenshots(app, "phone-before");
  await app.page.evaluate(() =>
    document.body.setCssProps({ "--keyboard-height": "300px", "--safe-area-inset-top": "47px" }),
  );
  await tab(app, "Transcript");
  await screenshots(app, "phone-before-keyboard");
  const button = await app.page.getByRole("button", { name: READ }).boundingBox();
  expect(button!.y + button!.height).toBeLessThanOrEqual(844 - 300);
  expect((await app.page.locator("#debrief-heading").boundingBox())!.y).toBeGreaterThanOrEqual(47);
});

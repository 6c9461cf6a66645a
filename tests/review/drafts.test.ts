import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { accept, exampleFiles, openReview, RECAP, startReview, TRANSCRIPT } from "./example";
import { findTurn, group, planned, row, screenshots, selectWords, tickPassage, turn } from "./helpers";

const app = useObsidian();

async function drafts() {
  const files = Object.entries(await app.files({ hidden: true }));
  return files.filter(([path]) => path.startsWith(".session-debrief/drafts/") && path.endsWith(".json"));
}
const draftText = async () => (await drafts()).map(([, text]) => text).join("");
const title = () => app.page.getByLabel("Title");

test("edits outlive the modal and the app, half-typed ones too, until the apply", async () => {
  await startReview(app);
  const drafted = await title().inputValue();
  await title().fill("Small Bowls");
  await app.page.keyboard.press("Escape");
  await openReview(app);
  expect(await title().inputValue()).toBe("Small Bowls");
  await screenshots(app, "restored");

  await app.press("Start over");
  await planned(app);
  expect(await title().inputValue()).toBe(drafted);
  await app.press("Bring my edits back");

  await app.press("Add event");
  await app.page.keyboard.type("The soup was hal");
  await expect.poll(draftText).toContain("The soup was hal");
  await app.restart();
  await openReview(app);
  expect(await title().inputValue()).toBe("Small Bowls");
  expect(await group(app, "events").innerText()).toContain("The soup was hal");
  await accept(app);
  expect(await drafts()).toEqual([]);
});

test("a review that was only looked at leaves nothing behind", async () => {
  await startReview(app);
  await app.press("Close");
  await openReview(app);
  expect(await drafts()).toEqual([]);
});

test("a draft that cannot be read or saved is reported, and the review goes on", async () => {
  await startReview(app);
  await title().fill("Small Bowls");
  await app.press("Finish later");
  await expect.poll(draftText).toContain("Small Bowls");
  const [path = "", text = ""] = (await drafts())[0] ?? [];
  for (const [content, reason] of [
    [text.slice(0, 30), "damaged"],
    [text.replace('"version":2', '"version":3'), "newer version"],
  ] as const) {
    await app.write(path, content);
    await openReview(app);
    expect(await app.page.locator(".debrief-notices").innerText()).toContain(reason);
    await app.press("Close");
  }

  await openReview(app);
  await app.failWrites({ path: "drafts", times: 100 });
  await title().fill("Unsaved");
  await app.page.getByText("Your edits are not being saved").waitFor();
  await app.press("Close");
  expect(await app.notice("could not be saved")).toContain("Your edits");
});

test("pasted text comes back after a crash, without a word of what is off the record", async () => {
  const { [TRANSCRIPT]: transcript = "", ...files } = exampleFiles();
  await app.start({ files });
  await app.runCommand("debrief-text");
  await app.modal().getByRole("textbox").fill(transcript);
  await app.press("Debrief");
  await planned(app);
  await expect.poll(draftText).toContain("dropped chandelier");

  await row(app, /^Jory Pell$/)
    .getByRole("checkbox")
    .uncheck();
  await tickPassage(app, "chandelier");
  await row(app, "chandelier").getByLabel("Edit").click();
  await app.page.keyboard.type(" Like a chandelier.");
  await findTurn(app, "dropped chandelier");
  await selectWords(app, "it shatters all over");
  await app.press(/^Add$/);
  await turn(app, "it shatters all over").locator(".debrief-turn-head").click();
  await app.press(/^Off the record/);
  await expect.poll(draftText).not.toMatch(/chandelier|shatters all over/);

  await app.restart();
  await app.runCommand("debrief-text");
  await app.choose("Unfinished");
  await app.press("Continue the review");
  await planned(app);
  expect(
    await row(app, /^Jory Pell$/)
      .getByRole("checkbox")
      .isChecked(),
  ).toBe(false);
  await findTurn(app, "Tupperware");
  await app.page.getByText("1 turn off the record").waitFor();
  await accept(app);

  const written = await app.files({ hidden: true });
  expect(written[RECAP]).toContain("Ottoline");
  expect(Object.values(written).join("")).toContain("Whose is this Tupperware?");
  expect(Object.values(written).join("")).not.toMatch(/chandelier|shatters all over/);
  expect(await drafts()).toEqual([]);
});

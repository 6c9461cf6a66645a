import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { screenshots } from "../review/helpers";
import { cliOk, tempVault } from "../support";
import { wrap } from "../support/model-server";
import { answering, CAMPAIGN, FEE, NOT_SAID } from "./campaign";
import { FERRY } from "./logs";

const app = useObsidian();
const pane = () => app.page.locator(".debrief-ask");
const shows = (text) => pane().getByText(text).first().waitFor();
const press = (name) => pane().getByRole("button", { name }).first().click();
const activeFile = () => app.page.evaluate(() => host.app.workspace.getActiveFile()?.path);
const REPLY = answering(
  ["The latest fee is thirty pips.", "raised the crossing fee to thirty pips"],
  ["In session 2 it was twenty pips.", "asked a crossing fee of twenty pips"],
);
// The test host answers every request itself, so nothing goes to this address.
const compatible = { baseUrl: "https://models.example/v1", model: "test-model", contextTokens: 32_000 };

async function ask(question: string) {
  await app.runCommand("ask");
  await expect.poll(() => app.page.evaluate(() => document.activeElement?.ariaLabel)).toBe("Your question");
  await pane().getByRole("textbox").fill(question);
  await app.page.keyboard.press("Enter");
}

test("with no model, a passage opens its note or its turn", async () => {
  const vault = tempVault({ ...CAMPAIGN, "game.txt": FERRY["game.txt"] });
  await cliOk(vault, ["debrief", "game.txt", "--apply"]);
  await app.start({ files: vault.files() });
  await ask(FEE);
  await shows("Latest");
  await press("Flood");
  await expect.poll(activeFile).toBe("sessions/session-005-recap.md");
  await screenshots(app, "ask-passages");

  await ask("What does the ferryman charge?");
  await press(/^Session 6, line/);
  await expect.poll(async () => (await app.page.locator("mark").allInnerTexts()).join()).toMatch(/ferryman|charge/);
  expect(app.requests).toEqual([]);
});

test("a model answers after one consent, is sent no private text even if a debrief may be, and can be stopped", async () => {
  const files = { ...CAMPAIGN, "notes/Fee.md": "---\nprivate: true\n---\nThe crossing fee goes to the smugglers.\n" };
  await app.start({
    files,
    settings: { model: { provider: "compatible", servers: { compatible }, allowPrivate: true } },
  });
  const reply = (make) =>
    app.onRequest(({ url, body }) => ({ body: JSON.stringify(wrap(url, make(JSON.parse(body).messages[1].content))) }));
  reply(REPLY);
  await ask(FEE);
  await app.modal().getByText("Your question, and the passages").waitFor();
  await app.press("Cancel");
  await shows("smugglers");
  expect(app.requests).toEqual([]);

  await press("Answer with a model");
  await app.press("Send");
  await shows("The latest fee is thirty pips.");
  await press("Session 2");
  await expect.poll(activeFile).toBe("sessions/session-002-recap.md");
  await screenshots(app, "ask-answer");
  expect(app.requests.map(({ body }) => body.includes("smugglers"))).toEqual([false]);

  reply(() => NOT_SAID);
  await ask("Who is Odo's mother?");
  await shows("The notes do not say.");
  app.onRequest(() => new Promise(() => {}));
  await ask("Who is Odo's father?");
  await shows("Answering the question");
  await press("Stop");
  app.onRequest(() => ({ status: 401, body: "{}" }));
  await press("Answer with a model");
  await shows("did not accept the API key");
  await shows("He has one eye.");
});

test("a chat answers by copy and paste, on a phone too", async () => {
  await app.start({ files: CAMPAIGN, settings: { model: { provider: "exchange" } }, phone: true });
  await ask(FEE);
  await press("Answer with a model");
  await app.press("Show the prompt");
  const prompt = await app.modal().locator("pre").innerText();
  await app
    .modal()
    .getByRole("textbox")
    .fill(JSON.stringify(REPLY(prompt)));
  await app.press("Continue");
  await shows("The latest fee is thirty pips.");
  await app.screenshot("ask-phone");
});

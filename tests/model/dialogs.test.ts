import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { useObsidian } from "../host";
import { DATA_FILE } from "../host/driver";
import { accept, recap } from "../plugin/table";
import { planned, screenshots, turn } from "../review/helpers";
import { HANG, modelServer, Raw, wrap } from "../support/model-server";
import { careful, CONTEXT, firstMilestone, LONG_TRANSCRIPT, SEDGE, TRANSCRIPT, turnsIn } from "./session";

const app = useObsidian();
const KEY = "sk-test-0123456789abcdef";
// The test host answers every request itself, so nothing goes to this address.
const HOSTED = { baseUrl: "https://models.example/v1", model: "test-model", secretName: "my-key" };
const hosted = { provider: "compatible", servers: { compatible: { ...HOSTED, contextTokens: 32_000 } } };
const FILES = { "campaign-context.md": CONTEXT, "transcripts/game.md": TRANSCRIPT, "npcs/mother-sedge.md": SEDGE };

function answer({ url, body }) {
  const prompt = JSON.parse(body)
    .messages.map(({ content }) => content)
    .join("\n");
  const usage = { prompt_tokens: Math.round(prompt.length / 4), completion_tokens: 300 };
  return { body: JSON.stringify({ ...wrap(new URL(url).pathname, careful({ prompt })), usage }) };
}

async function openReview(model, { transcript = TRANSCRIPT, ...options } = {}) {
  const files = { ...FILES, "transcripts/game.md": transcript };
  await app.start({ files, settings: { model }, secrets: { "my-key": KEY }, ...options });
  await debriefGame();
  await planned(app);
}

async function debriefGame() {
  await app.openFile("transcripts/game.md");
  await app.clickRibbon();
}

async function modelsReview() {
  await app.page.locator(".debrief-accept").waitFor();
  await shows("Tansy paid Odo Quill 200 pips");
}

const shows = (text) => app.modal().getByText(text).first().waitFor();
const storedSettings = async () => JSON.parse(await app.read(DATA_FILE));

test("nothing is sent before the user agrees, and nothing that is off the record after", async () => {
  await openReview(hosted);
  app.onRequest(answer);
  await app.press("Read with a model");
  await shows("test-model at models.example (OpenAI-compatible server). The text leaves this device.");
  await shows(/About [\d,]+ tokens/);
  await screenshots(app, "model-consent");
  await app.page.keyboard.press("Enter");
  await shows("The reading was cancelled");
  expect(app.requests).toEqual([]);

  await turn(app, "Przemek").click();
  await app.press("Off the record");
  await app.press("Read with a model");
  await app.press("Send");
  await modelsReview();
  expect(await app.notice("tokens")).toMatch(/^The model read [\d,]+ tokens and wrote/);
  await screenshots(app, "model-review");
  expect(app.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
  expect(JSON.stringify(app.requests)).not.toContain("Przemek");

  await app.page.locator(".debrief-accept").click();
  await shows("Debrief Complete");
  const files = await app.files({ hidden: true });
  expect(files["sessions/session-001-recap.md"]).toContain("model: test-model");
  expect(JSON.stringify(files)).not.toContain(KEY);
});

test("a backlog is read with the model after one consent, and an empty reply stops it", async () => {
  // Enough of each is its own for it not to pass for another version of the first.
  const own = (number) =>
    Array.from(
      { length: 40 },
      (_, at) =>
        `Dana: Bell ${number} rings ${number * 100 + at} times, and ${number * 100 + at} crows leave tower ${number}.\n`,
    );
  const games = [1, 2, 3].map((number) => [`logs/game ${number}.txt`, TRANSCRIPT + own(number).join("")]);
  const files = { "campaign-context.md": CONTEXT, ...Object.fromEntries(games) };
  await app.start({ files, settings: { model: hosted }, secrets: { "my-key": KEY } });
  const empty = ({ url }) => ({ body: JSON.stringify(wrap(url, { scenes: [] })) });
  app.onRequest((request) => (request.body.includes("Bell 3 rings") ? empty(request) : answer(request)));
  const start = async () => {
    await app.runCommand("debrief-folder");
    await app.choose("logs");
    await shows("Each ticked file");
    await app.screenshot("model-backlog");
    await app.press("read by the model");
    await shows("The rest of the 3 files follow without asking again");
  };
  await start();
  await app.press("Cancel");
  await shows("Backlog stopped");
  await app.press("Done");
  expect([app.requests, await app.files()]).toEqual([[], files]);

  await start();
  await app.screenshot("model-backlog-consent");
  await app.press("Send");
  await shows(/game 3\.txt: .*reported nothing/);
  const recaps = Object.entries(await app.files()).filter(([path]) => path.startsWith("sessions/session"));
  expect(recaps.map(([, text]) => text.includes("model: test-model"))).toEqual([true, true]);
});

test("a stray click cancels nothing, a wait is counted down, and a failure is shown", async () => {
  await openReview(hosted);
  app.onRequest(() => ({ status: 529, headers: { "retry-after": "200" }, body: "{}" }));
  await app.press("Read with a model");
  await app.press("Send");
  await shows(/the server is busy\. Next try in 19\d s/);
  await app.page.mouse.click(5, 5);
  await shows(/Next try in/);
  await app.screenshot("model-progress");
  await app.press("Cancel");
  await shows("The reading was cancelled");

  app.onRequest(() => ({ status: 401, body: "{}" }));
  await app.press("Read with a model");
  await shows("models.example did not accept the API key");
  await app.screenshot("model-failure");
});

test("a request that a phone dropped in the background is made again on return, however often", async () => {
  await openReview(hosted, { phone: true });
  const hide = (hidden: boolean) =>
    app.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const whileHidden: boolean[] = [];
  app.onRequest(async (request) => {
    if (whileHidden.push(await app.page.evaluate(() => document.hidden)) > 3) return answer(request);
    await hide(true);
    setTimeout(() => void hide(false), 700);
    throw new Error("The network connection was lost.");
  });
  await app.press("Read with a model");
  await app.press("Send");
  await modelsReview();
  expect(whileHidden).toEqual([false, false, false, false]);
  expect(new Set(app.requests.map(({ body }) => body)).size).toBe(1);
});

test("a cancel closes the connection to Ollama", async () => {
  const cors = { "access-control-allow-origin": "*", "access-control-allow-headers": "*" };
  const server = await modelServer(({ method }) => (method === "OPTIONS" ? new Raw(204, "", cors) : HANG));
  await openReview({ provider: "ollama", servers: { ollama: { baseUrl: server.url, model: "test-model" } } });
  await app.page.route(`${server.url}/**`, (route) => route.continue(), { times: 1 });
  await app.press("Read with a model");
  await app.press("Send");
  const chat = () => server.requests.find(({ method }) => method === "POST");
  await expect.poll(chat).toBeDefined();
  await shows("Reading with a model");
  await app.press("Cancel");
  await chat()!.closed;
  expect(app.requests).toEqual([]);
});

describe("the first debrief", () => {
  const way = (name) => app.modal().getByRole("radio", { name }).check();
  const field = (name) => app.modal().getByLabel(name, { exact: true });
  async function start(options = {}) {
    await app.start({ files: FILES, firstRun: true, secrets: { "my-key": KEY }, ...options });
    await debriefGame();
    await shows("How should sessions be read?");
  }

  test("asks how to read, also after an older version saved its defaults, and remembers no model", async () => {
    await start({ settings: { version: 1, model: { provider: "none", servers: {} } } });
    await screenshots(app, "model-choice");
    await way("No model");
    await app.press("Continue");
    await app.page.locator(".debrief-accept").waitFor();

    await app.restart();
    await debriefGame();
    await app.page.locator(".debrief-accept").waitFor();
    await app.press("Read with a model");
    await shows("How should sessions be read?");
    expect([await app.modal().getByRole("radio").count(), app.requests]).toEqual([3, []]);
  });

  test("sets a hosted model up on the spot", async () => {
    await start();
    app.onRequest(answer);
    await way("A hosted model");
    await field("Provider").selectOption("gemini");
    await app.press("Continue");
    await shows("Add your API key.");
    await app.modal().locator(".setting-item", { hasText: "API key" }).locator("select").selectOption("my-key");
    await field("Model").fill("test-model");
    await screenshots(app, "model-choice-hosted");
    await app.press("Continue");
    await shows("The transcript goes to test-model.");
    await app.screenshot("model-before");
    await app.press("Read with a model");
    await shows("free tier, Google trains on what it is sent");
    await app.press("Send");
    await modelsReview();
    expect((await storedSettings()).model).toMatchObject({ provider: "gemini", consents: ["gemini"] });
  });

  test("and the paste dialog fit a phone, where the prompt's file goes into the vault", async () => {
    await start({ phone: true });
    await way("A model on this machine");
    await app.screenshot("model-phone-choice");
    await way("A chat");
    await app.press("Continue");
    await app.press("Read with a model");
    await shows("paste the whole reply");
    await app.screenshot("model-phone-paste");
    const box = await app.modal().getByRole("button", { name: "Finish later" }).boundingBox();
    expect([box!.x + box!.width <= 390, box!.y + box!.height <= 844]).toEqual([true, true]);
    await app.press("Save as a file");
    const [name] = /prompt-\w+\.txt/.exec(await app.notice("Saved as"))!;
    expect(await app.read(name)).toContain("The wheel is still");
  });
});

test("consent is asked once for a destination, and a reopened review shows the result without a request", async () => {
  await openReview(hosted);
  app.onRequest(answer);
  await app.press("Read with a model");
  await app.press("Send");
  await modelsReview();
  await app.restart();
  await debriefGame();
  await modelsReview();
  expect(app.requests).toHaveLength(1);

  const readAnother = async (words) => {
    await app.page.keyboard.press("Escape");
    await app.write("transcripts/game.md", `${TRANSCRIPT}Dana: ${words}\n`);
    await app.restart();
    await debriefGame();
    await app.press("Read with a model");
  };
  await readAnother("A bell rings.");
  await modelsReview();
  expect(app.requests).toHaveLength(2);

  const settings = await storedSettings();
  settings.model.servers.compatible.baseUrl = "https://other.example/v1";
  await app.write(DATA_FILE, JSON.stringify(settings));
  await readAnother("Two bells ring.");
  await shows("Send this to the model?");
  expect(app.requests).toHaveLength(2);
});

test("one click in an outline redoes it with a model", async () => {
  await openReview(hosted);
  app.onRequest(answer);
  await app.press("Go on without a model");
  await accept(app);
  await app.write(recap(1), `${await app.read(recap(1))}\n> [!info] My own note\n`);
  await app.openFile(recap(1), "preview");
  const button = app.page.getByRole("button", { name: "Redo with a model" });
  await button.waitFor();
  await screenshots(app, "model-outline");
  await button.click();
  await app.press("Read with a model");
  await app.press("Send");
  await modelsReview();
  await accept(app);
  expect(await app.read(recap(1))).toMatch(/model: test-model[^]*Dusk found them[^]*My own note/);
  expect(await app.read(recap(1))).not.toContain("outline");

  await app.openFile("npcs/mother-sedge.md");
  await app.runCommand("redo-with-model");
  await shows("is not the recap of a debrief");
});

describe("copy and paste", () => {
  const prompts = () => app.modal().locator(".debrief-prompt");
  const box = (index = 0) => prompts().nth(index).getByRole("textbox").last();
  async function copied(index = 0) {
    await prompts()
      .nth(index)
      .getByRole("button", { name: /^Copy the prompt/ })
      .click();
    await prompts().nth(index).getByText("Copied").waitFor();
    return app.page.evaluate(() => navigator.clipboard.readText());
  }
  async function start() {
    await app.press("Read with a model");
    await shows("paste the whole reply");
  }

  test("offers a file, turns a bad reply down, and takes the rest of one that was cut off", async () => {
    await openReview({ provider: "exchange" });
    await start();
    const prompt = await copied();
    const [download] = await Promise.all([app.page.waitForEvent("download"), app.press("Save as a file")]);
    expect(readFileSync(await download.path(), "utf8")).toBe(prompt);

    await box().fill("Sorry, no.");
    await app.page.mouse.click(5, 5);
    await app.press("Continue");
    await shows("That reply holds no JSON");
    await screenshots(app, "model-paste");
    const reply = JSON.stringify(careful({ prompt }));
    await box().fill(`\`\`\`json\n${reply.slice(0, 500)}`);
    await app.press("Continue");
    await shows("That reply was cut off");
    await screenshots(app, "model-paste-rest");
    await box().fill(`Continuing:\n\`\`\`json\n${reply.slice(450)}\n\`\`\``);
    await app.press("Continue");
    await modelsReview();
    expect(app.requests).toEqual([]);
  });

  test("splits a prompt that the chat refuses, and can be finished later", async () => {
    await openReview({ provider: "exchange" }, { transcript: LONG_TRANSCRIPT });
    const reply = async () => box().fill(JSON.stringify(firstMilestone({ prompt: await copied() })));
    const split = async () => {
      await app.press("split it in two");
      await prompts().nth(1).waitFor();
    };
    await start();
    await split();
    await app.press("Finish later");

    await start();
    expect(await prompts().count()).toBe(1);
    await split();
    await app.screenshot("model-paste-split");
    await reply();
    await app.page.keyboard.press("Escape");

    await start();
    expect([await prompts().count(), turnsIn(await copied())[0] > 40]).toEqual([1, true]);
    await reply();
    await app.press("Continue");
    await shows("Telling the story");
    await reply();
    await app.press("Continue");
    await app.page.locator(".debrief-accept").waitFor();
    await shows("They passed milestone 1.");
  });
});

test("the settings list the models, test the connection, and store only the key's name", async () => {
  await app.start({ secrets: { "my-key": KEY } });
  await app.openSettings();
  const field = (name) => app.page.getByLabel(name, { exact: true });
  await field("Provider").selectOption("compatible");
  await field("Address").fill(`https://me:${KEY}@models.example/v1?key=${KEY}`);
  await app.page.locator(".setting-item", { hasText: "API key" }).locator("select").selectOption("my-key");
  await field("Context size").fill("100");
  await shows("Enter a whole number from 4096");
  await field("Context size").fill("32000");
  await field("Recap voice").selectOption("journal");
  expect(app.requests).toEqual([]);

  await app.press("Choose…");
  await shows("Could not reach models.example");
  app.onRequest(({ url }) => ({
    body: JSON.stringify(
      url.endsWith("/models") ? { data: [{ id: "small" }, { id: "large" }] } : wrap(url, { greeting: "Hi" }),
    ),
  }));
  await app.press("Choose…");
  await app.choose("large");
  await app.press("Test");
  await shows("large works.");
  app.onRequest(() => new Promise(() => {}));
  await app.press("Test");
  await app.press("Stop");
  await app.modal().getByRole("button", { name: "Test" }).waitFor();
  await field("Address").fill(HOSTED.baseUrl);
  await app.page.getByText("Time limit").scrollIntoViewIfNeeded();
  await screenshots(app, "model-settings");
  expect(app.requests.at(-1)).toMatchObject({
    url: `${HOSTED.baseUrl}/chat/completions`,
    headers: { authorization: `Bearer ${KEY}` },
  });

  await field("Provider").selectOption("anthropic");
  await expect.poll(async () => (await storedSettings()).model.provider).toBe("anthropic");
  expect((await storedSettings()).model).toMatchObject({
    voice: "journal",
    servers: { compatible: { ...HOSTED, model: "large", contextTokens: 32000 }, anthropic: { secretName: "" } },
  });
  expect(await app.read(DATA_FILE)).not.toContain(KEY);
});

import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { screenshots, tab, turn } from "../review/helpers";
import { longWords, wav } from "./sounds";
import { readUpload, usualReply, type Upload } from "./speech-server";
import { CONTEXT } from "./transcribing";

const app = useObsidian();
const LOCAL = { speech: { provider: "whisper-cpp" } };
const TRACKS = {
  "night/Mara.wav": wav(30, [["Amber", 1.5, 2]]),
  "night/Jon.wav": wav(30, [["Birch", 20.5, 2]]),
};

/** Where `respond` gives nothing, it replies as usual. */
function serve(respond: (index: number) => unknown = () => undefined) {
  const uploads: Upload[] = [];
  app.onRequest(async ({ url, headers, bytes }) => {
    const upload = await readUpload(url, headers, bytes);
    return (await respond(uploads.push(upload) - 1)) ?? { body: JSON.stringify(usualReply(upload)) };
  });
  return () => uploads.map(({ heard }) => heard[0].word);
}

const dialog = (text: string) => app.page.locator(".modal").filter({ hasText: text }).last().innerText();
const review = () => app.page.locator(".debrief-screen").waitFor();

async function debriefFromMenu(path: string, item = "Debrief this session") {
  await app.openFileMenu(path);
  await app.choose(item);
}

/** Notes where each sound was started, in seconds. */
async function listen() {
  await app.page.evaluate(() => {
    window.played = [];
    HTMLMediaElement.prototype.play = async function () {
      window.played.push(this.currentTime);
    };
  });
  return () => app.page.evaluate(() => window.played);
}

test("the ribbon takes a recording through the choice of a server and the consent to a recap", async () => {
  const files = { ...CONTEXT, "game.wav": longWords(2) };
  await app.start({ files });
  const sent = serve();
  await app.clickRibbon();
  await app.choose("game.wav");
  await app.press("Continue");
  expect(await dialog("What should transcribe")).toContain("Choose a speech server.");
  await app.page.getByLabel("Speech server").selectOption("whisper-cpp");
  await screenshots(app, "speech-server");
  await app.press("Continue");

  expect(await dialog("Goes to")).toMatch(/127.0.0.1:8080.*on this device[^]*52 seconds of speech in 2 uploads/);
  await screenshots(app, "speech-consent");
  expect(sent()).toEqual([]);
  await app.press("Send");
  await app.page.locator(".debrief-accept").click();
  await app.press("Done");

  expect(sent()).toEqual(["Amber", "Birch"]);
  expect(await app.read("transcripts/game.md")).toContain("[0:00:32] We reach the Birch gate.");
  expect(await app.read("sessions/session-001-recap.md")).toContain("transcripts/game.md");
  expect(await app.read("game.wav")).toBe(files["game.wav"].toString());
});

test("declining sends and writes nothing", async () => {
  await app.start({ files: { ...CONTEXT, "game.wav": longWords(1) }, settings: LOCAL });
  const [sent, before] = [serve(), await app.files({ hidden: true })];
  await debriefFromMenu("game.wav");
  await dialog("Goes to");
  await app.press("Cancel");
  await expect.poll(() => app.page.locator(".modal").count()).toBe(0);
  expect([sent(), await app.files({ hidden: true })]).toEqual([[], before]);
});

test("after a cancel and a restart, only the rest is sent, with the key of the settings", async () => {
  const speech = { provider: "groq", servers: { groq: { secretName: "groq" } } };
  await app.start({ files: { ...CONTEXT, "game.wav": longWords(3) }, settings: { speech }, secrets: { groq: "key" } });
  const sent = serve((index) => (index === 1 ? new Promise(() => undefined) : undefined));
  await debriefFromMenu("game.wav");
  expect(await dialog("Goes to")).toContain("Your voices leave this device.");
  await app.press("Send");
  await expect.poll(sent).toHaveLength(2);
  await screenshots(app, "speech-progress");
  await app.press("Cancel");
  await expect.poll(() => app.page.locator(".modal").count()).toBe(0);

  await app.restart();
  await debriefFromMenu("game.wav");
  expect(await dialog("Goes to")).toContain("in 2 uploads");
  await app.press("Send");
  await review();
  expect(sent()).toEqual(["Amber", "Birch", "Birch", "Cedar"]);
  expect(app.requests[0].headers.authorization).toBe("Bearer key");
});

test("a gap is told before the debrief", async () => {
  await app.start({ files: { ...CONTEXT, "game.wav": longWords(3) }, settings: LOCAL });
  serve((index) => (index === 1 ? { status: 400, body: "Could not decode" } : undefined));
  await debriefFromMenu("game.wav");
  await dialog("Goes to");
  await app.press("Send");
  expect(await dialog("The transcript has gaps")).toContain("could not be transcribed from 0:00:31 to 0:00:57");
  await screenshots(app, "speech-gaps");
  await app.press("Debrief it");
  await review();
});

test("a folder's tracks are one session, and a turn plays from its moment", async () => {
  await app.start({ files: { ...CONTEXT, ...TRACKS }, settings: LOCAL, allFileTypes: true });
  serve();
  const played = await listen();
  await debriefFromMenu("night", "Debrief its recordings");
  expect(await dialog("Goes to")).toContain("2 tracks (Jon, Mara)");
  await app.press("Send");
  await review();
  await tab(app, "Transcript");
  await turn(app, "Birch").click();
  await screenshots(app, "speech-playback");
  await turn(app, "Birch").getByLabel("Play from 0:20").click();
  expect(await played()).toEqual([20]);
  await turn(app, "Birch").getByLabel("Stop playing").click();
  await turn(app, "Birch").getByLabel("Play from 0:20").waitFor();
});

test("a file from outside the vault is not copied in, and a speaker's sample plays from it", async () => {
  await app.start({
    files: CONTEXT,
    settings: { speech: { provider: "deepgram", servers: { deepgram: { secretName: "key" } } } },
  });
  serve();
  const played = await listen();
  await app.clickRibbon();
  await app.choose("outside the vault");
  const buffer = wav(30, [
    ["Amber", 1.5, 2],
    ["Birch", 20.5, 2],
  ]);
  await app.page.locator("input[type=file]").setInputFiles({ name: "table.wav", mimeType: "audio/wav", buffer });
  await dialog("Goes to");
  await app.press("Send");
  await app.page.locator(".debrief-question").getByLabel("Play from 0:20").click();
  await screenshots(app, "speech-sample");
  expect(await played()).toEqual([20]);
  expect(Object.keys(await app.files())).toEqual(["campaign-context.md", "transcripts/table.md"]);
});

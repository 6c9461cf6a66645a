// Words that are put off the record after the session was written.

import { expect, test } from "vitest";
import { CONTEXT, entity, said, scene, setUp, TRANSCRIPT } from "../model/session";
import { brokenLinks, cli, cliJson, cliOk, tempVault } from "../support";

const RECAP = "sessions/session-001-recap.md";
const MARK = ["debrief", "game.txt", "--off-record", "6"];

test.each([[[]], [["--redo"]]])("leave a model's recap with no model at hand: %j", async (flags) => {
  const { vault, debrief } = await setUp();
  await debrief(["--apply"]);
  const notes = () =>
    Object.entries(vault.files())
      .filter(([path]) => path.endsWith(".md"))
      .join();
  expect(notes()).toMatch(/needle/);
  await cliOk(vault, [...MARK, ...flags, "--apply"]);
  expect(notes()).not.toMatch(/needle|swore/);
  expect(vault.read(RECAP)).toMatch(/Dusk found them[^]*Tansy paid/);
  expect(vault.read("sessions/records/session-001-record.md")).toContain("otr1-");
  expect(brokenLinks(vault.files())).toEqual([]);
  expect((await cliJson(vault, MARK)).changes).toEqual([]);
});

test("stop the change until the GM has said what becomes of a line that they edited", async () => {
  const { vault, debrief } = await setUp();
  await debrief(["--apply"]);
  vault.write({ [RECAP]: vault.read(RECAP).replace("Burdock swore", "Burdock vowed") });
  expect(await cli(vault, [...MARK, "--apply"])).toMatchObject({ code: 3, stderr: expect.stringContaining("vowed") });
});

test("take a line that only uses their words, and a new note that is left with nothing but its name", async () => {
  const told = said(2, "You reach Millrace at dusk", "They reached Millrace, where Ysolde rules.");
  const entities = [entity("Ysolde", "npc", said(10, "A queen called Ysolde rules here", "A queen."))];
  const files = { "game.txt": `${TRANSCRIPT}Dana: A queen called Ysolde rules here.\n` };
  const { vault, debrief } = await setUp(() => ({ entities, ...scene(told), title: "Where Ysolde Rules" }), files);
  await debrief(["--apply"]);
  const naming = () => Object.entries(vault.files()).filter((file) => /\.md,[^]*ysolde/i.test(file.join()));
  expect(naming().map(([path]) => path)).toEqual(expect.arrayContaining([RECAP, "npcs/ysolde.md"]));
  await cliOk(vault, ["debrief", "game.txt", "--off-record", "10", "--apply"]);
  expect(naming()).toEqual([]);
});

test("take back the disposition that they gave", async () => {
  const note = "npcs/Odo Quill.md";
  const { vault, debrief } = await setUp(undefined, { [note]: "---\ndisposition: unknown\n---\n" });
  await debrief(["--apply"]);
  expect(vault.read(note)).toContain("disposition: businesslike");
  await cliOk(vault, ["debrief", "game.txt", "--off-record", "The crossing costs two hundred pips", "--apply"]);
  expect(vault.read(note)).toContain("disposition: unknown");
});

const COPY = "transcripts/session-001-transcript.md";

function outside(text: string) {
  const vault = tempVault({ "campaign-context.md": CONTEXT });
  const file = tempVault({ "game.txt": text }).path("game.txt");
  return { vault, debrief: (...flags: string[]) => cliOk(vault, ["debrief", file, "--apply", ...flags]) };
}

test("leave the copy that was saved of an outside transcript", async () => {
  const { vault, debrief } = outside(TRANSCRIPT);
  await debrief();
  await debrief("--redo", "--off-record", "8");
  expect(vault.read(COPY)).toMatch(/Farthing[^]*\[off the record\]/);
  expect(vault.read(COPY)).not.toContain("landlord");
});

test("keep a whisper a whisper in that copy", async () => {
  const { vault, debrief } = outside(`${TRANSCRIPT}Dana (whispers to Ben): The coins are lead.\n`);
  await debrief("--off-record", "8");
  const { turns } = await cliJson(vault, ["turns", COPY]);
  expect(turns.at(-1)).toMatchObject({ speaker: "Dana", text: "The coins are lead.", whispered: true });
});

test("take nothing with them that only shares a word", async () => {
  const aside = "Ola: The events at the clinic were awful, and I will send a summary of his status to my mother.";
  const { vault, debrief } = await setUp(undefined, { "game.txt": `${TRANSCRIPT}${aside}\n` });
  await debrief(["--apply"]);
  const before = vault.read(RECAP);
  await cliOk(vault, ["debrief", "game.txt", "--off-record", "10", "--apply"]);
  expect(vault.read(RECAP)).toBe(before);
});

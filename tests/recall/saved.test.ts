import { readdirSync, rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Searcher } from "../../plugin/src/shell/search";
import { cliOk, open, tempVault } from "../support";
import { FERRY } from "./logs";

const DAY = "2025-01-01";
const FOLDER = ".session-debrief/search";
const QUARRY = `Mara: You reach the quarry at noon. A mason waves you down and offers a chisel.
Ben: I take the chisel, and I ask the mason about the road north.
Mara: He tells you that the bridge is out, and that wolves have been seen in the pines.
`;

async function searched() {
  const vault = tempVault({ ...FERRY, "quarry.txt": QUARRY });
  for (const file of ["game.txt", "quarry.txt"]) await cliOk(vault, ["debrief", file, "--apply"]);
  return { vault, first: await afresh(vault) };
}

/** A search by a new engine, with the transcripts that it had to read. */
async function afresh(vault, query = "ferryman copper") {
  const { workspace } = open(vault);
  const call = vi.spyOn(workspace.engine, "call");
  const searcher = new Searcher(workspace);
  await searcher.refresh(DAY);
  const { hits } = await searcher.find({ query, today: DAY, limit: 10 });
  const read = call.mock.calls.flatMap(([name, request]) =>
    name === "indexTranscript" ? request.sources[0].path : [],
  );
  return { hits, read: read.sort() };
}

const savedFiles = (vault) => readdirSync(vault.path(FOLDER)).map((name) => `${FOLDER}/${name}`);
const savedText = (vault) =>
  savedFiles(vault)
    .map((file) => vault.read(file))
    .join();

test("a later run gives the same results from the saved index, and reads only the transcript that changed", async () => {
  const { vault, first } = await searched();
  expect([first.read, first.hits.some((hit) => hit.type === "transcript")]).toEqual([["game.txt", "quarry.txt"], true]);
  expect(await afresh(vault)).toEqual({ hits: first.hits, read: [] });

  vault.write({ "quarry.txt": QUARRY.replace("pines", "larches"), "Lore.md": "Larches never burn." });
  const { hits, read } = await afresh(vault, "larches");
  expect([hits.map((hit) => hit.path).sort(), read]).toEqual([["Lore.md", "quarry.txt"], ["quarry.txt"]]);
  vault.write({ "Lore.md": "Spruces never burn." });
  expect((await afresh(vault, "spruces")).hits.map((hit) => hit.path)).toEqual(["Lore.md"]);
});

test("words that go off the record or are deleted leave it, and the other sessions stay", async () => {
  const { vault } = await searched();
  expect(savedText(vault)).toMatch(/copper/);
  await cliOk(vault, ["debrief", "game.txt", "--redo", "--off-record", "5", "--apply"]);
  expect((await afresh(vault)).read).toEqual(["game.txt"]);
  expect(savedText(vault)).not.toMatch(/copper/);

  expect(savedText(vault)).toContain("offers a chisel");
  rmSync(vault.path("quarry.txt"));
  await afresh(vault);
  expect(savedText(vault)).not.toContain("offers a chisel");
});

test.each([
  ["cut short", /./, (text: string) => text.slice(0, text.length / 4)],
  ["without its sentences", /session-\w+\.txt/, () => ""],
  ["of another version", /terms/, (text: string) => text.replace('"version":"', '"version":"0')],
])("one that is %s is made again", async (_, names, damage) => {
  const { vault, first } = await searched();
  for (const file of savedFiles(vault).filter((file) => names.test(file)))
    vault.write({ [file]: damage(vault.read(file)) });
  expect(await afresh(vault)).toEqual({ hits: first.hits, read: expect.arrayContaining(["game.txt"]) });
  expect((await afresh(vault)).read).toEqual([]);
});

test("a vault in which it cannot be saved is searched all the same", async () => {
  const { vault, first } = await searched();
  rmSync(vault.path(FOLDER), { recursive: true });
  vault.write({ [FOLDER]: "a file in the folder's place" });
  expect((await afresh(vault)).hits).toEqual(first.hits);
});

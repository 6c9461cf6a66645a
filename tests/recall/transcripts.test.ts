import { expect, test } from "vitest";
import { startDebrief } from "../../plugin/src/shell/debrief";
import { startRecall } from "../../plugin/src/shell/recall";
import { Searcher } from "../../plugin/src/shell/search";
import { cliOk, open, tempVault, offRecord, turnWith } from "../support";
import { modelServer, Raw } from "../support/model-server";
import { FERRY, search } from "./logs";

const DAY = "2025-01-01";
const ADD = ["recall", "add", "game.txt", "--date", DAY, "--session", "4", "--apply"];
const excerpts = (vault, query: string) => search(vault, query, ["--type", "transcript"]);

async function added() {
  const vault = tempVault(FERRY);
  await cliOk(vault, ADD);
  return vault;
}

/** After a job that has the ferryman's price off the record. */
async function withheld(start) {
  const vault = tempVault(FERRY);
  const { workspace, applier } = open(vault);
  const job = await start(workspace, [{ name: "game.txt", path: "game.txt", bytes: Buffer.from(FERRY["game.txt"]) }]);
  const price = [await turnWith(job, "copper")];
  await applier.apply((await job.review(await offRecord(job, price, { fields: { date: DAY } }))).plan);
  return vault;
}

test("an excerpt holds the reply to a question, names the character, and points into the transcript", async () => {
  const vault = await added();
  const [hit] = await excerpts(vault, "What does the ferryman charge?");
  expect(hit.state).toMatch(/Tansy: “.*what does he charge.*GM: “Nine copper pips a head/i);
  expect(hit).toMatchObject({ ref: "Session 4", date: DAY, path: "game.txt", sources: ["game.txt"] });
  expect(vault.read("game.txt").split("\n")[hit.line - 1]).toContain(/“(.*)”/.exec(hit.footnote)[1]);
});

test("a note comes first, and an excerpt is found by an alias, a misspelling or another tense", async () => {
  const vault = await added();
  expect((await search(vault, "ferryman")).slice(0, 3).map((hit) => hit.type === "transcript")).toContain(true);
  expect((await search(vault, "ferryman"))[0].type).not.toBe("transcript");
  for (const query of ["Thistle", "feryman", "sink"]) expect(await excerpts(vault, query)).toHaveLength(1);
});

test("an excerpt comes before a note that holds only part of the query", async () => {
  const hits = await search(await added(), "ferryman kraken");
  expect(hits.slice(0, 2).map((hit) => hit.type === "transcript")).toEqual([true, false]);
});

test("the retelling of the last session and credentials are not found", async () => {
  const vault = await added();
  for (const query of ["windmill", "tangerine99"]) expect(await excerpts(vault, query)).toEqual([]);
});

test("a turn that is off the record is not found, also once the file has changed", async () => {
  const vault = await withheld((workspace, sources) =>
    startRecall(workspace, { sources, campaign: { near: null, choice: null } }),
  );
  expect(await excerpts(vault, "copper")).toEqual([]);
  expect(await excerpts(vault, "ferryman")).toHaveLength(1);
  vault.write({ "game.txt": `Mara: Hello.\nBen: Hello.\n${FERRY["game.txt"]}` });
  expect(await excerpts(vault, "copper")).toEqual([]);
  expect(await excerpts(vault, "ferryman")).toHaveLength(1);
});

test("what a debrief put off the record stays out when its transcript is added later", async () => {
  const vault = await withheld((workspace, sources) => startDebrief(workspace, { campaign: "", sources, today: DAY }));
  await cliOk(vault, ["recall", "add", "game.txt", "--apply"]);
  expect(await search(vault, "copper")).toEqual([]);
  expect(await excerpts(vault, "ferryman")).toHaveLength(1);
});

test("what a debrief puts off the record leaves an index that held it", async () => {
  const vault = await added();
  const { workspace, applier } = open(vault);
  const searcher = new Searcher(workspace);
  const count = async (query: string) => {
    await searcher.refresh(DAY);
    return (await searcher.find({ query, today: DAY, limit: 5, kind: "transcript" })).hits.length;
  };
  expect(await count("copper")).toBe(1);
  const sources = [{ name: "game.txt", path: "game.txt", bytes: Buffer.from(FERRY["game.txt"]) }];
  const job = await startDebrief(workspace, { campaign: "", sources, today: DAY });
  const price = [await turnWith(job, "copper")];
  await applier.apply((await job.review(await offRecord(job, price, { fields: { recall: "false" } }))).plan);
  expect([await count("copper"), await count("ferryman")]).toEqual([0, 1]);
});

test("what recall put off the record stays out of a later debrief", async () => {
  const vault = await withheld((workspace, sources) =>
    startRecall(workspace, { sources, campaign: { near: null, choice: null } }),
  );
  expect(await cliOk(tempVault(FERRY), ["debrief", "game.txt", "--json"])).toContain("copper");
  expect(await cliOk(vault, ["debrief", "game.txt", "--json"])).not.toContain("copper");
});

test("a file of two sessions gives each excerpt its own", async () => {
  const second = "Mara: You reach the quarry at noon. A mason waves you down and offers a chisel.\nBen: I take it.\n";
  const vault = tempVault({
    ...FERRY,
    "game.txt": `# Session 1\n${FERRY["game.txt"]}\n# Session 2\n${second.repeat(6)}`,
  });
  await cliOk(vault, ["debrief", "game.txt", "--split", "--recall", "--apply"]);
  expect((await excerpts(vault, "ferryman")).map((hit) => hit.ref)).toEqual(["Session 1"]);
  expect((await excerpts(vault, "chisel")).map((hit) => hit.ref)).toEqual(["Session 2"]);
});

test("the index follows a transcript that is edited or removed", async () => {
  const vault = await added();
  const { workspace } = open(vault);
  const searcher = new Searcher(workspace);
  const count = async (query: string) => {
    await searcher.refresh(DAY);
    return (await searcher.find({ query, today: DAY, limit: 5, kind: "transcript" })).hits.length;
  };
  expect(await count("copper")).toBe(1);
  const edited = FERRY["game.txt"].replace("copper", "pewter");
  vault.write({ "game.txt": edited });
  expect([await count("copper"), await count("pewter")]).toEqual([0, 1]);
  await workspace.files.swap("game.txt", edited, null);
  expect(await count("pewter")).toBe(0);
});

test("a transcript is never sent to be embedded", async () => {
  const vault = await added();
  const server = await modelServer(({ body }) => new Raw(200, { embeddings: body.input.map(() => [1, 0]) }));
  await search(vault, "ferryman", server.flags("ollama"));
  expect(server.requests.flatMap((request) => request.body.input).join()).not.toContain("Fair enough");
});

// Ways in which a secret could get out, and what happens instead.

import { rmSync } from "node:fs";
import type { Review } from "#core";
import { expect, test } from "vitest";
import { startSummary } from "../../plugin/src/shell/summary";
import { careful, CONTEXT, savedAnswers, TURNS } from "../model/session";
import { cli, cliJson, cliOk, open, tempVault, type TempVault } from "../support";
import { modelServer } from "../support/model-server";
import { parrot } from "./parrot";
import { table } from "./table";

const RECAP = "sessions/session-001-recap.md";
const RECORD = "sessions/records/session-001-record.md";
const DAY = "2026-03-01";
const RENT = ["--off-record", "8"];

async function setUp(files: Record<string, string> = {}, turns = TURNS, privacy = {}, config = ".obsidian") {
  const settings = { [`${config}/plugins/session-debrief/data.json`]: JSON.stringify({ privacy }) };
  const vault = tempVault({
    "campaign-context.md": CONTEXT,
    "game.md": `${turns.join("\n")}\n`,
    ...settings,
    ...files,
  });
  const server = await modelServer(parrot);
  return {
    vault,
    server,
    run: (...args: string[]) => cliOk(vault, args),
    sent: () => JSON.stringify(server.requests.map(({ body }) => body)),
    /** The text of the files that were not there to begin with. */
    written: () => {
      const made = Object.entries(vault.files()).filter(([path]) => path !== "game.md" && !(path in files));
      return made.flat().join("\n");
    },
  };
}

test.each([
  ["a section", "## DM Secrets\n\nOdo Quill is a dwarf.\n"],
  ["a comment", "He keeps the toll. %% Odo Quill is a dwarf. %%\n"],
])("a flag against a secret in %s is kept, as private text", async (_, note) => {
  const turns = [...TURNS, "Dana: Odo Quill is an elf."];
  const next = "Dana: You cross the weir with Odo Quill and walk north for a day.\nBen: I keep watch at night.\n";
  const { vault, server, run, sent } = await setUp({ "npcs/odo-quill.md": note, "next.txt": next }, turns);
  await run("debrief", "game.md", "--apply");
  expect(vault.read(RECAP)).toMatch(/### DM Secrets\n\n- \[ \] [^\n]*“elf”[^\n]*is a dwarf/);
  await run("debrief", "next.txt", ...server.flags());
  expect(sent()).toContain("session-001-recap");
  expect(sent() + (await run("player-recap"))).not.toMatch(/dwarf|says otherwise/);
});

test("dismissing such a flag for good leaves no word of it in the glossary", async () => {
  const { vault } = await setUp({ "npcs/odo-quill.md": "%% Odo Quill is a dwarf. %%\n" });
  const read = table(vault);
  const { job } = await read(`${TURNS.join("\n")}\nDana: Odo Quill is an elf.`);
  const flags = (review: Review) => review.groups.find(({ id }) => id === "flags")!.items;
  const [flag] = flags(await job.review({}));
  await open(vault).applier.apply((await job.review({ items: { [flag.id]: { ignore: true } } })).plan);
  expect(vault.read("glossary.md")).not.toMatch(/elf|Odo/);
  const later = await read("Dana: At the weir you meet him again. Odo Quill is an elf.\nBen: I bow to him.");
  expect(flags(await later.job.review({}))).toEqual([]);
});

test.each([
  ["a comment", "%% Odo Quill killed Marrow Jack at the weir. %%"],
  ["a section", "\n## DM Secrets\n\nOdo Quill killed Marrow Jack at the weir."],
])("%s in the source is not read, and the review says where it is", async (_, secret) => {
  const { vault, server, run, sent, written } = await setUp({}, [...TURNS, secret]);
  const { stderr } = await cli(vault, ["debrief", "game.md", "--apply", "--allow-private", ...server.flags()]);
  expect(stderr).toMatch(/private text in game\.md was not read\. It starts at line 1[01]/);
  await run("player-recap", "--apply");
  expect(written()).toContain("barred");
  expect(sent() + written()).not.toMatch(/Marrow|private text/);
});

test("a copy of a transcript from outside is saved without its private text", async () => {
  const { vault, written } = await setUp();
  await cliOk(vault, ["debrief", "-", "--apply"], { stdin: `${TURNS.join("\n")} %% Marrow Jack did it. %%\n` });
  expect(written()).toContain("Dana: You reach Millrace");
  expect(written()).not.toContain("Marrow");
});

test.each(["without", "with"])("%s a model, a private note goes by the alias that was said", async (way) => {
  const path = "npcs/unmet/King Gorse.md";
  const files = { [path]: "---\naliases: [Odo Quill]\n---\nA king in hiding.\n" };
  const { vault, run, written } = await setUp(files, [...TURNS, "Dana: Odo Quill lifts the bar and waves you on."], {
    folders: ["unmet"],
  });
  const server = await modelServer(careful);
  await run("debrief", "game.md", "--apply", ...(way === "with" ? server.flags() : []));
  expect(vault.read(RECAP)).toContain("Odo Quill");
  expect(written().replace(/%%[^]*?%%/g, "")).not.toMatch(/Gorse|odo-quill/);
  expect(vault.read(path)).toContain("Session 001");
  expect(await run("link", RECAP)).not.toContain("Gorse");
});

test("a comment in a property or an alias is neither sent nor written", async () => {
  const { server, run, sent, written } = await setUp({
    "campaign-context.md": CONTEXT.replace("Mausritter", "Mausritter %% for now, Gorse %%"),
    "npcs/odo.md": "---\nname: Odo Quill %% Gorse %%\naliases:\n  - the keeper %% King Gorse %%\n---\n",
  });
  await run("debrief", "game.md", "--apply", ...server.flags());
  expect(sent()).toMatch(/Mausritter[^]*also the keeper|also the keeper[^]*Mausritter/);
  expect(sent() + written()).not.toContain("Gorse");
});

test.each([".obsidian", ".work"])("tags typed with commas in %s are private", async (config) => {
  const files = { "npcs/odo-quill.md": "He keeps the toll.\n\nHe is Gorse. #spoiler\n" };
  const { server, run, sent } = await setUp(files, TURNS, { tags: ["#gm-only, #spoiler"] }, config);
  await run("debrief", "game.md", ...server.flags());
  expect(sent()).toContain("He keeps the toll");
  expect(sent()).not.toContain("Gorse");
});

test("a search shows a secret to the GM, and copies only what is public", async () => {
  const note = "He keeps the toll. %% He poisoned the toll well. %%\n\n## DM Secrets\n\nThe toll funds Gorse.\n";
  const { vault, run } = await setUp({ "npcs/odo.md": note, "npcs/Gorse.md": "---\nprivate: true\n---\nHis toll.\n" });
  const [secret] = (await cliJson(vault, ["recall", "search", "funds"])).results;
  expect([secret.state, secret.context]).toEqual(["The toll funds Gorse.", ""]);
  const context = await run("recall", "search", "keeps toll", "--context");
  expect(context).toContain("He keeps the toll.");
  expect(context).not.toMatch(/poisoned|Gorse/);
});

test("a pasted chat is kept for its draft without its credentials", async () => {
  const key = "ghp_0123456789abcdefghijABCDEFGHIJ012345";
  const text = `## User\n\nThe push fails with\n${key}\n\n## Claude\n\nThat token has expired.\n`;
  const sources = [{ name: "pasted.md", path: null, bytes: new TextEncoder().encode(text) }];
  const job = await startSummary(open(tempVault()).workspace, { sources, pasted: true, project: "mill", today: DAY });
  expect(await job.keepPaste({}, text)).toBe(text.replace(key, "[masked]"));
});

test("progression neither sends nor writes what a debrief put off the record", async () => {
  const { server, run, sent, written } = await setUp();
  await run("debrief", "game.md", ...RENT, "--apply");
  await run("progression", "game.md", "--apply", ...server.flags());
  expect(sent()).toContain("swears on his needle");
  expect(sent() + written()).not.toContain("Przemek");
});

test("a new mark deletes the saved replies, in a preview too", async () => {
  const { vault, server, run } = await setUp();
  const saved = () => savedAnswers(vault).map((path) => vault.read(path));
  await run("debrief", "game.md", ...server.flags());
  expect(saved().join()).toContain("Przemek");
  await run("debrief", "game.md", ...RENT, ...server.flags());
  expect(saved().join()).toContain("barred");
  expect(saved().join()).not.toContain("Przemek");
});

test("an unticked recall unit cannot be found in the transcript either", async () => {
  const { vault, server, run } = await setUp();
  const add = ["recall", "add", "game.md", "--date", DAY, ...server.flags()];
  const [, id] = /(unit:\w+)/.exec(
    (await run(...add, "--items")).split("\n").find((it) => /unit:.*Tallow|Tallow.*unit:/.test(it))!,
  )!;
  await run(...add, "--untick", id, "--apply");
  await run(...add, "--apply");
  const found = async (query: string) => (await cliJson(vault, ["recall", "search", query])).results;
  expect(await found("wheel")).not.toEqual([]);
  expect(JSON.stringify(await found("Tallow Guild whispers"))).not.toContain("Tallow");
});

test.each([
  ["on this device", () => undefined],
  ["on another device", (vault: TempVault) => rmSync(vault.path(".session-debrief"), { recursive: true })],
])("after a typo is fixed, it is the same session with its marks in place %s", async (_, move) => {
  const { vault, server, run, sent, written } = await setUp();
  await run("debrief", "game.md", ...RENT, "--apply");
  expect(vault.read(RECORD)).toContain("otr1-");
  move(vault);
  vault.write({ "game.md": `Ben: Is this on?\n${vault.read("game.md").replace("raising", "raisng")}` });
  expect((await cliJson(vault, ["debrief", "game.md", "--apply"])).changes).toEqual([]);
  expect((await cliJson(vault, ["debrief", "game.md", "--redo", "--apply", ...server.flags()])).session).toBe(1);
  expect(sent()).toContain("cellar map");
  expect(sent() + written()).not.toContain("Przemek");
});

test("a mark outlasts an undo, and goes when it is lifted", async () => {
  const { server, run, sent } = await setUp();
  await run("debrief", "game.md", ...RENT, "--recall", "--apply");
  await run("undo");
  await run("debrief", "game.md", "--recall", "--apply", ...server.flags());
  expect(sent()).not.toContain("Przemek");
  await run("debrief", "game.md", "--redo", "--on-record", "8", "--apply", ...server.flags());
  server.requests.length = 0;
  await run("progression", "game.md", ...server.flags());
  expect(sent()).toContain("Przemek");
});

test("a mark made on a redo takes the words out of every note", async () => {
  const { server, run, written } = await setUp();
  await run("debrief", "game.md", "--recall", "--apply", ...server.flags());
  expect(written()).toContain("barred");
  await run("debrief", "game.md", "--redo", "--off-record", "2-4", "--apply", ...server.flags());
  expect(written()).not.toContain("barred");
});

test("git is told to leave the store alone", async () => {
  const { vault, run } = await setUp();
  await run("debrief", "game.md", "--apply");
  expect(vault.read(".session-debrief/.gitignore")).toBe("*\n");
});

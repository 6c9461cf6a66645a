import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { brokenLinks, cli, cliJson, cliOk, projectPath, tempVault } from "../support";
import { campaign, CONTEXT, example, npc, privacy, recap } from "./campaign";

const WRITERS = [
  ["prep", "prep/session-003-prep.md"],
  ["ledger", "item-ledger.md"],
  ["vocabulary", "vocabulary.md"],
  ["overview", "campaign-overview.md"],
  ["player-recap", "player-recaps/session-002-player-recap.md"],
] as const;

describe.each(WRITERS)("%s", (command, path) => {
  test("writes only with --apply, changes nothing the second time, and is undone", async () => {
    const vault = example();
    const before = vault.state();
    await cliOk(vault, [command]);
    expect(vault.state()).toEqual(before);

    await cliOk(vault, [command, "--apply"]);
    expect(vault.read(path)).toMatchSnapshot();
    expect(brokenLinks(vault.files())).toEqual([]);
    expect((await cliJson(vault, [command, "--apply"])).changes).toEqual([]);
    await cliOk(vault, ["undo"]);
    expect(vault.state()).toEqual(before);
  });
});

test("an ambiguous campaign gets the choices, and nothing is written", async () => {
  const vault = tempVault({ "north/campaign-context.md": CONTEXT, "south/campaign-context.md": CONTEXT });
  const before = vault.state();
  const { code, stderr } = await cli(vault, ["ledger", "--apply"]);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(/--campaign "north"\s+--campaign "south"/);
  expect(vault.state()).toEqual(before);
  await cliOk(vault, ["ledger", "--apply", "--campaign", "south"]);
  expect(vault.has("south/item-ledger.md")).toBe(true);
});

test("no generated note counts as a session, even among the recaps", async () => {
  const context = CONTEXT.replace("gm:", "folders:\n  sessions: .\ngm:");
  const vault = campaign({ "campaign-context.md": context, "Session 1.md": "It rained.\n" });
  for (const [command] of WRITERS) await cliOk(vault, [command, "--apply"]);
  expect(await cliJson(vault, ["prep"])).toMatchObject({ session: 2, changes: [] });
  expect(await cliJson(vault, ["player-recap"])).toMatchObject({ session: 1, changes: [] });
});

describe("a regenerated note", () => {
  const rewards = (number: number, item: string) => ({
    [`sessions/session-${number}.md`]: recap(number, `## Rewards\n\n- ${item}`),
  });

  test("keeps the GM's additions, properties and line ends, wherever it was moved", async () => {
    const vault = campaign({ ...rewards(1, "A rope"), "item-ledger.md": "Not ours.\n" });
    await cliOk(vault, ["ledger", "--apply"]);
    expect(vault.read("item-ledger.md")).toBe("Not ours.\n");
    const edited = vault
      .read("item-ledger-2.md")
      .replace("type:", "cssclasses: wide\ntype:")
      .replace("# Item Ledger\n", "# Item Ledger\n\nAsk about the mule.\n")
      .replace("| --- | --- | --- | --- |", "| ------- | ---- | ------ | ------- |")
      .replace("<!--", "| Mine | Too |\n| --- | --- |\n| a | b |\n\n<!--");
    const moved = campaign({
      ...rewards(1, "A rope"),
      ...rewards(2, "2 ropes"),
      "gm/loot.md": edited.replaceAll("\n", "\r\n"),
    });
    await cliOk(moved, ["ledger", "--apply"]);
    const text = moved.read("gm/loot.md");
    expect(text).not.toMatch(/[^\r]\n/);
    expect(text.replaceAll("\r", "").split("<!--")[0]).toMatchSnapshot();
    expect((await cliJson(moved, ["ledger"])).changes).toEqual([]);
  });

  test.each([
    ["ledger", "item-ledger.md", /^Coin.*/m, "35", "25"],
    ["ledger", "item-ledger.md", /^\|.*Gold.*(?= \|$)/m, "35", "25"],
    ["prep", "prep/session-002-prep.md", /^- \*\*.*Maud.*/m, "ill", "jailed"],
    ["overview", "campaign-overview.md", /^\|.*Maud.*(?= \|$)/m, "ill", "jailed"],
  ])("asks about a line that the GM and the facts both changed: %s %#", async (command, path, line, old, now) => {
    const facts = {
      "sessions/1.md": recap(1, "Maud waved.\n\n## Rewards\n\n- 35 gold"),
      "npcs/maud.md": npc("Maud", "status: ill\n"),
    };
    const vault = campaign(facts);
    await cliOk(vault, [command, "--apply"]);
    vault.write({ [path]: vault.read(path).replace(line, "$& (ask Ada)") });
    for (const [file, text] of Object.entries(facts)) vault.write({ [file]: text.replace(old, now) });
    const versions = () => vault.read(path).match(new RegExp(line, "gm"));

    const { stderr } = await cli(vault, [command, "--apply"]);
    expect(versions()).toEqual([expect.stringMatching(new RegExp(`${old}.*ask Ada`))]);
    expect((await cliJson(vault, [command])).changes).toEqual([]);
    await cliOk(vault, ["undo"]);
    await cliOk(vault, [command, "--apply", "--answer", `${/conflict:\w+/.exec(stderr)[0]}=new`]);
    expect(versions()).toEqual([expect.stringContaining(now)]);
  });

  test("keeps the edits of one that the first release wrote", async () => {
    const edited = readFileSync(projectPath("tests/fixtures/generated-v1/item-ledger.md"), "utf8")
      .replace(/^\|.*Rope.*\n/m, "")
      .replace("| +35 (gained) | 35 |", "| +35 (gained) | 35, cursed |")
      .replace("| Key |", "| Key (bent) |");
    const vault = campaign({ ...rewards(1, "25 gold\n- A rope\n- A key\n- 3 torches"), "item-ledger.md": edited });
    expect((await cli(vault, ["ledger", "--apply"])).stderr.match(/conflict:/g)).toHaveLength(1);
    const [text, seal] = vault.read("item-ledger.md").split("<!--");
    expect(text).toBe(
      edited
        .split("<!--")[0]
        .replace("Holds: Gold ×35, ", "Coin: 25 gold\n\nHolds: ")
        .replace("×2\n", "×3\n")
        .replace("+2 (gained) | 2", "+3 (gained) | 3"),
    );
    expect(seal).toContain("session-debrief:2");
  });

  test("is left alone when a later version wrote it", async () => {
    const vault = campaign(rewards(1, "A rope"));
    await cliOk(vault, ["ledger", "--apply"]);
    vault.write({
      ...rewards(2, "A key"),
      "item-ledger.md": vault.read("item-ledger.md").replace("debrief:2", "debrief:3"),
    });
    expect(await cliJson(vault, ["ledger"])).toMatchObject({
      changes: [],
      warnings: [expect.stringContaining("later version")],
    });
  });
});

test("the vocabulary starts with the characters and the latest names, fits, and holds nothing private", async () => {
  const extras = Array.from(
    { length: 150 },
    (_, at) => `Vor${String.fromCharCode(97 + (at % 26), 97 + Math.floor(at / 26))}eth`,
  );
  const vault = campaign({
    ...Object.fromEntries(extras.map((name) => [`npcs/${name}.md`, npc(name)])),
    ...privacy({ folders: ["hidden"], tags: ["veiled"] }),
    "npcs/zuzka.md": npc("Zuzka", "aliases:\n  - Aaldrith\n"),
    "npcs/hidden/aabel.md": npc("Aabel"),
    "npcs/aacor.md": npc("Aacor", "tags: [veiled]\n"),
    "sessions/1.md": recap(1, "Zuzka met Aabel and Aacor."),
  });
  const { prompt, tokens, omitted } = await cliJson(vault, ["vocabulary"]);
  expect(prompt).toMatch(/^Bram Otter, Wick, Zuzka, Vor/);
  expect(prompt).not.toMatch(/Aa/);
  expect(tokens).toBeLessThan(224);
  expect(omitted.length).toBeGreaterThan(50);
  expect(await cliOk(vault, ["vocabulary"])).toBe(`${prompt}\n`);
});

test("the overview keeps untrusted text inert, inside Mermaid too, and private notes out", async () => {
  const hostile = 'Zed"]; click x call y() %%{init}%% <img src=x> #35; ``` a|b';
  const vault = campaign({
    ...privacy({ folders: ["hidden"] }),
    "npcs/zed.md": `---\nname: '${hostile}'\naliases: [Zeddo]\nstatus: "<img src=x> | [[x]]"\n---\n`,
    "npcs/hidden/aabel.md": npc("Aabel"),
    "locations/fen.md": npc("Saltfen"),
    "sessions/1.md": recap(
      1,
      '## Events\n\n### Saltfen\n\n- Zeddo said: "a; b" \\`\\`\\` \\%\\%{init: 1}\\%\\% #35; \\<b>',
    ),
  });
  await cliOk(vault, ["overview", "--apply"]);
  const note = vault.read("campaign-overview.md");
  const [timeline, map] = [...note.matchAll(/```mermaid\n(.*?)\n```\n/gs)].map((match) => match[1]);
  expect(timeline).toBe("timeline\n    Session 001\n        : Zeddo said a b init 1 35 b");
  expect(map).toMatch(/^flowchart LR\n {4}\w+\(\["[\w ]+"\]\) ---\|"1"\| \w+\["Saltfen"\]$/);
  expect(note).not.toMatch(/Aabel|[^\\]<img|\[\[x\]\]/);
});

test("headings follow the campaign's language, and there are no links outside Obsidian mode", async () => {
  const vault = example();
  const context = vault
    .read("campaign-context.md")
    .replace("lang: en", "lang: de")
    .replace("obsidian: true", "obsidian: false");
  vault.write({ "campaign-context.md": context });
  await cliOk(vault, ["prep", "--apply"]);
  expect(vault.read("prep/session-003-prep.md")).toContain("## Was bisher geschah");
  expect(vault.read("prep/session-003-prep.md")).not.toContain("[[");
});

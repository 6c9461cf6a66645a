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
    ["ledger", "item-ledger.md", /^Holds.*/m, "35", "25"],
    ["ledger", "item-ledger.md", /^\|.*Gold.*(?= \|$)/m, "35", "25"],
    ["prep", "prep/session-002-prep.md", /^\|.*Maud.*(?= \|$)/m, "alive", "dead"],
    ["overview", "campaign-overview.md", /^\|.*Maud.*(?= \|$)/m, "alive", "dead"],
  ])("asks about a line that the GM and the facts both changed: %s %#", async (command, path, line, old, now) => {
    const facts = {
      "sessions/1.md": recap(1, "Maud waved.\n\n## Rewards\n\n- 35 gold"),
      "npcs/maud.md": npc("Maud", "status: alive\n"),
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
        .replace("×35", "×25")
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

test("the prep sheet lists what is still open, the longest idle thread first", async () => {
  const flags = "## Continuity Flags\n\n- [ ] Maud is dead. Compare line 5\n- [x] Settled.\n- [ ] Dismissed one.";
  const vault = campaign({
    "sessions/1.md": recap(1, `${flags}\n\n## Notes du MJ / Rappels\n\n- [ ] Draw a map.[^a]\n- [x] Buy dice.`),
    "sessions/4.md": recap(4, "It rained.\n\n## DM Secrets\n\n- [ ] Private."),
    "glossary.md": "## Dismissed Flags\n\n- Dismissed one.\n",
    "threads.md":
      "| Thread | Status | Last | Notes |\n|-|-|-|-|\n| Fresh | open | Session 4 | |\n| Old | open | Session 1 | |\n| Over | resolved | Session 2 | |\n",
  });
  expect(await cliJson(vault, ["prep"])).toMatchObject({
    session: 5,
    threads: [
      { name: "Old", idle: 3 },
      { name: "Fresh", idle: 0 },
    ],
    reminders: ["Draw a map."],
    flags: ["Maud is dead. Compare line 5"],
  });
});

test("the ledger keeps a balance for each holder, from drafted and hand-written lines", async () => {
  const vault = campaign({
    "sessions/1.md": recap(
      1,
      "## Rewards\n\n- **Bram Otter:** Two hundred and thirty-five gold pieces (gained)[^a]\n- **The party:** 3 potions of healing (gained)",
    ),
    "sessions/2.md": recap(2, "## Belohnungen\n\n- **Bram:** 35gp (verloren)\n- **Wick:** Potion of healing (benutzt)"),
    "sessions/3.md": recap(
      3,
      "## Loot\n\n- Wick: arrow x20\n- A lantern, from the mill.\n- Silver: 1,200\n- %% a ring %%",
    ),
  });
  const rows = (await cliJson(vault, ["ledger"])).entries.map(Object.values);
  expect(rows).toEqual([
    [1, null, "Potions of healing", 3, 3],
    [2, null, "Potion of healing", -1, 2],
    [3, null, "Lantern", 1, 1],
    [3, null, "Silver", 1200, 1200],
    [1, "Bram Otter", "Gold pieces", 235, 235],
    [2, "Bram Otter", "Gp", -35, 200],
    [3, "Wick", "Arrow", 20, 20],
  ]);
});

describe("the ledger's amounts", () => {
  const ledger = (...lines: string[]) =>
    campaign({ "sessions/1.md": recap(1, `## Rewards\n\n${lines.map((line) => `- ${line}`).join("\n")}`) });
  const changes = ({ entries }) =>
    entries.map(({ holder, item, amount }) => `${holder ?? "party"} ${amount} ${item}`).join("; ");

  test.each([
    ["Potion of healing (x2)", "party 2 Potion of healing"],
    ["**Wick:** Potion (x2) (used)", "Wick -2 Potion"],
    ["-5 gold", "party -5 Gold"],
    ["Gold: -5", "party -5 Gold"],
    ["**Wick:** Lost her snowshoes", "Wick -1 Snowshoes"],
    ["Wick drank a potion.", "Wick -1 Potion"],
    ["12 arrows and a dagger", "party 12 Arrows; party 1 Dagger"],
    [
      "3 gp 5 sp, two torches, and a mortar and pestle",
      "party 3 Gp; party 5 Sp; party 2 Torches; party 1 Mortar and pestle",
    ],
    ["+1 longsword", "party 1 +1 longsword"],
    ["Broken crown", "party 1 Broken crown"],
    ["Lost Heron's Feather", "party -1 Heron's Feather"],
    ["Lost Heron's Feather (gained)", "party 1 Lost Heron's Feather"],
    ["Bought a rope for 2 gp", "party 1 Rope; party -2 Gp"],
    ["Spent 8 silver on rooms", "party -8 Silver"],
    ["Wick gave the key to Bram", "Bram Otter 1 Key; Wick -1 Key"],
  ])("are read from %s", async (line, expected) => {
    expect(changes(await cliJson(ledger(line), ["ledger"]))).toBe(expected);
  });

  test("that are not plain are listed, and not guessed", async () => {
    const lines = [
      "50 gold each",
      "Some arrows",
      "12 bows and arrows",
      "The mayor promised that they could stay at the inn for free",
    ];
    const { entries, unread } = await cliJson(ledger(...lines), ["ledger"]);
    expect([entries, unread]).toEqual([[], lines.map((line) => `Session 001: ${line}`)]);
  });

  test("never go below nothing, and start from the opening balance", async () => {
    const vault = ledger("**Wick:** 5 gold (lost)");
    expect(await cliJson(vault, ["ledger", "--apply"])).toMatchObject({
      entries: [{ balance: 0 }],
      overdrawn: [expect.anything()],
    });
    vault.write({
      "item-ledger.md": vault
        .read("item-ledger.md")
        .replace("type:", "opening_balance:\n  - Wick: 20 gold\n  - A tent\ntype:"),
    });
    expect((await cliJson(vault, ["ledger", "--apply"])).overdrawn).toEqual([]);
    expect(vault.read("item-ledger.md")).toMatch(/opening_balance[^]*Holds: Tent[^]*Holds: Gold ×15/);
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
    "npcs/zed.md": `---\nname: '${hostile}'\nstatus: "<img src=x> | [[x]]"\n---\n`,
    "npcs/hidden/aabel.md": npc("Aabel"),
    "locations/fen.md": npc("Saltfen"),
    "sessions/1.md": recap(
      1,
      '## Events\n\n### Saltfen\n\n- [[zed|He]] said: "a; b" \\`\\`\\` \\%\\%{init: 1}\\%\\% #35; \\<b>',
    ),
  });
  await cliOk(vault, ["overview", "--apply"]);
  const note = vault.read("campaign-overview.md");
  const [timeline, map] = [...note.matchAll(/```mermaid\n(.*?)\n```\n/gs)].map((match) => match[1]);
  expect(timeline).toBe("timeline\n    Session 001\n        : He said a b init 1 35 b");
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

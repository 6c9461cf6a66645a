import { describe, expect, test } from "vitest";
import { brokenLinks, cli, cliJson, cliOk, tempVault } from "../support";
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

  test("is left alone when a later version wrote it", async () => {
    const vault = campaign(rewards(1, "A rope"));
    await cliOk(vault, ["ledger", "--apply"]);
    vault.write({
      ...rewards(2, "A key"),
      "item-ledger.md": vault.read("item-ledger.md").replace("debrief:1", "debrief:2"),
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

import { describe, expect, test } from "vitest";
import { brokenLinks, cli, cliJson, cliOk, tempVault } from "../support";
import { campaign, CONTEXT, example, npc, privacy, recap } from "./campaign";

describe("rename", () => {
  test("fixes the note, its file, links and wording, but no quote or transcript, and is undone", async () => {
    const transcript = "Mara: You meet Maud Ferrow.\n";
    const vault = tempVault({
      "game/campaign-context.md": CONTEXT,
      "game/npcs/maud-ferrow.md": npc("Maud Ferrow", "", "\n## DM Secrets\n\nMaud lies.\n"),
      "game/npcs/tam.md": npc("Tam Ferrow", 'boss: Maud Ferrow\nkin: "[[maud-ferrow|Maud Ferrow]]"\n'),
      "game/transcripts/night.md": transcript,
      "game/sessions/1.md": recap(
        1,
        `- [[maud-ferrow|Maud Ferrow]] met Tam Ferrow. Maud's dog barked at Maudlin.[^a]
- He said “Maud Ferrow is late” and "[[maud-ferrow]] knows", \`Maud\` #Maud https://example.org/Maud
- See [Maud](../npcs/maud-ferrow.md#History) and ![[maud-ferrow]]. %% [[maud-ferrow]] %%

> Maud Ferrow was here.

[^a]: “You meet [[maud-ferrow|Maud Ferrow]].” — Mara, line 1`,
      ),
      "diary.md": "Maud Ferrow, [[game/npcs/Maud-Ferrow|her]].\r\n",
    });
    const before = vault.state();
    await cliOk(vault, ["rename", "maud ferrow", "Maude Farrow", "--apply"]);
    const { "game/campaign-context.md": context, "game/transcripts/night.md": night, ...notes } = vault.files();
    expect([context, night]).toEqual([CONTEXT, transcript]);
    expect(notes).toMatchSnapshot();
    expect(brokenLinks(vault.files())).toEqual([]);
    await cliOk(vault, ["undo"]);
    expect(vault.state()).toEqual(before);
  });

  test("keeps a vault's natural file names, and the wording of an unticked note", async () => {
    const table = "| Who |\n| --- |\n| [[Old Tam]] |\n";
    const vault = campaign({
      "npcs/Old Tam.md": "A ferryman.\n",
      "a.md": "[[Old Tam]] rows.\n",
      "b.md": `${table}\nOld Tam\n`,
    });
    await cliOk(vault, ["rename", "Old Tam", "Old Tom", "--untick", "note:b.md", "--apply"]);
    expect(vault.files()).toMatchObject({
      "npcs/Old Tom.md": "A ferryman.\n",
      "a.md": "[[Old Tom]] rows.\n",
      "b.md": "| Who |\n| --- |\n| [[Old Tom\\|Old Tam]] |\n\nOld Tam\n",
    });
    expect(vault.has("npcs/Old Tam.md")).toBe(false);
  });

  test("has canvases and the links that never resolved follow, and leaves nothing in the trash", async () => {
    const canvas = (file: string, text: string) =>
      `{\r\n\t"nodes":[{"id":"a","type":"file","file":"${file}"}, {"text": ${JSON.stringify(text)}}]}`;
    const vault = campaign({
      "npcs/maud-ferrow.md": npc("Maud Ferrow"),
      "npcs/map.canvas": canvas("npcs/maud-ferrow.md", 'Ask "them":\n[[Maud Ferrow]]'),
      "a.md": "[[Maud Ferrow]] and [[maud ferrow#Looks|she]].\n",
    });
    const before = vault.state();
    await cliOk(vault, ["rename", "Maud Ferrow", "Maude Farrow", "--apply"]);
    expect(vault.files()).toMatchObject({
      "npcs/map.canvas": canvas("npcs/maude-farrow.md", 'Ask "them":\n[[maude-farrow|Maude Farrow]]'),
      "a.md": "[[maude-farrow|Maude Farrow]] and [[maude-farrow#Looks|she]].\n",
    });
    expect(vault.has(".trash")).toBe(false);
    await cliOk(vault, ["undo"]);
    expect(vault.state()).toEqual(before);
  });

  test("takes a name with a quoted nickname", async () => {
    const vault = campaign({
      "npcs/maud-red-ferrow.md": `---\nname: Maud "Red" Ferrow\n---\n\n# Maud "Red" Ferrow\n`,
      "a.md": 'Maud “Red” Ferrow, or Maud Ferrow, said "Maud Ferrow".\n',
    });
    await cliOk(vault, ["rename", 'Maud "Red" Ferrow', 'Maud "Red" Farrow', "--apply"]);
    expect(vault.read("npcs/maud-red-farrow.md")).toMatch(/name: .*Farrow[^]*# Maud "Red" Farrow/);
    expect(vault.read("a.md")).toBe('Maud "Red" Farrow, or Maud Farrow, said "Maud Ferrow".\n');
  });

  test.each([
    [[], "Ember Islander"],
    [["--tick", "name:ember-islander"], "Cinder Islander"],
  ])("leaves a longer name alone unless it is ticked: %j", async (flags, longer) => {
    const line = (name: string, longer: string) =>
      `Then ${name} met an ${longer} at the Black Ember. Captain ${name} gave ${name} Wick's key.\n`;
    const vault = campaign({ "npcs/ember.md": npc("Ember"), "a.md": line("Ember", "Ember Islander") });
    await cliOk(vault, ["rename", "Ember", "Cinder", "--apply", ...flags]);
    expect(vault.read("a.md")).toBe(line("Cinder", longer));
  });

  test("leaves a name alone where it is an ordinary word", async () => {
    const text = (rose: string, will: string, stone: string) =>
      `${rose} poured ale at the Rose and Crown. Rose petals fell on ${rose}.\n` +
      `${will} left. Will the party survive? Wick made a Will save.\n${stone} sells swords. Stone walls stand.\n`;
    const notes = ["Rose", "Will", "Aldric Stone"].map((name) => [`npcs/${name}.md`, npc(name)]);
    const vault = campaign({ ...Object.fromEntries(notes), "a.md": text("Rose", "Will", "Stone") });
    for (const names of [
      ["Rose", "Violet"],
      ["Will", "Odo"],
      ["Aldric Stone", "Edric Flint"],
    ])
      await cliOk(vault, ["rename", ...names, "--apply"]);
    expect(vault.read("a.md")).toBe(text("Violet", "Odo", "Flint"));
  });

  test("of an alias leaves the name and the file", async () => {
    const vault = example();
    await cliOk(vault, ["rename", "Factor Crake", "Agent Crake", "--apply"]);
    expect(vault.read("npcs/dunstan-crake.md")).toContain("name: Dunstan Crake\naliases:\n  - Agent Crake\n");
  });

  test("carries into generated notes without doubling them, but not into a player recap", async () => {
    const vault = example();
    for (const command of [["prep"], ["player-recap", "--all-heard"]]) await cliOk(vault, [...command, "--apply"]);
    await cliOk(vault, ["rename", "Dunstan Crake", "Aldous Venn", "--apply"]);
    await cliOk(vault, ["prep", "--apply"]);
    const prep = vault.read("prep/session-003-prep.md");
    expect(prep.match(/^- \*\*\[\[aldous-venn/gm)).toHaveLength(1);
    expect(prep).not.toMatch(/Crake/i);
    expect(vault.read("player-recaps/session-002-player-recap.md")).not.toContain("Venn");
    expect(brokenLinks(vault.files())).toEqual([]);
  });
});

describe("merge", () => {
  const history = (blocks: string) => `\n## History with the Party\n\n${blocks}\n`;
  const TWINS = {
    "npcs/maud.md": npc(
      "Maud Ferrow",
      "status: alive\nfirst_appeared: Session 002\nlast_seen: Session 002\ntags:\n  - npc\nhome: Saltfen\n",
      `\nA pilot.\n${history("### Session 002\n\n- Met the party.[^1]\n- Rowed.\n\n[^1]: “one”")}\n## DM Secrets\n\nOwes money.\n`,
    ),
    "npcs/Grey Pilot.md": npc(
      "Grey Pilot",
      "aliases:\n  - Greycoat\nstatus: dead\nfirst_appeared: Session 001\nlast_seen: Session 003\ntags:\n  - masked\nhome: Unmoor\nage: 40\n",
      `\nMasked.\n\n## Apparence\n\nTall.\n${history("### Session 001\n\n- Seen afar.\n\n### Session 002\n\n- Rowed.\n- Fled.[^1]\n\n[^1]: “two”\n\n### Session 003\n\n- Drowned.")}\n## Secrets du MJ\n\nIs a spy.\n\n### Plan\n\nBurn it.\n`,
    ),
    "sessions/1.md": recap(1, "[[Grey Pilot]] and [[Grey Pilot#Session 003|he]] and [him](../npcs/Grey%20Pilot.md)."),
  };

  test("keeps all history in order, secrets private and links working, and is undone", async () => {
    const vault = campaign(TWINS);
    const before = vault.state();
    await cliOk(vault, ["merge", "Greycoat", "npcs/maud.md", "--apply"]);
    expect(vault.has("npcs/Grey Pilot.md")).toBe(false);
    expect(vault.read("npcs/maud.md")).toMatchSnapshot();
    expect(vault.read("sessions/1.md")).toContain(
      "[[maud|Grey Pilot]] and [[maud#Session 003|he]] and [him](../npcs/maud.md).",
    );
    await cliOk(vault, ["undo"]);
    expect(vault.state()).toEqual(before);
  });

  test("puts public text above a label that would hide it", async () => {
    const vault = campaign({
      "npcs/maud.md": npc("Maud", "", "\n## Appearance\n\nTall.\n\n**DM Secrets:** A tattoo.\n"),
      "npcs/pilot.md": npc("Pilot", "", "\n## Appearance\n\nMasked.\n"),
    });
    await cliOk(vault, ["merge", "Pilot", "Maud", "--apply"]);
    expect(vault.read("npcs/maud.md")).toContain("Tall.\n\nMasked.\n\n**DM Secrets:** A tattoo.");
  });

  test("has canvases and the links that never resolved follow", async () => {
    const vault = campaign({ ...TWINS, "a.md": "[[Greycoat]]", "map.canvas": '{"file":"npcs/Grey Pilot.md"}' });
    await cliOk(vault, ["merge", "Grey Pilot", "Maud Ferrow", "--apply"]);
    expect(vault.files()).toMatchObject({ "a.md": "[[maud|Greycoat]]", "map.canvas": '{"file":"npcs/maud.md"}' });
  });

  test("of two of the example's notes loses no line", async () => {
    const vault = example();
    const bodies = ["edwin-lusk", "tobin-ashgrove"].map((name) => vault.read(`npcs/${name}.md`).split(/^# .*$/m)[1]);
    await cliOk(vault, ["merge", "Edwin Lusk", "Tobin Ashgrove", "--apply"]);
    const merged = vault.read("npcs/tobin-ashgrove.md").split("\n");
    for (const line of bodies.join("\n").split("\n")) expect(merged).toContain(line);
    expect(brokenLinks(vault.files())).toEqual([]);
  });
});

test.each([
  [["merge", "Mod", "Tam"], "The choices are: Maud, "],
  [["merge", "Maud", "maud"], "needs two notes"],
  [["merge", "Twin", "Tam"], "npcs/a.md, npcs/b.md"],
  [["merge", "Aabel", "Tam"], "would stop being private"],
  [["merge", "Veiled", "Tam"], "would not be private"],
  [["merge", "Broken", "Tam"], "npcs/broken.md: invalid YAML"],
  [["rename", "Nobody", "Else"], "No NPC, place or faction is called Nobody"],
  [["rename", "Maud", "Tam"], "merge their notes instead"],
  [["rename", "Maud", "[[x]] | y"], "cannot be renamed to that"],
])("%j is refused, and nothing is written", async (args, message) => {
  const vault = campaign({
    ...privacy({ folders: ["hidden"], headings: ["Background"] }),
    "npcs/veiled.md": npc("Veiled", "", "\n## Background\n\nA spy.\n"),
    "npcs/maud.md": npc("Maud"),
    "npcs/tam.md": npc("Tam", "", "\n## Hintergrund\n"),
    "npcs/a.md": npc("Twin"),
    "npcs/b.md": npc("Twin"),
    "npcs/hidden/aabel.md": npc("Aabel"),
    "npcs/broken.md": "---\na: [\n---\n",
  });
  const before = vault.state();
  expect(await cli(vault, [...args, "--apply"])).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(vault.state()).toEqual(before);
});

describe("check", () => {
  const UNTIDY = {
    "npcs/maud-ferrow.md": npc("Maud Ferrow"),
    "npcs/maude-ferrow.md": npc("Maude Ferrow"),
    "npcs/tam-ferrow.md": npc("Tam Ferrow"),
    "npcs/ysolde-varrick.md": npc("Ysolde Varrick"),
    "locations/east-gate.md": npc("East Gate"),
    "locations/west-gate.md": npc("West Gate"),
    "sessions/1.md": recap(
      1,
      "We met Zerrath and [[Tam Ferrow]] in [[Nowhere]]. `[[code]]`\n\nLater Wick saw Onceler.",
    ),
    "sessions/2.md": recap(2, "Zerrath fled from [[Ysolde Varick]]. Later Wick slept."),
  };

  test("finds dead links, duplicates and recurring names", async () => {
    expect(await cliJson(campaign(UNTIDY), ["check"])).toMatchObject({
      deadLinks: [
        { path: "sessions/1.md", line: 7, target: "Tam Ferrow", suggestion: "npcs/tam-ferrow.md" },
        { path: "sessions/1.md", line: 7, target: "Nowhere", suggestion: null },
        { path: "sessions/2.md", line: 7, target: "Ysolde Varick", suggestion: "npcs/ysolde-varrick.md" },
      ],
      duplicates: [{ paths: ["npcs/maud-ferrow.md", "npcs/maude-ferrow.md"] }],
      recurringNames: [{ name: "Zerrath", sessions: ["1", "2"] }],
      changes: [{ path: "sessions/1.md" }],
    });
  });

  test("repairs what is sure or ticked, and starts a note for a ticked name", async () => {
    const vault = campaign(UNTIDY);
    await cliOk(vault, ["check", "--tick", "name:zerrath", "--tick", "link:ysolde-varick", "--apply"]);
    expect(vault.read("sessions/1.md")).toContain("[[tam-ferrow|Tam Ferrow]]");
    expect(vault.read("npcs/zerrath.md")).toContain("first_appeared: Session 001");
    expect(await cliJson(vault, ["check"])).toMatchObject({
      deadLinks: [{ target: "Nowhere" }],
      recurringNames: [],
      changes: [],
    });
  });

  test("sees the cards of a canvas", async () => {
    const canvas = (file: string) => `{"nodes":[\n{"file":"${file}"},\n{"file":"npcs/tam.md"},\n{"text":"[[Gone]]"}]}`;
    const vault = campaign({ "npcs/tam.md": npc("Tam"), "map.canvas": canvas("old/Tam.md") });
    expect((await cliJson(vault, ["check", "--apply"])).deadLinks).toMatchObject([
      { path: "map.canvas", line: 2, target: "old/Tam.md" },
      { path: "map.canvas", line: 4, target: "Gone" },
    ]);
    expect(vault.read("map.canvas")).toBe(canvas("npcs/tam.md"));
  });

  test("finds nothing in the example", async () => {
    expect(await cliJson(example(), ["check"])).toMatchObject({ deadLinks: [], duplicates: [], recurringNames: [] });
  });
});

test("check repairs a link to a character by their name", async () => {
  const vault = campaign({ "characters/otter.md": npc("Bram Otter"), "sessions/1.md": recap(1, "[[Bram Otter]]") });
  await cliOk(vault, ["check", "--apply"]);
  expect(vault.read("sessions/1.md")).toContain("[[otter|Bram Otter]]");
});

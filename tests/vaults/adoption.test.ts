import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { startSetup } from "../../plugin/src/shell/setup";
import { brokenLinks, cli, cliJson, cliOk, open, projectPath, tempVault } from "../support";
import { FLAT, FOLDERS, FRENCH } from "./vaults";

/** The scene only speaks of the lady, so she is given a part at its start. */
const SCENE = `Dana: Lady Morvaine walks in and hands you a sealed letter. Lady Morvaine says, "Take this to the marsh."
${readFileSync(projectPath("tests/fixtures/scene/plain.txt"), "utf8")}`;
const TABLE = ["--gm", "Dana", "--players", "Ben (Thorn Oakhelm), Priya (Isolde Vane), Tom (Pip)"];
const CONTEXT = "campaign-context.md";

const propertiesOf = (note: string) => parse(note.split(/^---\r?$/m)[1] ?? "");
const names = (entities: { kind: string; name: string }[]) =>
  entities.map(({ kind, name }) => `${kind} ${name}`).sort();

/** Sets the vault up, then debriefs the scene into it. */
async function adopted(files: Record<string, string>, ...init: string[]) {
  const vault = tempVault(files);
  const before = vault.state();
  const found = await cliJson(vault, ["init", ...init, ...TABLE]);
  expect(vault.state()).toEqual({ ...before, [found.changes[0].path]: expect.any(String) });
  const context = propertiesOf(vault.read(found.changes[0].path));

  const dead = brokenLinks(vault.files());
  const debrief = await cliJson(vault, ["debrief", "-", "--apply"], { stdin: SCENE });
  expect(brokenLinks(vault.files())).toEqual(dead);
  const after = await cliJson(vault, ["init", ...init]);
  expect(after.changes).toEqual([]);
  expect(names(after.entities)).toEqual(expect.arrayContaining(["npc Brannoc Teal", "location Sunken Chapel"]));
  expect(after.nextSession).toBe(found.nextSession + 1);
  return { vault, found, context, debrief };
}

test("a vault of deep folders", async () => {
  const { vault, found, context, debrief } = await adopted(FOLDERS);

  expect(names(found.entities)).toEqual([
    "location Ashford Crossing",
    "location Cellar Chapel",
    "location Toll House",
    "npc Brother Odo",
    "npc Lady Morvaine",
    "npc Maud Reed",
  ]);
  expect(found.sessions.map((session: { number: string }) => session.number)).toEqual(["0", "5", "6", "6.5"]);
  expect(context).toMatchObject({
    file_names: "natural",
    session_file: "S{NN} {title}",
    history_heading: "📜 Appearances",
    folders: { characters: "World/People/NPCs/Party", factions: "World/Factions", "campaign-arc": "Quests" },
  });
  expect(context.players[0]).toEqual({
    name: "Ben",
    character: "Thorn Oakhelm",
    class: "Fighter",
    level: 4,
    aliases: ["Thorn"],
  });

  expect(debrief.changes[0].path).toMatch(/^Session Notes\/S07 \S.*\.md$/);
  const created = vault.read("World/People/NPCs/Brannoc Teal.md");
  expect(created).toMatch(/^---\ncreated: \d{4}-\d\d-\d\d\n[^]*# Brannoc Teal\n\n## Voice\n/);
  expect(created).toMatch(/## 📜 Appearances\n\n### Session 007\n[^]*```dataview\n.*\n```\n$/);
  expect(created).not.toContain("<%");
  expect(vault.read("World/People/NPCs/Ashford/Manor/👑 Lady Morvaine.md")).toMatch(
    /- Session 6: hired the party\.\n- \[\[S07 .*\|Session 7\]\]: .*\n\n```statblock\n[^`]*```\n$/,
  );

  const invalid = "World/People/NPCs/Ashford/Temple/Brother Odo.md";
  expect(debrief.warnings.join()).toContain(`${invalid}: invalid YAML`);
  expect(vault.read(invalid)).toBe(FOLDERS[invalid]);
});

test("a flat vault of types and tags, with one log", async () => {
  const { vault, found, context } = await adopted(FLAT);

  expect(names(found.entities)).toEqual([
    "faction Reed Wardens",
    "location Ashford Crossing",
    "npc Brother Odo",
    "npc Lady Morvaine",
  ]);
  expect(found.characters).toEqual(["notes/thorn-oakhelm.md"]);
  expect(context).toMatchObject({ name_from: "title", folders: { sessions: "Log.md", ignore: "rules" } });

  expect(vault.has("sessions/session-024-recap.md")).toBe(true);
  expect(vault.read("Log.md")).toBe(FLAT["Log.md"]);
  expect(propertiesOf(vault.read("notes/brannoc-teal.md")).type).toBe("npc");
  expect(propertiesOf(vault.read("notes/sunken-chapel.md")).tags).toContain("location");
  expect(vault.read("notes/morvaine.md")).toContain("## History with the Party\r\n\r\n### Session 024\r\n");
});

test("a French campaign inside a larger vault", async () => {
  const root = "JdR/Les Marches";
  const { vault, found, context, debrief } = await adopted(FRENCH, root, "--lang", "fr");

  expect(names(found.entities)).toEqual(["location Ashford Crossing", "npc Lady Morvaine"]);
  expect(context).toMatchObject({ campaign_name: "Les Marches", session_file: "{date} Session {N}" });
  expect(debrief.changes[0].path).toMatch(/04 Séances\/\d{4}-\d\d-\d\d Session 3\.md$/);
  expect(debrief.changes.filter(({ path }: { path: string }) => !path.startsWith(`${root}/`))).toEqual([]);
  expect(vault.read(`${root}/01 PNJ/Lady Morvaine.md`)).toMatch(
    /Elle a menti\.\n\n### Session 3\n[^]*## Secrets du MJ/,
  );
  expect(vault.read(`${root}/01 PNJ/Brannoc Teal.md`)).toMatch(/## Rencontres\n\n### Session 003\n/);
  expect(vault.read(`${root}/02 Lieux/Ashford Crossing.md`)).toMatch(/le péage\.\n- \[\[.*\|Session 3\]\] ?: /);
});

test("a known note with invalid properties still gets its block", async () => {
  const top = "---\nallies: [[Hesk]], [[Maud]]\n---\nShe holds the ford.\n";
  const { vault } = await adopted({
    "NPCs/Lady Morvaine.md": top,
    "Places/Ashford Crossing.md": "",
    "Sessions/1.md": "",
  });
  expect(vault.read("NPCs/Lady Morvaine.md").startsWith(`${top}\n## History with the Party\n\n### Session 002\n`)).toBe(
    true,
  );
});

describe("what is found", () => {
  const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [`${path}.md`, ""]));
  const contextFor = async (files: Record<string, string>) => {
    const vault = tempVault(files);
    const found = await cliJson(vault, ["init"]);
    return { found, context: propertiesOf(vault.read(CONTEXT)) };
  };

  test("the default layout needs no settings", async () => {
    const { context } = await contextFor(
      empty("npcs/odo", "locations/fen", "characters/pip", "sessions/session-001-recap"),
    );
    expect(Object.keys(context).filter((key) => /folders|file|note|heading/.test(key))).toEqual([]);
  });

  test.each([
    [["Session 9", "Session 10", "Session 8-9"], "Session {N}", 11],
    [["001 - The Ford", "012 - The Bell"], "{NNN} - {title}", 13],
    [["Session 23a", "Session 22 (Recap)", "Session 21 (Recap)"], "Session {N} (Recap)", 24],
    [["2024-03-01 The Ford", "2024-03-15 The Bell"], "{date} {title}", 3],
    [["Session 4/Recap", "Session 5/Prep"], undefined, 5],
  ])("sessions named %j", async (files, pattern, next) => {
    const { found, context } = await contextFor(empty(...files.map((file) => `Sessions/${file}`)));
    expect([context.session_file, found.nextSession]).toEqual([pattern, next]);
  });

  test("Characters holds the NPCs when nothing else does, but for those with a player", async () => {
    const { found } = await contextFor({
      ...empty("Characters/Maud Reed"),
      "Characters/Pip.md": "---\nplayer: Tom\n---\n",
    });
    expect([names(found.entities), found.characters]).toEqual([["npc Maud Reed"], ["Characters/Pip.md"]]);
  });

  test("a type outweighs the folder, and a tag for a place does not", async () => {
    const { found } = await contextFor({
      "Places/Fen/Odo.md": "---\ntype: npc\n---\n",
      "Places/Fen/Fen.md": "---\ntype: town\n---\n",
      "NPCs/Towns/Maud.md": "---\ntags: [location/fen, tavern]\n---\n",
      "Other Game/campaign-context.md": "",
      "Other Game/NPCs/Stray.md": "---\ntype: npc\n---\n",
    });
    expect(names(found.entities)).toEqual(["location Fen", "npc Maud", "npc Odo"]);
  });
});

test("what was found can be edited, unticked and added to", async () => {
  const { workspace } = await open(
    tempVault({ ...FOLDERS, "Misc/Cults/The Drowned.md": "", "Misc/Odd.md": "#folk\n" }),
  );
  const job = await startSetup(workspace, { root: "", today: "2024-05-01" });
  const { groups, plan, warnings } = await job.review({
    items: { "campaign-arc:Quests": { selected: false }, "locations:World/🗺️ Places": { text: "../Elsewhere" } },
    added: [{ id: "added:1", group: "npcs", text: "#folk" }],
    fields: { history_heading: "Background" },
  });

  expect(groups[0]?.items.at(-1)).toMatchObject({ text: "#folk", badge: "1 note: Odd" });
  expect(warnings.join()).toContain("../Elsewhere is left out");
  const context = propertiesOf(plan.changes[0]?.after ?? "");
  expect(context).toMatchObject({ history_heading: "Background", note_tags: { npcs: "folk" } });
  expect(context.folders).toMatchObject({ factions: "Misc/Cults" });
  expect(Object.keys(context.folders).filter((kind) => /arc|locations/.test(kind))).toEqual([]);
});

describe("on an existing context", () => {
  const lines = [
    "---",
    "# Ours since 2019",
    "System: 'Knave'  # second edition",
    "mood_board: [fog, bells]",
    "players:",
    "  - name: Ben",
    "    character: Thorn",
    "    discord: ben_42",
    "folders:",
    "  npcs: Folk",
    "---",
    "Our own words.",
  ];
  const files = { [CONTEXT]: lines.join("\r\n"), "Folk/odo.md": "", "NPCs/maud.md": "", "Places/fen.md": "" };

  test("only what changes is spliced, and a saved folder stands", async () => {
    const vault = tempVault(files);
    await cliOk(vault, ["init", "--system", "Cairn", "--players", "Ben (Thorne), Priya (Isolde)"]);

    const note = vault.read(CONTEXT);
    expect(
      note.startsWith("---\r\n# Ours since 2019\r\nSystem: Cairn  # second edition\r\nmood_board: [fog, bells]\r\n"),
    ).toBe(true);
    expect(note.endsWith("\r\n---\r\nOur own words.")).toBe(true);
    expect(propertiesOf(note).folders).toMatchObject({ npcs: "Folk", locations: "Places" });
    expect(propertiesOf(note).players).toEqual([
      { name: "Ben", character: "Thorne", discord: "ben_42" },
      { name: "Priya", character: "Isolde" },
    ]);
  });

  test.each([
    [{ [CONTEXT]: "---\nsystem: a: b\n---\n" }, [], "campaign-context.md: invalid YAML in the properties at line 2"],
    [{ [CONTEXT]: Buffer.from("---\ngm: Zoë\n---\n", "latin1") }, [], "campaign-context.md is not UTF-8"],
    [{ [CONTEXT]: "---\nfolders: People\n---\n" }, [], "folders needs indented lines"],
    [{ "Campaign-Context.md": "" }, [], "Rename Campaign-Context.md"],
    [{}, ["--session-file", "Recap"], "--session-file: It needs {N}"],
    [{}, ["--lang", "Klingon"], "--lang: There are no headings in Klingon"],
  ])("bad input %# names its cause and writes nothing", async (given, flags, message) => {
    const vault = tempVault(given);
    const before = vault.state();
    const { code, stderr } = await cli(vault, ["init", ...flags]);
    expect(stderr).toContain(message);
    expect([code === 0, vault.state()]).toEqual([false, before]);
  });
});

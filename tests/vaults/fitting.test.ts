// A debrief writes as the vault's own notes do.

import { describe, expect, test } from "vitest";
import { brokenLinks, cliJson, cliOk, tempVault, type TempVault } from "../support";

const GAME = `Dana: You reach the jetty. Oren Pike waves you aboard, and Maud Reed takes your toll.
Ben: I ask Oren Pike about the bell.
Dana: Oren Pike says, "It lies under the mill pond." Maud Reed frowns at him.
Ben: I thank them both.
Dana: A woman steps off the ferry. "My name is Ilse Varga. I am the pilot here."
Ben: I ask Ilse Varga about the wreck.
Dana: Ilse Varga hands you a torn chart and points north.
`;
const RECAP = "sessions/session-004-recap.md";

async function setUp(files: Record<string, string>) {
  const vault = tempVault({ "transcripts/session-4.txt": GAME, ...files });
  return { vault, found: await cliJson(vault, ["init", "--gm", "Dana"]) };
}

const debrief = (vault: TempVault, ...flags: string[]) =>
  cliJson(vault, ["debrief", "transcripts/session-4.txt", "--apply", ...flags]);
const withoutProperties = (note: string) => note.replace(/^---\n[^]*?\n---\n+/, "");

describe("set-up", () => {
  test("takes no notes about a character for characters, and says what it found", async () => {
    const { vault, found } = await setUp({
      "Party/Wren-Jon.md": "# Wren\n**Player:** Jon\n",
      "Party/Osk.md": "",
      "Party/Osk Backstory.md": "",
      "Party/GM Notes/Hooks for all.md": "---\ntags: [pc]\n---\n",
      "NPCs/oren-pike.md": "",
      "NPCs/oren-pike-gm.md": "",
      "NPCs/maud-reed.md": "",
    });
    expect(found.characters).toEqual(["Party/Osk.md", "Party/Wren-Jon.md"]);
    expect(vault.read("campaign-context.md")).toMatch(/name: Jon\s+character: Wren\n/);
    expect(await cliOk(vault, ["init", "--items"])).toContain("[x] NPCs (2 notes, such as Maud Reed and Oren Pike)");
  });

  test("leaves a folder of paperwork and an index unticked", async () => {
    const { vault, found } = await setUp({
      "Organisations/Guild Overview.md": "",
      "Organisations/Price List.md": "",
      "NPCs/Oren Pike.md": "",
      "People.md": "## Oren Pike\nRows.\n## River Folk\nMany.\n",
    });
    expect(found.entities.map(({ name }: { name: string }) => name)).toEqual(["Oren Pike"]);
    expect(await cliOk(vault, ["init", "--items"])).toMatch(/\[ \] headings: People\.md.*an index/);
  });
});

describe("a note with a line for each session", () => {
  const OREN = "NPCs/Oren Pike.md";
  const [top, end] = [
    "## Met\n\n- **Session 1** — Rowed us.\n- **Session 4** — My own line.\n",
    "\n## Sources\n\n- Session 1: a\n",
  ];

  test("gets one more, which a redo keeps as the user left it, or takes back", async () => {
    const { vault } = await setUp({ [OREN]: top + end });
    await debrief(vault);
    const written = withoutProperties(vault.read(OREN));
    expect(written.replace(top, "").replace(end, "")).toMatch(
      /^- \*\*\[\[session-004-recap\|Session 4\]\]\*\* — .*¶\]\]\n$/,
    );

    await debrief(vault, "--redo", "--untick", OREN);
    expect(withoutProperties(vault.read(OREN))).toBe(top + end);
    await debrief(vault, "--redo", "--tick", OREN);
    const edited = vault.read(OREN).replace("Came up", "Grumbled");
    await debrief(vault.write({ [OREN]: edited }), "--redo");
    expect(vault.read(OREN)).toBe(edited);
    expect(edited).toContain("Grumbled");
  });
});

test("a session that the note has already is added to, under that heading alone", async () => {
  const quest = "## Quest Log\n\n### Session 4\n\nFind the bell.\n\n## Appearances\n\n### Session 4\n\n- Rowed us.\n";
  const timeline = "# Timeline\n\n## Session 3\n\n- Rain.\n\n---\n\n## Upcoming\n\n### Session 4\n\n- A flood.\n";
  const { vault } = await setUp({ "npcs/oren-pike.md": quest, "timeline.md": timeline });
  await debrief(vault);
  const written = vault.files();
  expect(withoutProperties(written["npcs/oren-pike.md"] ?? "").replace(quest, "")).toMatch(/^- Came up.*\n$/);
  expect(written["timeline.md"]).toMatch(
    /Rain\.\n\n## Session 4\n[^]*Ilse Varga.*\n\n---\n\n## Upcoming[^]*flood\.\n$/,
  );
  await debrief(vault, "--redo");
  expect(vault.files()).toMatchObject({
    "timeline.md": written["timeline.md"],
    "npcs/oren-pike.md": written["npcs/oren-pike.md"],
  });
});

describe("a timeline in a subfolder", () => {
  const PLAYED = "# Timeline\n\n## Session 3\n\n- Rain.\n";

  test("is carried on when it goes by sessions", async () => {
    const { vault } = await setUp({ "World/Timeline.md": PLAYED });
    await debrief(vault);
    expect(vault.read("World/Timeline.md")).toMatch(/Rain\.\n\n## Session 4\n[^]*Ilse Varga/);
    expect(Object.keys(vault.files())).not.toContain("timeline.md");
  });

  test.each([
    ["the world's history", "World/Timeline.md", "# Timeline\n\n## Year 12\n\n- The flood.\n"],
    ["a plan", "World/Timeline.md", "# Timeline\n\n## Upcoming\n\n### Session 5\n\n- A flood.\n"],
    ["private", "World/Timeline.md", `# DM Secrets\n\n## Session 3\n\n- Rain.\n`],
    ["a template", "templates/Timeline.md", PLAYED],
  ])("is left alone when it is %s", async (_, path, text) => {
    const { vault } = await setUp({ [path]: text });
    await debrief(vault);
    expect(vault.read(path)).toBe(text);
    expect(vault.read("timeline.md")).toContain("Ilse Varga");
  });
});

describe("one note with a heading for each NPC", () => {
  const NPCS = "# NPCs\n\n## Oren Pike (he/him)\nRows.\n\n## Maud Reed\nTakes the toll.\n\n## Hesk\nAway.\n";

  test.each(["\n", "\r\n"])("gives heading links, and each their line (%j)", async (end) => {
    const { vault } = await setUp({ "npcs.md": NPCS.replaceAll("\n", end) });
    await debrief(vault);
    expect(vault.read(RECAP)).toContain("[[npcs#Oren Pike (he him)|Oren Pike]]");
    const line = /\r?\n- \*\*\[\[session-004-recap\|Session 004\]\]\*\*: .*\r?\n/g;
    expect(vault.read("npcs.md").replace(line, "+")).toBe(
      NPCS.replace(/(Rows|toll)\.\n/g, "$&+").replaceAll("\n", end),
    );
    expect(Object.keys(vault.files()).filter((path) => /oren|maud|#/i.test(path))).toEqual([]);
    expect(brokenLinks(vault.files())).toEqual([]);

    await debrief(vault, "--redo", "--untick", "npcs.md#Maud Reed", "--untick", "npcs.md#Oren Pike (he him)");
    expect(vault.read("npcs.md")).toBe(NPCS.replaceAll("\n", end));
  });

  test("is linked once in a paragraph, however often that is asked for", async () => {
    const { vault } = await setUp({ "npcs.md": NPCS, "prep.md": "Maud Reed meets Hesk. Maud Reed pays.\n" });
    for (let times = 0; times < 2; times++) await cliOk(vault, ["link", "prep.md", "--apply"]);
    expect(vault.read("prep.md")).toBe("[[npcs#Maud Reed|Maud Reed]] meets [[npcs#Hesk|Hesk]]. Maud Reed pays.\n");
  });
});

test("plans, handouts, an old title and another plugin's list are left alone", async () => {
  const list = "<!-- SerializedQuery: list -->\n- [[Session 1]]\n<!-- SerializedQuery END -->\n";
  const vault = tempVault({
    "NPCs/Orla.md": `# Orla\n\n## Sessions\n\n${list}`,
    "Handouts/Places/Fen Hill.md": "",
    "Sessions/S01 Arrival.md": "",
    "Sessions/S02 Lost Mill.md": "",
    "Sessions/S03 Lost Mill.md": "# Planning\n\n- Orla is a spy.\n\n# Game notes\n\nOrla fed them.\n",
  });
  await cliOk(vault, ["init"]);
  expect(vault.read("campaign-context.md")).not.toMatch(/Handouts|Lost Mill/);
  await cliOk(vault, ["debrief", "Sessions/S03 Lost Mill.md", "--as-recap", "--apply"]);
  expect(vault.read("NPCs/Orla.md").split(list)[1]).toContain("Orla fed them.");
  expect(vault.read("NPCs/Orla.md")).not.toContain("spy");
});

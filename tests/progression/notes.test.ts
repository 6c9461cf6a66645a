import { describe, expect, test } from "vitest";
import { startProgression } from "../../plugin/src/shell/progression";
import { added, CONTEXT, review } from "../debrief/table";
import { brokenLinks, cli, cliJson, cliOk, open, tempVault } from "../support";
import { LOG, loreFiles, loreVault, offered, OSK, PLAYERS, ticked } from "./table";

const WREN = "characters/Wren Tallow.md";
const withoutSources = (text: string) => text.replace(/^\[\^.*\n/gm, "").replace(/\[\^[\w-]+\]/g, "");

describe("beside lore/_players.md", () => {
  test("a new note is made, and a block follows the last one", async () => {
    const vault = loreVault();
    const before = vault.state();
    expect(await cliOk(vault, ["progression", "3"])).toMatch(/Wren Tallow \(Jon\)\n {2}\[x\] Wren confessed/);
    expect(vault.state()).toEqual(before);

    expect(await cliOk(vault, ["progression", "3", "--apply"])).toContain("Updated 2 characters from Session 3");
    expect(withoutSources(vault.read(WREN)).trimEnd()).toBe(`---
tags:
  - omen/salt-cinder/pc
campaign: Salt & Cinder
group: Tuesday
type: pc
up: "[[_players]]"
---

# Wren Tallow

**Player:** Jon
**Motive:** Find her missing brother Corin

## Progression

### [[session-03|Session 3]] -- 2026-01-13

- Wren confessed to [[Hester Quill|Hester]] that she had been a wrecker.
- Unknown to Wren Tallow: [[Hester Quill]] sent word to the magistrate.`);
    expect(vault.read(WREN)).toContain("that she had been a wrecker.” — line 13");
    const block = "### [[session-03|Session 3]] -- 2026-01-13\n\n- Osk refused the [[Ferrymen]]'s last offer.\n\n\n";
    expect(withoutSources(vault.read("characters/Osk.md"))).toBe(OSK.replace("## DM Secrets", `${block}## DM Secrets`));
    expect(vault.has("characters/Rose.md")).toBe(false);

    await cliOk(vault, ["undo"]);
    expect(vault.state()).toEqual(before);
  });

  test("a second run changes nothing, whatever was dropped or reworded", async () => {
    const vault = loreVault();
    const { characters } = await cliJson(vault, ["progression", "3"]);
    await cliOk(vault, ["progression", "3", "--apply", "--untick", characters[0].moments[1].id]);
    vault.write({ [WREN]: vault.read(WREN).replace("- Wren confessed to", "- Came clean with") });
    const after = vault.state();
    for (const log of ["3", "[[session-03]]", "logs/session-03.md"]) {
      expect(await cliOk(vault, ["progression", log, "--apply"])).toContain("Updated 0 characters from Session 3");
    }
    expect(vault.state()).toEqual(after);

    await cliOk(vault, ["progression", "3", "--apply", "--tick", characters[0].moments[1].id]);
    expect(vault.read(WREN).match(/^(###|-) /gm)).toEqual(["### ", "- ", "- "]);
  });

  test("the review's edits and additions are written as text", async () => {
    const vault = loreVault();
    const log = { name: "session-03.md", path: "logs/session-03.md", bytes: new TextEncoder().encode(LOG) };
    const job = await startProgression(open(vault).workspace, { campaign: "", log, today: "2026-03-14" });
    const { groups } = await job.review({});
    expect(groups.map(({ title }) => title)).toEqual(["Wren Tallow (Jon)", "Osk (Ada)", "Rose (Lio)"]);
    const { plan } = await job.review({
      items: { [groups[0].items[0].id]: { text: "Owned up <b>at last</b>." } },
      added: [{ id: "added:1", group: groups[2].id, text: "Unknown to Rose: Osk read her diary." }],
    });
    expect(plan.changes[0].after).toContain("- Owned up \\<b");
    expect(plan.changes[2].after).toContain("- Unknown to Rose: [[Osk]] read her diary.[^");
  });

  test("names and date fall back to the folder and today, and the log's own come first", async () => {
    const files = { ...loreFiles("Night Tide/"), "Night Tide/lore/_players.md": PLAYERS.replace(/^---[^]*?---/, "") };
    const vault = tempVault({ ...files, "Night Tide/logs/session-04.md": "Rose forgave her uncle.\n" });
    await cliOk(vault, ["progression", "4", "--apply"]);
    expect(vault.read("Night Tide/characters/Rose.md")).toMatch(
      /omen\/night-tide\/pc\ncampaign: Night Tide\ngroup: Night Tide\n[^]* -- \d{4}-\d\d-\d\d\n/,
    );
    const own = loreVault({ "logs/session-04.md": "---\ncampaign: Ash\ngroup: B\n---\nRose forgave her uncle.\n" });
    await cliOk(own, ["progression", "4", "--apply"]);
    expect(own.read("characters/Rose.md")).toContain("omen/ash/pc\ncampaign: Ash\ngroup: B\n");
  });

  test.each([
    ["CRLF and a byte order mark", (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["CR", (text: string) => text.replaceAll("\n", "\r")],
    ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("a log and a roster saved with %s read the same", async (_, saved) => {
    const vault = loreVault({ "logs/session-03.md": saved(LOG), "lore/_players.md": saved(PLAYERS) });
    expect(await cliJson(vault, ["progression", "3"])).toEqual(await cliJson(loreVault(), ["progression", "3"]));
  });
});

describe("beside campaign-context.md", () => {
  const TALK = `Mara: You reach the mill at dusk. What do you do?
Jon: I swear on my life that I will find the miller.
Mara: Osk rescues the miller from the burning mill.
Ada: Okay, can I take a rest now?
Mara: Yes, you can.
`;
  const table = () => tempVault({ "campaign-context.md": CONTEXT, "transcripts/session-1.txt": TALK });

  test("a transcript's passages are quoted as they were said, and unticked", async () => {
    expect(await offered(table(), "1")).toEqual([
      "?Wren: Wren: “I swear on my life that I will find the miller.”",
      "?Osk: GM: “Osk rescues the miller from the burning mill.”",
    ]);
  });

  test("a transcript gives new notes that lead up to the context", async () => {
    const vault = table();
    const { characters } = await cliJson(vault, ["progression", "1"]);
    const ticks = characters.flatMap(({ moments }) => moments.flatMap(({ id }) => ["--tick", id]));
    const report = await cliOk(vault, ["progression", "1", ...ticks, "--apply"]);
    expect(report).toContain("Updated 2 characters from Session 1");
    expect(vault.read("characters/osk-dunn.md")).toMatch(
      /- campaign\/pc\n[^]*up: "\[\[campaign-context\]\]"[^]*\*\*Player:\*\* Ada\n[^]*\n- .*the miller/,
    );
    expect(vault.read("characters/wren.md")).toContain("— Jon, line 2");
    expect(brokenLinks(vault.files())).toEqual([]);
    expect((await cliJson(vault, ["progression", "1"])).changes).toEqual([]);
  });

  test.each(["TXT", "sbv", "tsv"])("a session's number finds its .%s file", async (extension) => {
    const vault = tempVault({ "campaign-context.md": CONTEXT, [`transcripts/session-1.${extension}`]: TALK });
    expect(await offered(vault, "1")).toHaveLength(2);
  });

  test("a debrief writes the same blocks, after which nothing is left to add", async () => {
    const vault = table();
    const { apply } = await review(vault, TALK, { path: "transcripts/session-1.txt" });
    await apply({ added: [added("character:osk-dunn", "Saved the miller.", 2)], fields: { date: "2026-02-03" } });
    expect(vault.read("characters/osk-dunn.md")).toContain("### [[session-001-recap|Session 1]] -- 2026-02-03\n\n- ");
    const after = vault.state();
    for (const log of ["1", "transcripts/session-1.txt"]) await cliOk(vault, ["progression", log, "--apply"]);
    await cliOk(vault, ["debrief", "transcripts/session-1.txt", "--date", "2026-02-03", "--redo", "--apply"]);
    expect(vault.state()).toEqual(after);
  });

  test("a debrief's recap gives its PC Moments, without their footnote marks", async () => {
    const recap = `---\nsession: 2\nsource_hash: abc\n---\n\n## Events\n\n- Wren betrayed the guild.[^a]\n
## PC Moments\n\n- **Wren:** Sat up with [[hester|Hester]].[^b]\n- Osk kept the key from Wren.[^c]
- **Unknown to Osk Dunn:** The key is a fake.[^d]\n\n[^a]: “Wren swore.”\n[^b]: b\n[^c]: c\n[^d]: d\n`;
    expect(await offered(table().write({ "sessions/session-002-recap.md": recap }), "2")).toEqual([
      "Wren: Sat up with Hester.",
      "Osk: Osk kept the key from Wren.",
      "!Osk: The key is a fake.",
    ]);
  });

  test("the example campaign's notes get a Progression section", async () => {
    const vault = tempVault().copy("examples/campaign");
    const before = vault.read("characters/brother-anselm.md");
    expect(await cliOk(vault, ["progression", "2", "--apply"])).toContain("Updated 1 character from Session 2");
    expect(withoutSources(vault.read("characters/brother-anselm.md")).trimEnd()).toBe(
      `${before}\n## Progression\n\n### [[session-002-recap|Session 2]] -- 2026-02-20\n\n` +
        "- Brother Anselm could not get a flame to catch for the last rites.",
    );
  });
});

describe("finding the log", () => {
  test("given nothing, the recent ones are listed", async () => {
    expect(await cliOk(loreVault(), ["progression"])).toMatch(/3 +logs\/session-03.md\n +2 +logs\/session-02.md/);
  });

  test("a number picks its section of a note that holds every session", async () => {
    const journal = "## Session 7\n\nRose forgave her uncle.\n\n## Session 8\n\nOsk betrayed the crew.\n";
    const vault = loreVault({ "logs/Journal.md": journal });
    expect(await offered(vault, "7")).toEqual(["Rose: Rose forgave her uncle."]);
    expect(await offered(vault, "[[Journal]]")).toEqual(["Osk: Osk betrayed the crew."]);
  });

  test("a name or --campaign settles which campaign is meant", async () => {
    const vault = tempVault({ ...loreFiles("a/"), ...loreFiles("b/"), "b/logs/Storm.md": "Rose forgave her uncle." });
    expect((await cliJson(vault, ["progression", "[[Storm]]"])).changes[0].path).toBe("b/characters/Rose.md");
    expect(ticked(await offered(vault, "3", "--campaign", "a"))).toHaveLength(3);
  });

  test.each([
    ["an unknown number", loreFiles(), "9", /no log of session 9.*3 \(logs\/session-03.md\), 2 \(/],
    ["an unknown name", loreFiles(), "[[Storm]]", /no log called \[\[Storm\]\].*session-03/],
    ["two logs", { ...loreFiles(), "sessions/S3.md": "Text." }, "3", /Several logs.*S3.md.*session-03.md/],
    ["two campaigns", { ...loreFiles("a/"), ...loreFiles("b/") }, "3", /several campaigns. Choose one of: a, b/],
    ["no campaign", { "logs/session-03.md": LOG }, "3", /campaign-context.md.*lore\/_players.md/],
    ["no roster", { ...loreFiles(), "lore/_players.md": "# Players\n" }, "3", /no roster.*players in.*Main Motive/],
  ])("with %s the choices are named and nothing is written", async (_, files, log, message) => {
    const vault = tempVault(files);
    const { code, stderr } = await cli(vault, ["progression", log, "--apply"]);
    expect(stderr).toMatch(message);
    expect(code).not.toBe(0);
    expect(vault.files()).toEqual(files);
  });
});

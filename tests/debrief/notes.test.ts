import { describe, expect, test } from "vitest";
import { brokenLinks } from "../support";
import { added, campaign, CONTEXT, HESTER, RECAP, RECORD, review, TALK } from "./table";

async function debriefWith(vault: ReturnType<typeof campaign>, more = {}, fields = {}) {
  const debrief = await review(vault);
  const blank = debrief.blank();
  const hester = debrief.first.groups.flatMap((group) => group.items).find((item) => item.text === "Hester Quill");
  const claims = Object.fromEntries(hester!.children.map(({ id }) => [id, { selected: false }]));
  return debrief.apply({
    items: { ...blank.items, ...claims, [hester!.id]: { selected: true }, ...more },
    fields: { ...blank.fields, ...fields },
    added: [
      added("summary", "Hester Quill met the party and sent them up the cliffs."),
      added("events", "Hester Quill gave Wren a brass key.", 2),
      added("events", "The party reached the Old Light.", 0),
      added("locations", "Old Light", 0),
      added("threads", "The dark lighthouse: Nobody knows why it went out.", 1),
      added("character:wren", "Wren took charge of the key.", 5),
      added("items", "brass key", 2),
      added("reminders", "Look up the climbing rules.", 7),
    ],
  });
}

describe("a debrief", () => {
  test("writes a recap, notes, a timeline and threads", async () => {
    const vault = campaign({ "sessions/session-002-recap.md": "# Earlier\n" });
    const { plan } = await debriefWith(vault);
    expect(
      plan.changes.map(({ path, after }) => `==> ${path}\n${after.split("%% session-debrief")[0]}`).join("\n"),
    ).toMatchSnapshot();
    expect(plan.report).toMatchSnapshot();
    expect(brokenLinks(vault.files())).toEqual([]);
  });

  test("splices a known note, keeping its line ends and every other byte", async () => {
    const before = `\u{feff}${HESTER.replaceAll("\n", "\r\n")}`;
    const vault = campaign({ "npcs/hester-quill.md": before, "sessions/session-002-recap.md": "" });
    await debriefWith(vault);
    const after = vault.read("npcs/hester-quill.md");
    expect(after.replace(/### Session 003[^]*?(?=## DM Secrets)/, "")).toBe(
      before.replace("last_seen: Session 002", "last_seen: Session 003"),
    );
    expect(after).not.toMatch(/[^\r]\n/);
  });

  test("puts an earlier session's blocks in by number, and last_seen does not move back", async () => {
    const vault = campaign({ "timeline.md": "# Timeline\n\n## Session 002\n\n- A map was sold.\n" });
    await debriefWith(vault, {}, { session: "1" });
    expect(vault.read("npcs/hester-quill.md")).toMatch(/last_seen: Session 002[^]*### Session 001[^]*### Session 002/);
    expect(vault.read("timeline.md")).toMatch(/## Session 001[^]*## Session 002/);
  });

  test("adds a missing history section ahead of a trailing statblock", async () => {
    const vault = campaign({ "npcs/hester-quill.md": "A mapmaker.\n\n```statblock\nhp: 9\n```\n" });
    await debriefWith(vault);
    expect(vault.read("npcs/hester-quill.md")).toMatch(
      /A mapmaker\.\n\n## History with the Party\n\n### Session 001[^]*\n\n```statblock\nhp: 9\n```\n$/,
    );
  });

  test("shows links in older text apart, and leaves that text alone unless they are ticked", async () => {
    const files = { "npcs/hester-quill.md": HESTER.replace("a map.", "a map of Old Light.") };
    const [ticked, unticked] = [campaign(files), campaign(files)];
    await debriefWith(ticked, { "older:npcs/hester-quill.md": { selected: true } });
    await debriefWith(unticked);
    expect(ticked.read("npcs/hester-quill.md")).toContain("a map of [[old-light|Old Light]].");
    expect(unticked.read("npcs/hester-quill.md")).toContain("a map of Old Light.");
  });

  test.each([
    ["The Gull's Rest", "They slept at the Gull's Rest.", "They slept at [[inn|the Gull's Rest]]."],
    ["The Gull's Rest\naliases: [Gull's Rest]", "They left the Gull's Rest.", "They left the [[inn|Gull's Rest]]."],
    ["The Quill", "Quill drank at the Quill.", "Quill drank at [[inn|the Quill]]."],
    ["The Anchor", "They raised the anchor.", "They raised the anchor."],
    ["The Tavern", "They slept at the Tavern.", "They slept at the Tavern."],
  ])("links a name whose article is small inside a sentence: %j", async (name, event, expected) => {
    const vault = campaign({ "locations/inn.md": `---\nname: ${name}\n---\n` });
    const debrief = await review(vault);
    await debrief.apply({ ...debrief.blank(), added: [added("events", event, 0)] });
    expect(vault.read("sessions/session-001-recap.md")).toContain(expected);
  });

  test("never overwrites a note whose name differs only in case", async () => {
    const vault = campaign({ "locations/Old-Light.md": "---\nname: Somewhere Else\n---\n" });
    await debriefWith(vault);
    expect(vault.read("locations/old-light-2.md")).toContain("name: Old Light");
  });

  test("uses folders and a timeline that exist in another letter case", async () => {
    const vault = campaign({ "Locations/Pier.md": "", "Timeline.md": "# Ours\n" });
    const { plan } = await debriefWith(vault);
    expect(plan.changes.map(({ path }) => path)).toEqual(
      expect.arrayContaining(["Locations/old-light.md", "Timeline.md"]),
    );
  });

  test("writes no wikilinks outside Obsidian mode", async () => {
    const vault = campaign({ "campaign-context.md": CONTEXT.replace("gm:", "obsidian: false\ngm:") });
    await debriefWith(vault);
    expect(Object.values(vault.files()).join("")).not.toMatch(/\[\[|\[!/);
  });

  test("writes headings in the campaign's language, and finds sections in any", async () => {
    const vault = campaign({ "campaign-context.md": CONTEXT.replace("gm:", "lang: de\ngm:") });
    const { plan } = await debriefWith(vault);
    expect(plan.report.title).toBe("Sitzung 001: Nachbereitung abgeschlossen");
    expect(vault.read("sessions/session-001-recap.md")).toContain("## Widersprüche\n");
    expect(vault.read("npcs/hester-quill.md")).toMatch(/## History with the Party\n\n### Session 001\n\nAus /);
  });

  test("follows the user's templates", async () => {
    const vault = campaign({
      "templates/session-recap.md":
        '---\ntitle: "{{title}}"\nmood:\n---\n# {{title}}\n\n## What we did\n\n{{events}}\n\n## Snacks\n',
      "templates/location-profile.md": "# <% tp.file.title %>\n\n## Map\n\n## Events Here\n",
    });
    await debriefWith(vault, {}, { title: 'Keys: "brass" ones' });
    const recap = vault.read("sessions/session-001-recap.md");
    expect(recap).toMatch(/^---\ntitle: .*Keys: .*\nmood:\nsession: 1\n/);
    expect(recap).toMatch(/## What we did\n\n### .*[^]*brass key[^]*## Snacks/);
    expect(recap).not.toContain("## Events");
    expect(vault.read("locations/old-light.md")).toMatch(/# Old Light\n\n## Map\n\n## Events Here\n\n### Session 001/);
  });

  test("moves an arc on, and lists a dormant one in threads.md", async () => {
    const vault = campaign({
      "campaign-arc/the-dark-lighthouse.md": "# The Dark Lighthouse\n\nIt went out.\n",
      "campaign-arc/the-tithe.md": "# The Tithe\n\nStill unpaid.\n",
      "threads.md":
        "| Thread | Status | Last session | Latest | Mine |\n| --- | --- | --- | --- | --- |\n| The Dark Lighthouse | open | 0 | x | keep |\n",
    });
    await debriefWith(vault);
    expect(vault.read("campaign-arc/the-dark-lighthouse.md")).toMatch(
      /### Session 001[^]*\*\*Advanced:\*\* Nobody knows/,
    );
    expect(vault.read("threads.md")).toMatch(
      /Session 001\]\] \| Nobody knows why it went out\. \| keep \|\n\| \[\[the-tithe\\\|The Tithe\]\] \| open/,
    );
  });

  test("leaves a note in another encoding alone, and says why", async () => {
    const vault = campaign({ "npcs/hester-quill.md": Buffer.from(`\u{feff}${HESTER}`, "utf16le") });
    const { plan, warnings } = await debriefWith(vault);
    expect(plan.changes.map(({ path }) => path)).not.toContain("npcs/hester-quill.md");
    expect(warnings.join()).toContain("npcs/hester-quill.md is not saved as UTF-8");
  });

  test("with nothing that mattered writes the recap and its record alone, with every heading", async () => {
    const vault = campaign({ "transcripts/talk.txt": TALK });
    const debrief = await review(vault, TALK, { path: "transcripts/talk.txt" });
    const { plan } = await debrief.apply(debrief.blank());
    expect(plan.changes.map(({ path }) => path)).toEqual([RECAP, RECORD]);
    expect(plan.changes[0]!.after).toContain("source: transcripts/talk.txt");
    expect(plan.changes[0]!.after!.match(/^## /gm)).toHaveLength(9);
  });

  test("marks a recap from memory", async () => {
    const vault = campaign();
    await debriefWith(vault, {}, { "from-memory": "true" });
    expect(vault.read("sessions/session-001-recap.md")).toMatch(
      /reconstructed_from_memory: true[^]*# Session 001.*\n\n> .*from memory/,
    );
  });

  test("keeps hostile text inert in every note", async () => {
    const hostile = "<% tp.system.x() %> `$= dv.x` ![[secret]] <img src=x> %% #tag | x\n# Heading";
    const vault = campaign();
    const debrief = await review(vault, `${TALK}Mara: ${hostile.replace("\n", " ")}\n`);
    const groups = [
      "summary",
      "events",
      "npcs",
      "locations",
      "threads",
      "character:wren",
      "items",
      "reminders",
      "flags",
      "lore",
    ];
    const { plan } = await debrief.apply({
      fields: { title: hostile },
      added: groups.map((group) => added(group, `../${hostile}`, 8)),
    });
    for (const { path, after } of plan.changes.filter(({ path }) => !path.startsWith("transcripts/"))) {
      expect(path).toMatch(/^([a-z]+\/)*[a-z0-9-]+\.md$/);
      expect(after, path).not.toMatch(/<%|(?<!\\)<img|!\[\[|^# Heading/m);
      expect(after!.replace(/^---[^]*?\n---\n|%% session-debrief 2\n|\n%%\n$/g, ""), path).not.toMatch(
        /(?<!\\)`|(?<!\\)%%|\s#tag/,
      );
    }
    expect(brokenLinks(vault.files())).toEqual([]);
  });
});

test.each([
  [["session-007-recap.md", "session-009-prep.md"], "8"],
  [["S06 The Fens.md"], "7"],
  [["Session 8-9.md"], "10"],
  [["Session 0.5.md"], "1"],
  [["2026-01-04 Session 23a.md"], "24"],
])("after %j comes session %s", async (names, next) => {
  const { first } = await review(campaign(Object.fromEntries(names.map((name) => [`sessions/${name}`, ""]))));
  expect(first.fields.find(({ id }) => id === "session")?.value).toBe(next);
});

import { describe, expect, test } from "vitest";
import { cli, cliJson, tempVault } from "../support";

const CONTEXT = "campaign-context.md";
const NPC = "Folk/widow.md";
const CLEAN = {
  [CONTEXT]:
    "---\nsystem: Knave\ngm: Zoë\nplayers:\n  - name: Ben\n    character: Thorn\nfolders:\n  npcs: Folk\n---\n\nNotes\n",
  [NPC]: "---\nname: Lady Maërwen\naliases:\n  - Grey Widow\n---\n\n## History with the Party\n\n## DM Secrets\n",
  "talk.txt": [
    "Zoë: You enter the hall, and the Grey Widow greets you.",
    "Ben: Thorn bows to Lady Maërwen.",
    'Zoë: Lady Maërwen says, "The bell was stolen from my house last night."',
    "Ben: I promise to find it.",
  ].join("\n"),
};

const SAME_RESULT: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "a byte order mark": (text) => `\ufeff${text}`,
  "capitalised keys": (text) => text.replace(/\b\w(?=\w*:)/g, (letter) => letter.toUpperCase()),
  "blank lines": (text) => `\n${text.replaceAll("\n", "\n\n")}`,
  "trailing spaces": (text) => text.replaceAll("\n", "  \n"),
  "an alias string": (text) => text.replace("aliases:\n  -", "alias:"),
  "no final line end": (text) => text.trimEnd(),
};

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

async function debriefed(files: Record<string, string | Uint8Array> = {}) {
  const vault = tempVault({ ...CLEAN, ...files });
  const { entities, events, changes, warnings } = await cliJson(vault, ["debrief", "talk.txt", "--apply"]);
  return { vault, result: { entities, events, changes, warnings, recap: vault.read(changes[0].path) } };
}

test("the clean files are understood", async () => {
  const { result } = await debriefed();
  expect(result.entities).toMatchObject([{ name: "Lady Maërwen", known: true }]);
  expect(result.changes).toContainEqual({ path: NPC, action: "update" });
  expect(result.recap).toContain("system: Knave");
});

describe.each([CONTEXT, NPC] as const)("%s", (path) => {
  test.each(Object.entries(SAME_RESULT))("with %s gives the clean result", async (_, resave) => {
    expect((await debriefed({ [path]: resave(CLEAN[path]) })).result).toEqual((await debriefed()).result);
  });
});

describe("in another encoding", () => {
  test("the context gives the clean result if a byte order mark names it", async () => {
    expect((await debriefed({ [CONTEXT]: utf16(CLEAN[CONTEXT]) })).result).toEqual((await debriefed()).result);
  });

  test("an NPC is known, and its note is left alone with a warning", async () => {
    const { vault, result } = await debriefed({ [NPC]: utf16(CLEAN[NPC]) });
    expect(result.entities).toMatchObject([{ name: "Lady Maërwen", known: true }]);
    expect(result.warnings.join()).toContain(`${NPC} is not saved as UTF-8`);
    expect(vault.state()[NPC]).toBe(utf16(CLEAN[NPC]).toString("latin1"));
  });
});

test.each([
  ["tabs", CLEAN[CONTEXT].replaceAll("  ", "\t"), /invalid YAML in the properties at line \d/],
  ["no closing fence", CLEAN[CONTEXT].replace("Folk\n---", "Folk"), /closing --- is missing/],
  ["a title above it", `# Our game\n${CLEAN[CONTEXT]}`, /must start on the first line/],
  ["no fences", CLEAN[CONTEXT].replaceAll("---\n", ""), /must start on the first line/],
])("a context with %s stops the debrief and names the cause", async (_, text, cause) => {
  const { code, stderr } = await cli(tempVault({ ...CLEAN, [CONTEXT]: text }), ["debrief", "talk.txt"]);
  expect(code).not.toBe(0);
  expect(stderr).toContain(CONTEXT);
  expect(stderr).toMatch(cause);
});

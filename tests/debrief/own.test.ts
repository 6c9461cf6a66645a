import { describe, expect, test } from "vitest";
import { READING, setUp, TURNS } from "../model/session";
import { brokenLinks, cli, cliJson, cliOk } from "../support";
import { campaign, TALK } from "./table";

const THIRD = `---
date: 2026-03-01
---
# Session 3: The Salt Stair

We landed at Gullwick, where [[hester-quill|Hester Quill]] was waiting. Hester Quill revealed that the lamp is a signal.

- **Wren:** climbed first.
- DM note - Hester Quill is lying about the lamp.

%% Hester Quill killed the keeper. %%

## Loot
- 40 gp

## Quests
- [ ] Light the lamp: the oil is missing
- [x] Find the keeper

## Next session
Hester Quill ambushes them.
`;
const PATH = "sessions/Session 3.md";
const RECORD = "sessions/records/session-003-record.md";
const file = (vault, ...args: string[]) => cliOk(vault, ["debrief", ...args, "--as-recap", "--apply"]);
const shown = (text: string) => text.split("%% session-debrief")[0];

describe("a note that stays the recap", () => {
  test.each([
    ["as typed", THIRD],
    ["from Windows", `\ufeff${THIRD.replaceAll("\n", "\r\n")}`],
  ])("%s keeps every byte, and the wiki follows what it tells of play", async (_, text) => {
    const vault = campaign({ [PATH]: text });
    await file(vault, PATH);
    const { [PATH]: own, ...notes } = vault.files();
    delete notes["campaign-context.md"];
    expect(own).toBe(text);
    expect(Object.keys(notes)).toEqual(["npcs/hester-quill.md", RECORD, "threads.md", "timeline.md"]);
    expect(notes["npcs/hester-quill.md"]).toContain("Hester Quill revealed that the lamp is a signal.");
    expect(notes["npcs/hester-quill.md"]).toContain("[[Session 3|The Salt Stair]]");
    expect(notes["timeline.md"]).toContain("revealed that the lamp");
    expect(notes["threads.md"]).toMatch(/Light the lamp.*the oil is missing/);
    expect(Object.values(notes).join()).not.toMatch(/lying|killed|ambushes/);
    expect(brokenLinks(vault.files())).toEqual([]);
    expect(await cliOk(vault, ["ledger", "--diff"])).toMatch(/40 g/);
  });

  test("is left alone by a redo, with or without the flag, and after a move", async () => {
    const vault = campaign({ [PATH]: THIRD });
    await file(vault, PATH);
    const before = vault.state();
    await file(vault, PATH, "--redo");
    await cliOk(vault, ["debrief", PATH, "--redo", "--apply"]);
    expect(vault.state()).toEqual(before);

    const edited = THIRD.replace("a signal", "a trap");
    vault.write({ [PATH]: edited, "copy.txt": edited });
    await file(vault, PATH, "--redo");
    expect(vault.read("npcs/hester-quill.md")).toContain("a trap");
    expect(vault.read("npcs/hester-quill.md")).not.toContain("a signal");
    await cliOk(vault, ["debrief", "copy.txt", "--redo", "--apply"]);
    expect(vault.read(PATH)).toBe(edited);
  });

  test("closes a quest that it strikes out, and lists open ones ahead of those that are closed", async () => {
    const quests = (list: string) => `We rowed on.\n\n## Quests\n${list}\n`;
    const vault = campaign({
      "sessions/Session 3.md": quests("- Return the bell\n- Light the lamp"),
      "sessions/Session 4.md": quests(
        "- ~~Return the bell~~ done\n- ~~Light the lamp~~ lit at dusk\n- ~~Three~~ Two seals",
      ),
      "threads.md": "# Threads\n## Open\n- Find Odo\n## Closed\n- Rats\n",
    });
    await file(vault, "sessions");
    expect(vault.read("threads.md")).toMatch(/Return the bell \| resolved[^]*Light the lamp \| resolved[^]*## Closed/);
    expect((await cliJson(vault, ["prep"])).threads.map(({ name }) => name)).toEqual(["Two seals", "Find Odo"]);
  });

  test("gets from a model what it has no section for, in its record", async () => {
    const note = `# Session 3\n\n${TURNS.slice(0, 7)
      .map((turn) => turn.replace(/^\w+: /, ""))
      .join("\n\n")}\n`;
    const { vault, server } = await setUp(() => READING, { [PATH]: note });
    await file(vault, PATH, ...server.flags("ollama"));
    expect(vault.read(PATH)).toBe(note);
    expect(shown(vault.read(RECORD))).toMatchSnapshot();
    expect(vault.read("threads.md")).toContain("The missing miller");
    expect(await cliOk(vault, ["ledger", "--diff"])).toContain("200 pips");
    expect(await cliOk(vault, ["prep", "--diff"])).toContain("To go north.");
    const before = vault.state();
    await file(vault, PATH, "--redo");
    expect(vault.state()).toEqual(before);
  });

  test("is refused when a debrief wrote it, or when it is outside the campaign", async () => {
    const vault = campaign({ "game.txt": TALK });
    await cliOk(vault, ["debrief", "game.txt", "--apply"]);
    const refusal = async (path: string) => (await cli(vault, ["debrief", path, "--as-recap"])).stderr;
    expect(await refusal("sessions/session-001-recap.md")).toContain("was written by Session Debrief");
    expect(await refusal("game.txt")).toContain("is not a note of this campaign");
  });
});

describe("old recaps", () => {
  const told = (number: number) => `Hester Quill promised them boat number ${number} at the pier.\n`;
  const sessionsOf = (vault) =>
    [...vault.read("npcs/hester-quill.md").matchAll(/^### Session (\S+)/gm)].map(([, n]) => n);

  test("in a folder are filed in the order of play, without what is no recap", async () => {
    const vault = campaign({
      "log/Session 10.md": told(10),
      "log/Session 9.md": told(9),
      "log/Prologue.md": told(0),
      "log/Winter downtime.md": told(11),
      "log/Session 11 prep.md": told(12),
      "log/House rules.md": told(13),
    });
    await file(vault, "log");
    expect(sessionsOf(vault)).toEqual(["000", "002", "009", "010", "010a"]);
    const before = vault.state();
    await file(vault, "log");
    expect(vault.state()).toEqual(before);
    expect((await cliJson(vault.write({ "game.txt": TALK }), ["debrief", "game.txt"])).session).toBe(11);
  });

  test("in one log are a session each, also once it has grown", async () => {
    const log = (...numbers: number[]) => `# Log\n\n${numbers.map((n) => `## Session ${n}\n\n${told(n)}`).join("\n")}`;
    const vault = campaign({ "sessions/Log.md": log(4, 5) });
    await file(vault, "sessions/Log.md");
    await file(vault.write({ "sessions/Log.md": log(4, 5, 7) }), "sessions/Log.md");
    expect(sessionsOf(vault)).toEqual(["002", "004", "005", "007"]);
    expect(shown(vault.read("sessions/records/session-005-record.md")).match(/number \d/g)).toEqual(["number 5"]);
  });
});

test("play between two sessions takes no number of its own", async () => {
  const vault = campaign({ "sessions/Session 4.md": "Ours.", "chat.txt": TALK });
  const numberOf = async (...flags: string[]) => (await cliJson(vault, ["debrief", "chat.txt", ...flags])).session;
  expect([await numberOf("--interlude"), await numberOf("--interlude", "--session", "2")]).toEqual(["4a", "2a"]);
  await cliOk(vault, ["debrief", "chat.txt", "--interlude", "--apply"]);
  expect(
    (await cliJson(vault.write({ "next.txt": "Mara: You wake in a barn.\nJon: I look.\n" }), ["debrief", "next.txt"]))
      .session,
  ).toBe(5);
});

test("recaps that share their form are sessions of their own", async () => {
  const form = "Jon, Ada and Mara were all at the table tonight, and we played at the usual place until eleven.";
  const notes = ["fed", "arrested"].map((deed, at) => [
    `sessions/Session ${at + 3}.md`,
    `${form}\n\nHester Quill ${deed} them.`,
  ]);
  const vault = campaign(Object.fromEntries(notes));
  for (const [path] of notes) await file(vault, path!);
  expect(vault.read("npcs/hester-quill.md")).toMatch(/fed them[^]*arrested them/);
});

test("a listed quest says in words how it stands, and an entry that the GM made is not doubled", async () => {
  const hester = "# Hester Quill\n\n## Session Appearances\n\n- **Session 3** – Was angry.\n";
  const vault = campaign({
    [PATH]:
      "Hester Quill shouted.\n\n## Quests\n- Find the keeper (done)\n- Mend the boat: resolved\n- Row home: complete the last mile\n",
    "npcs/hester-quill.md": hester,
  });
  await file(vault, PATH);
  expect(vault.read("threads.md")).toMatch(
    /Find the keeper \| resolved[^]*Mend the boat \| resolved[^]*Row home \| open/,
  );
  expect(vault.read("npcs/hester-quill.md")).toContain(hester);
  expect(vault.read("npcs/hester-quill.md")).not.toContain("shouted");
});

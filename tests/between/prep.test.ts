import { describe, expect, test } from "vitest";
import { cliJson } from "../support";
import { campaign, npc, recap } from "./campaign";

async function written(command: string, files: Record<string, string>) {
  const vault = campaign(files);
  const data = await cliJson(vault, [command, "--apply"]);
  return { ...data, note: vault.read(data.path).split("<!--")[0] };
}

const sessions = (...bodies: string[]) =>
  Object.fromEntries(bodies.map((body, at) => [`sessions/${at + 1}.md`, recap(at + 1, body)]));

test("the prep sheet lists what is still open, the liveliest thread first", async () => {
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
      { name: "Fresh", idle: 0 },
      { name: "Old", idle: 3 },
    ],
    reminders: ["Draw a map."],
    flags: ["Maud is dead. Compare line 5"],
  });
});

test("the prep sheet goes from where play stopped to what presses, and who is likely to appear", async () => {
  const { note } = await written("prep", {
    ...sessions(
      "Ysolde sang.\n\n## Where We Stopped\n\n- **Promised:** To write to Ysolde.",
      `## The Story\n\nIt rained.\n\n## Where We Stopped\n\n- **Place:** The dock.
- **Deadline:**\n  - Orlavin sails at dawn.\n  - The tide turns at six.\n- **The players plan:** To hide.

## Events\n\n- Maud rowed them over.\n- They spoke of Ysolde.\n- They killed Tam.`,
    ),
    "threads.md":
      "| Thread | Status | Last | Notes |\n|-|-|-|-|\n| Fresh | open | Session 2 | |\n| The ship | open | Session 1 | Orlavin has it. |\n",
    "npcs/maud.md": npc("Maud", "", "\nA pilot. %% A spy. %%\n\n- **Wants:** Her boat back.\n"),
    "npcs/orlavin.md": npc("Orlavin", "status: jailed\n"),
    "npcs/ysolde.md": npc("Ysolde"),
    "npcs/tam.md": npc("Tam", "status: dead\n"),
  });
  expect(note).toMatchSnapshot();
});

describe("an NPC whose note says missing", () => {
  test.each([
    [["The party found Maud in the cellar."], "found (Session 001)"],
    [["Maud is missing.", "Maud poured the tea."], "found (Session 002)"],
    [["Maud poured the tea."], "missing"],
    [["They found Maud's boot.", "They never found Maud.", "Wick said that Maud sailed."], "missing"],
    [["They rescued Maud.", "Maud vanished again."], "missing"],
  ])("after %j is %s", async (bodies, status) => {
    const { note } = await written("overview", {
      ...sessions(...bodies),
      "npcs/m.md": npc("Maud", "status: missing\n"),
    });
    expect(note).toContain(`| ${status} |`);
  });
});

test("the overview places only those who act or are met at a scene", async () => {
  const names = ["Maud", "Tam", "Ysolde", "Orlavin", "Zerrath"];
  const { note } = await written("overview", {
    ...Object.fromEntries(names.map((name) => [`npcs/${name}.md`, npc(name)])),
    "locations/fen.md": npc("Saltfen"),
    ...sessions(`## Events\n\n### Saltfen\n\n- Maud said that Tam sailed, and asked after Ysolde.
- They met Orlavin.\n- Zerrath's letter came.\n\n### On the road\n\n- Tam spoke of Saltfen.`),
  });
  expect(/^\| .*Saltfen.*/m.exec(note)[0].match(new RegExp(names.join("|"), "g"))).toEqual(["Maud", "Orlavin"]);
});

test.each([
  [["Maud drowned.", "Maud opened the door."], true],
  [["Maud opened the door."], true],
  [["- The wolf died.\n- Maud opened the door."], true],
  [["Maud attacked. Wick killed her."], false],
  [["Maud opened the door.", "Maud drowned."], false],
  [["Maud drowned.", "They mourned Maud. Maud had a boat. Maud's ghost wailed."], false],
])("a dead NPC in %j is flagged: %s", async (bodies, isFlagged) => {
  const { flags } = await written("prep", { ...sessions(...bodies), "npcs/maud.md": npc("Maud", "status: dead\n") });
  expect(flags).toEqual(isFlagged ? ["Maud is dead, but acts: “Maud opened the door.”"] : []);
});

test("a written recap says who was found and who died, and a sentence of it is enough", async () => {
  const files = {
    ...sessions("The party found Tam. Tam said that he was cold. They must act before Tam dies. Maud died."),
    "npcs/tam.md": npc("Tam", "status: missing\n"),
    "npcs/maud.md": npc("Maud", "status: alive\n"),
  };
  const likely = (await written("prep", files)).note.split("Likely to Appear")[1];
  expect(likely).toContain("Tam]]**, found (Session 001) — Latest: The party found Tam.\n");
  expect(likely).not.toContain("Maud");
  expect((await written("overview", files)).note).toContain("dead (Session 001)");
});

test.each([
  ["The troll killed Maud.", true],
  ["- Maud is dead", true],
  ["The guards killed Maud, so we went back.", true],
  ["Wick killed Maud, but it was a double.", false],
  ["Bram Otter and Wick killed Maud.", true],
  ["Rumor: Wick killed Maud.", false],
  ["Maud got killed by a troll.", true],
  ["The troll almost killed Maud.", false],
  ["Wick could have killed Maud.", false],
  ["Wick killed Maud's dog.", false],
  ["The guards think Wick killed Maud.", false],
  ["Wick dreamed he killed Maud.", false],
  ["The troll killed Maud, but Bram revived her.", false],
  ["Maud is dead, or so the cult believes.", false],
  ["Tam said that a troll killed Maud.", false],
  ["It rained.\n\n## Possible encounters\n\nThe troll killed Maud.", false],
])("after %j she is dead: %s", async (body, isDead) => {
  const { note } = await written("overview", { ...sessions(body), "npcs/maud.md": npc("Maud", "status: alive\n") });
  expect(note.includes("dead (Session 001)")).toBe(isDead);
});

test("a task that is carried from recap to recap counts as it stands in the latest", async () => {
  const lists = sessions("- [ ] Draw a map\n- [ ] Name the inn", "- [x] Draw a map\n- [ ] Name the inn");
  expect((await written("prep", lists)).reminders).toEqual(["Name the inn"]);
});

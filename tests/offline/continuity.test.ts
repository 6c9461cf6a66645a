import { describe, expect, test } from "vitest";
import { note, read, told } from "./entities";

const FILES = {
  "npcs/bodrick.md": note("Bodrick", "status: dead"),
  "npcs/ysolde.md": note(
    "Ysolde",
    "affiliation: Salt Guild",
    "A dwarf blacksmith.\n\nShe has green eyes.\n\nBorn in Tessaly.\n\n- Sister of [[hester-quill|Hester Quill]].",
  ),
  "npcs/orlun.md": note("Orlun"),
  "locations/tessaly.md": note("Tessaly", "type: village"),
  "locations/old-mill.md": note("Old Mill", "status: destroyed"),
  "factions/ashen-hand.md": note("Ashen Hand"),
  "sessions/session-001-recap.md": "# One\n\n- The party killed [[orlun|Orlun]] at the ford.\n",
};

describe("a flag cites the note's line", () => {
  test.each([
    ["Bodrick waves at you.", "npcs/bodrick.md", "status: dead"],
    ["Ysolde is a tall elf.", "npcs/ysolde.md", "A dwarf blacksmith."],
    ["Ysolde nods. She is an elf.", "npcs/ysolde.md", "A dwarf blacksmith."],
  ])("%s", async (line, path, text) => {
    const { flags } = await read(told(line), FILES);
    expect(flags.map((flag) => flag.against)).toMatchObject([{ path, text }]);
    expect(FILES[path as keyof typeof FILES].split("\n")[flags[0]!.against!.line - 1]).toBe(text);
    expect(line).toContain(flags[0]!.evidence[0]!.quote);
  });
});

test("a voice that is only taken for a dead NPC's raises no flag", async () => {
  const talk = [
    'Mara: A stranger leans on the gate. "Who goes there?"',
    "Jon: Thanks, Bodrick.",
    'Mara: "Move along."',
  ];
  expect((await read(talk.join("\n"), FILES)).flags).toEqual([]);
});

test.each([
  "Bodrick told you this before the end.",
  "You remember Bodrick.",
  "You revive Bodrick. Bodrick waves at you.",
  "A ghost rises. Bodrick waves at you.",
  "You walk into the ruins of the Old Mill.",
  "If you enter the Old Mill, you will regret it.",
  "Ysolde has emerald eyes.",
  "Ysolde looks at Hester's blue eyes.",
  "Ysolde, the smith, nods.",
  "Ysolde is a former baker.",
  "Is Ysolde an elf?",
  "Ysolde is Hester's sister.",
  "Ysolde works for the Salt Guild.",
  "Tessaly is a small town.",
])("no flag for: %s", async (line) => {
  const { flags, entities } = await read(told(line), FILES);
  expect(entities).not.toEqual([]);
  expect(flags).toEqual([]);
});

test("a flag leaves the dead person's status alone", async () => {
  const { fact, flags } = await read(told("Bodrick waves at you."), FILES);
  expect(flags).toHaveLength(1);
  expect(fact("Bodrick", "Status")).toEqual([]);
});

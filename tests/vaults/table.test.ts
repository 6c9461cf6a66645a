// Who is at the table: from a transcript's speakers, or as it is typed.

import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { startSetup } from "../../plugin/src/shell/setup";
import { cli, cliOk, open, tempVault } from "../support";

const CONTEXT = "campaign-context.md";
const GAME = `Noor: You arrive at the mill. What do you do?
Hana Ito (Sefa): Can I try the door?
Noor: Roll for it.
Jon: I'm Wren, and I want to climb the wheel.
Jon: Wren climbs the wheel.
Ada: Do I see anyone upstairs?
Ada's iPhone: I search the yard, then.
Avrae: d20 = 14
`;

const contextOf = (note: string | null | undefined) => parse(note?.split(/^---\r?$/m)[1] ?? "");
const SEFA = { name: "Hana Ito", character: "Sefa" };
const WREN = { name: "Jon", character: "Wren" };

describe("from a transcript", () => {
  async function init(flags: string[], files = {}) {
    const vault = tempVault({ "game.txt": GAME, ...files });
    const result = await cli(vault, ["init", "--transcript", "game.txt", ...flags]);
    return { ...result, context: contextOf(vault.read(CONTEXT)) };
  }

  test("init guesses the table, and shows each guess with a sample line", async () => {
    const { context, stdout, stderr } = await init([]);
    expect(context.gm).toBe("Noor");
    expect(context.players).toHaveLength(3);
    expect(context.players).toEqual(expect.arrayContaining([SEFA, WREN, { name: "Ada", character: null }]));
    expect(stderr).toMatch(/Who is “Noor”\? Assumed: The game master.*\n.*You arrive at the mill/);
    expect(stdout).toContain("Jon plays Wren");
  });

  test("a word that opens many sentences is nobody's character", async () => {
    const banter = "Noor: Honestly, I would honestly run.\nAda: Honestly seems bad. Honestly looks worse, honestly.\n";
    const { context } = await init([], { "game.txt": GAME + banter.repeat(5) });
    expect(context.players).toContainEqual({ name: "Ada", character: null });
  });

  test("answers correct the guesses", async () => {
    const { context } = await init(["--answer", "speaker:Ada=Osk Dunn", "--answer", "speaker:Jon=nobody"]);
    expect(context.players).toHaveLength(2);
    expect(context.players).toEqual(expect.arrayContaining([SEFA, { name: "Ada", character: "Osk Dunn" }]));
  });

  test("a typed game master or roster wins", async () => {
    expect((await init(["--players", "Mo (Pell)"])).context.players).toEqual([{ name: "Mo", character: "Pell" }]);
    const { context } = await init(["--gm", "Jon"]);
    expect(context.gm).toBe("Jon");
    expect(context.players.map(({ name }: { name: string }) => name)).not.toContain("Jon");
  });

  test("a campaign keeps its players and their details, and gains the new ones", async () => {
    const known = [
      { name: "Mo", character: "Pell" },
      { name: "Hana", character: "Sefa Dunn", class: "Bard" },
    ];
    const { context } = await init([], { [CONTEXT]: `---\nplayers: ${JSON.stringify(known)}\n---\n` });
    expect(context.players.slice(0, 2)).toEqual(known);
    expect(context.players).toHaveLength(4);
  });

  test("the review asks about the speakers in place of a roster, unless there are none", async () => {
    const { workspace } = await open(tempVault({}));
    const reviewOf = async (text: string) => {
      const sources = [{ name: "game.txt", path: null, bytes: new TextEncoder().encode(text) }];
      const job = await startSetup(workspace, { root: "", today: "2026-03-01", sources });
      return job.review({ fields: { "speaker:Jon:character": "Wren Halloway" } });
    };
    const heard = await reviewOf(GAME);
    expect(heard.fields.map(({ id }) => id)).not.toContain("players");
    expect(heard.questions.map(({ evidence }) => evidence.length)).toEqual([1, 1, 1, 1, 1]);
    expect(contextOf(heard.plan.changes[0]?.after).players).toContainEqual({ name: "Jon", character: "Wren Halloway" });
    const unlabelled = await reviewOf("We went to the mill and found it empty.");
    expect(unlabelled.fields.map(({ id }) => id)).toContain("players");
  });
});

describe("typed players", () => {
  const NICKNAMED = { name: "Jon", character: "Wrenna", aliases: ["Wren"] };

  test.each([
    ["Jon (Wrenna, Wren), Hana Ito (Sefa)", [NICKNAMED, SEFA]],
    ["Jon=Wren, Hana Ito = Sefa", [WREN, SEFA]],
    ["Jon=Wrenna (Wren); Hana Ito: Sefa", [NICKNAMED, SEFA]],
    ["Jon (Wrenna/Wren) and Hana Ito (Sefa).", [NICKNAMED, SEFA]],
    ["Jon - Wren, Hana Ito plays [[party/Sefa]],", [WREN, SEFA]],
  ])("%s", async (line, players) => {
    const vault = tempVault({});
    await cliOk(vault, ["init", "--players", line]);
    expect(contextOf(vault.read(CONTEXT)).players).toEqual(players);
  });

  test.each([
    ["Jon (Wren, Hana (Sefa)", "“Jon (Wren” has a bracket without its pair"],
    ["Jon=Wren Hana=Sefa", "without a comma between them"],
    ["Jon as Wren and Hana as Sefa", "without a comma between them"],
    ["Hana (she/her) (Sefa)", "has pronouns"],
    ["Jon (Wren, level 3 rogue)", "holds more than the character's names"],
  ])("%s is refused", async (line, cause) => {
    const vault = tempVault({});
    expect((await cli(vault, ["init", "--players", line])).stderr).toContain(cause);
    expect(vault.files()).toEqual({});
  });

  test("a nickname joins those that the context has, and a list in brackets reads the same", async () => {
    const vault = tempVault({ [CONTEXT]: "---\nplayers: [Jon (Wrenna, Wren), Hana Ito=Sefa]\n---\n" });
    await cliOk(vault, ["init", "--players", "Jon (Wrenna, Little Bird), Hana Ito (Sefa)"]);
    expect(contextOf(vault.read(CONTEXT)).players).toEqual([{ ...NICKNAMED, aliases: ["Wren", "Little Bird"] }, SEFA]);
  });
});

test("a character may follow a slash or stand in square brackets", async () => {
  const vault = tempVault({});
  await cliOk(vault, ["init", "--players", "Jon [Wren], Hana/Sefa"]);
  expect(contextOf(vault.read(CONTEXT)).players.map((player) => player.character)).toEqual(["Wren", "Sefa"]);
});

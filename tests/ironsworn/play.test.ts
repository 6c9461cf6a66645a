import { afterEach, describe, expect, test, vi } from "vitest";
import { cli, cliJson, cliOk, tempVault, type TempVault } from "../support";
import { LOG, OPEN_LOG, ROOT, SHEET, STATE, VOWS } from "./game";

afterEach(() => vi.useRealTimers());

function at(time: string) {
  vi.setSystemTime(new Date(time));
}

const play = (vault: TempVault, words: string) => cliOk(vault, ["ironsworn", ...words.split(" ")]);
const json = (vault: TempVault, words: string) => cliJson(vault, ["ironsworn", ...words.split(" ")]);
const inPlay = (files = {}) => tempVault({ ...STATE, [LOG]: OPEN_LOG, ...files });

test("in an empty vault, it says how to name the campaign", async () => {
  await expect(play(tempVault({}), "new")).rejects.toThrow("ironsworn new --campaign NAME");
});

test("two sessions put each entry under its heading, and touch no state file", async () => {
  const vault = tempVault(STATE);
  const steps = [
    "new",
    "roll iron --adds 1 --dice 4,3,9",
    "roll oracle unlikely --dice 88",
    "note The bell rings under the ice.",
    "roll mark bell",
    "roll harm 2 --dice 1,9,9",
    "end",
    "resume",
    "roll edge --dice 1,2,9",
    "roll gain momentum 4",
    "roll wits --dice 1,5,8",
    "roll burn",
    "roll progress bell --dice 3,4",
    "save --note Camped",
  ];
  for (const [index, step] of steps.entries()) {
    at(`2026-03-0${index < 7 ? 1 : 8}T20:${10 + index}:00`);
    await play(vault, step);
  }
  expect(vault.read(LOG)).toMatchSnapshot();
  expect(vault.files()).toEqual({ ...STATE, [LOG]: vault.read(LOG) });
  expect((await cli(vault, ["undo"])).stderr).toContain("nothing to undo");
});

describe("save", () => {
  const planted = `${OPEN_LOG}
- [20:09:02] suffer_harm health=5→3 roll=weak_hit → pressed on
- a line that nothing understands
- [20:12] mark_progress vow=Find the drowned bell rank=dangerous ticks=8 -> 16
`;

  test("reports a meter and a vow that differ, with both values", async () => {
    const vault = inPlay({ [LOG]: planted });
    expect((await json(vault, "save")).mismatches).toEqual([
      { what: "health", sheet: 5, log: 3 },
      { what: "Find the drowned bell", sheet: 8, log: 16 },
    ]);
    expect(await play(vault, "save")).toMatch(/Health is 5 on the sheet but 3 in the log[^]*SESSION\.md/);
    expect(vault.read(LOG)).toContain(planted.slice(OPEN_LOG.length));
  });

  test("is followed by a sheet update that changes only the numbers, and can be undone", async () => {
    const vault = inPlay({ [LOG]: planted });
    const before = vault.state();
    await play(vault, "sheet");
    expect(vault.state()).toEqual(before);
    await play(vault, "sheet --apply");
    expect(vault.read(`${ROOT}/CHARACTER.md`)).toBe(SHEET.replace("5 / 5", "3 / 5"));
    expect(vault.read(`${ROOT}/VOWS.md`)).toBe(VOWS.replace("8/40", "16/40"));
    await cliOk(vault, ["undo"]);
    expect(vault.state()).toEqual(before);
  });
});

describe("a played number", () => {
  const edit = (vault: TempVault, file: string, from: string, to: string) =>
    vault.write({ [`${ROOT}/${file}`]: vault.read(`${ROOT}/${file}`).replace(from, to) });
  const setHealth = (vault: TempVault, from: number, to: number) =>
    edit(vault, "CHARACTER.md", `Health:** ${from}`, `Health:** ${to}`);
  const health = async (vault: TempVault) =>
    Number(/value=(\d)/.exec(await play(vault, "roll health --dice 1,1,2"))[1]);

  test("outlasts an edit of anything else in its file", async () => {
    const vault = inPlay();
    for (const step of ["roll harm 3 --dice 4,1,9", "roll mark bell", "roll mark bell"]) await play(vault, step);
    edit(vault, "VOWS.md", "## Completed", "### Mend the dyke (epic, 0/40 ticks)\n\n## Completed");
    edit(vault, "CHARACTER.md", "- Hound", "- Archer\n- Hound");
    expect(await health(vault)).toBe(2);
    expect(await play(vault, "roll progress bell --dice 1,2")).toContain("ticks=24");
    expect(vault.read(LOG)).not.toContain("edited by hand");
  });

  test.each([4, 3])("gives way to %i set on the sheet, even across the end of a session", async (value) => {
    const vault = inPlay();
    for (const step of ["roll lose health 2", "roll lose health 2"]) await play(vault, step);
    setHealth(vault, 5, value);
    await play(vault, "sheet --apply");
    await play(vault, "end");
    expect((await json(vault, "resume")).text).toContain(`${value} health`);
    expect(vault.read(LOG).match(/sheet .*/g)).toEqual([`sheet health=1→${value} → edited by hand`]);
    await play(vault, "roll lose health 1");
    expect(await health(vault)).toBe(value - 1);
  });

  test("gives way when the sheet is brought up to it and then set back", async () => {
    const vault = inPlay();
    await play(vault, "roll lose health 2");
    await play(vault, "sheet --apply");
    setHealth(vault, 3, 5);
    expect(await health(vault)).toBe(5);
  });

  test("stands in a log that does not say when the sheet last caught up", async () => {
    const vault = inPlay({ [LOG]: `${OPEN_LOG}\n- [20:01:00] adjust health=5→3\n- [20:02:00] adjust health=3→1\n` });
    setHealth(vault, 5, 3);
    expect(await health(vault)).toBe(1);
  });
});

test("an empty vault gets a character, a vow and a first roll", async () => {
  const vault = tempVault();
  await play(vault, "new --campaign void --character Sefa --stats 3,1,2,1,2 --rules starforged");
  await play(vault, "vow Find the bell --rank dangerous");
  await play(vault, "vow Outlast the epic winter --rank extreme");
  expect(await play(vault, "roll iron --dice 1,1,2")).toContain("value=2 adds=0 momentum=2");
  expect(await play(vault, "roll mark bell")).toContain("ticks=0→8");
  expect(await play(vault, "roll oracle unlikely --dice 25")).toContain("→ yes");
  expect((await json(vault, "resume")).text).toBe(
    "Sefa has 5 health, 5 spirit, 5 supply and +2 momentum. The active vows are “Find the bell” (dangerous, 8/40 ticks) and " +
      "“Outlast the epic winter” (extreme, 0/40 ticks). The log has no narrative entry yet.",
  );
  expect([vault.read("campaigns/void/CHARACTER.md"), vault.read("campaigns/void/VOWS.md")]).toMatchSnapshot();
});

test("a campaign that has only a log gains a sheet, and keeps the log", async () => {
  const vault = tempVault({ [LOG]: OPEN_LOG, [`${ROOT}/VOWS.md`]: VOWS });
  await play(vault, "new --character Sefa --stats 3,1,2,1,2");
  expect([vault.read(LOG), vault.read(`${ROOT}/VOWS.md`)]).toEqual([OPEN_LOG, VOWS]);
  expect(await play(vault, "roll edge")).toContain("value=3");
});

describe("the state files", () => {
  const recap = async (files: Record<string, string>) => (await json(inPlay(files), "resume")).text;

  test.each([
    "# Sefa Arnwick\r\n\r\nEdge 3, Heart 1, Iron 2, Shadow 1, Wits 2\r\nHEALTH: 5/5\r\nSpirit = 4\r\nsupply - 3\r\nMax momentum: 9\r\nMomentum: 4\r\n",
    "\u{feff}# Sefa Arnwick\n| Stat | Value |\n|---|---|\n| Edge | 3 |\n| Heart | 1 |\n| Iron | 2 |\n| Shadow | 1 |\n| Wits | 2 |\n\n**Health** 5 (max 5) · **Spirit** 4 · **Supply** 3 · **Momentum** +4\n",
  ])("are read as people write them: %#", async (sheet) => {
    expect(await recap({ [`${ROOT}/CHARACTER.md`]: sheet })).toBe(await recap({}));
  });

  test("that are missing or mangled are named, and never filled in", async () => {
    const vault = tempVault({
      [`${ROOT}/CHARACTER.md`]: SHEET.replace("5 / 5", "lots"),
      [`${ROOT}/VOWS.md`]: VOWS.replace("8/40 ticks", "half done"),
      [LOG]: OPEN_LOG,
    });
    const { text } = await json(vault, "resume");
    expect(text).toContain("BONDS.md and TRUTHS.md are missing; health could not be read from CHARACTER.md");
    expect(text).toContain("the progress of “Find the drowned bell” could not be read from VOWS.md");
    expect(text).toMatch(/^Sefa Arnwick has 4 spirit/);
    expect((await cli(vault, ["ironsworn", "roll", "harm"])).stderr).toContain("gives no health");
  });

  test("may be Iron Vault's notes", async () => {
    const character =
      "---\nname: Sefa\niron-vault-kind: character\nedge: 3\nheart: 1\niron: 2\nshadow: 1\nwits: 2\nhealth: 5\nspirit: 5\nsupply: 5\nmomentum: 2\n---\n";
    const vow =
      "---\nname: Find the bell\niron-vault-kind: progress\nrank: extreme\ntrack-type: Vow\nprogress: 6\n---\n";
    const vault = tempVault({
      [`${ROOT}/Characters/Sefa.md`]: character,
      [`${ROOT}/Progress/Bell.md`]: vow,
      [LOG]: OPEN_LOG,
    });
    await play(vault, "roll mark bell");
    await play(vault, "roll lose momentum 3");
    await play(vault, "sheet --apply");
    expect(vault.read(`${ROOT}/Progress/Bell.md`)).toBe(vow.replace("6", "8"));
    expect(vault.read(`${ROOT}/Characters/Sefa.md`)).toBe(character.replace("momentum: 2", "momentum: -1"));
  });
});

test.each([
  ["new", {}, "exists already"],
  ["resume", { "campaigns/other/CHARACTER.md": "" }, "other, ragged-coast"],
  ["resume --campaign lost", {}, "No campaign is called lost"],
  ["new --campaign ../out", {}, "cannot be a folder's name"],
  [
    "roll iron",
    { [LOG]: OPEN_LOG.replace("\n\n## Roll", "\n- Ended: 2026-03-01T22:00:00\n\n## Roll") },
    "ironsworn resume",
  ],
  ["new --character Ash --stats 1,1,1,1,1", {}, "has a character sheet already"],
  ["new --campaign other --character Ash --stats 3,2", {}, "Give five stats"],
  ["vow Bury the ferryman --rank epic", {}, "already"],
  ["vow Sail", {}, "--rank: troublesome"],
  ["save", { [LOG]: "# Session log\n" }, "no open session"],
  ["roll iron --dice 7,1,1", {}, "1 to 6, 1 to 10, 1 to 10"],
  ["roll mark the", {}, "Choose one of: Find the drowned bell"],
  ["roll oracle maybe", {}, "almost_certain"],
  ["roll burn", {}, "straight after an action roll"],
])("%s refuses, and writes nothing", async (words, files, message) => {
  const vault = inPlay(files);
  const before = vault.state();
  const { code, stderr } = await cli(vault, ["ironsworn", ...words.split(" ")]);
  expect(code).not.toBe(0);
  expect(stderr).toContain(message);
  expect(vault.state()).toEqual(before);
});

test("asks for narrative after five rolls without any", async () => {
  const vault = inPlay();
  const untold = [];
  for (const [minute, step] of [
    "roll iron",
    "note A crow lands.",
    ...Array(5).fill("roll iron"),
    "note It leaves.",
    "roll iron",
  ].entries()) {
    at(`2026-03-01T23:5${minute}:00`);
    untold.push((await json(vault, step)).untoldRolls);
  }
  expect(untold).toEqual([null, null, null, null, null, null, 5, null, null]);
});

test("a log of 10,000 rolls gains one line and keeps the rest", async () => {
  const long = `${OPEN_LOG}\n${"- [20:05:11] action label=iron value=2 adds=1 momentum=4 → weak hit (score 7 vs 3,9)\n".repeat(10_000)}`;
  const vault = inPlay({ [LOG]: long });
  const line = await play(vault, "roll oracle likely --dice 25");
  expect(vault.read(LOG).replace(/- \[[\d:]+\] (?=oracle)/, "")).toBe(long + line);
});

test("an ended session goes to the debrief", async () => {
  const vault = inPlay({ "campaign-context.md": "---\nplayers:\n  - character: Sefa Arnwick\n---\n" });
  await play(vault, "note Sefa reached the village of Saltmere and swore to find the bell.");
  await play(vault, "end");
  await play(vault, "debrief --apply");
  expect(vault.read("sessions/session-001-recap.md")).toMatch(
    /date: 2026-03-01[^]*reconstructed_from_memory: true[^]*swore to find the bell/,
  );
});

test("a comment in a note stays a comment, and out of the recap", async () => {
  const vault = inPlay();
  await play(vault, "note The bell rings. %% Maren cut the rope. %%");
  await play(vault, "end");
  await play(vault, "resume");
  expect(vault.read(LOG).match(/.{3}Maren.*/g)).toEqual(["%% Maren cut the rope. %%"]);
});

test("a vow that was reworded is told of the ticks that it had", async () => {
  const vault = inPlay();
  await play(vault, "roll mark bell");
  vault.write({ [`${ROOT}/VOWS.md`]: VOWS.replace("drowned bell", "sunken bell") });
  const { stderr } = await cli(vault, ["ironsworn", "save"]);
  expect(stderr).toContain("“Find the drowned bell” has 16 ticks in the log");
});

test("set-up does not take the log for the recaps", async () => {
  const vault = inPlay();
  await play(vault, "note Sefa reached the village of Saltmere.");
  await play(vault, "end");
  await cliOk(vault, ["init"]);
  await play(vault, "debrief --apply");
  expect(vault.read("sessions/session-001-recap.md")).toContain("Saltmere");
});

test("a number in the backstory is no stat, and a heading below a vow no vow", async () => {
  const vault = inPlay({
    [`${ROOT}/CHARACTER.md`]: "# Sefa\n\nAt 9, iron 4 winters old.\n\n## Stats\n\nIron: 2\n",
    [`${ROOT}/VOWS.md`]:
      "# Vows\n\n### Find the bell (dangerous, 0/40 ticks)\n\n#### Milestones\n\n#### Ask Odo\n\nRank: epic\nProgress: 0/10\n",
  });
  await play(vault, "roll iron --dice 2,4,5");
  await play(vault, "end");
  await play(vault, "resume");
  expect(vault.read(LOG)).toMatch(/The active vows are “Find the bell” \([^)]*\) and “Ask Odo”[^]*label=iron value=2/);
});

test("a vow keeps the link that was typed", async () => {
  const vault = inPlay();
  await play(vault, "vow Avenge [[Bram]] --rank formidable");
  expect(vault.read(`${ROOT}/VOWS.md`)).toContain("### Avenge [[Bram]] (formidable");
});

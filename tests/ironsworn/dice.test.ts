import fc from "fast-check";
import { expect, test } from "vitest";
import type { IronswornOutcome, Roll } from "#core";
import { newEngine } from "../support";
import { LOG, OPEN_LOG, ROOT, SHEET, STATE } from "./game";

/** Rolls against a fixed campaign, writing nothing. */
async function roller(files: Record<string, string> = {}) {
  const engine = newEngine();
  const all = Object.entries({ ...STATE, [LOG]: OPEN_LOG, ...files });
  const loaded = all.map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text) }));
  await engine.call("updateVault", { listed: [], removed: [], loaded });
  return async (roll: Roll, thrown: number[], random: [number, number, number] = [0, 0, 0]) => {
    const step = { kind: "roll", roll, dice: { thrown, random } } as const;
    const job = await engine.call("startIronsworn", {
      campaign: { root: ROOT },
      now: "2026-03-01T20:30:00",
      step,
    });
    return (await engine.call("jobData", { job, decisions: {} })) as unknown as IronswornOutcome;
  };
}

const faces = (sides: number) => Array.from({ length: sides }, (_, face) => face + 1);
const sheet = (text: string) => ({ [`${ROOT}/CHARACTER.md`]: text });
const playset = (key: string) => ({
  [`${ROOT}/Campaign.md`]: `---\niron-vault-kind: campaign\nironvault:\n  playset:\n    type: registry\n    key: ${key}\n---\n`,
});
const OUTCOMES = ["miss", "weak hit", "strong hit"];

test.each([
  { momentum: 7, adds: 0 },
  { momentum: -3, adds: 4 },
])("every throw of an action roll, at %o", async ({ momentum, adds }) => {
  const roll = await roller(sheet(`Iron 2\nMomentum ${momentum}\n`));
  for (const die of faces(6)) {
    for (const challenge of faces(10).flatMap((one) => faces(10).map((other) => [one, other]))) {
      const score = Math.min(10, (die === -momentum ? 0 : die) + 2 + adds);
      const beaten = challenge.filter((face) => face < score).length;
      const beatenOrCancelled = challenge.filter((face) => face < score || face < momentum).length;
      const { text, byBurning } = await roll({ kind: "action", stat: "iron", value: null, adds }, [die, ...challenge]);
      const match = challenge[0] === challenge[1] ? " (match)" : "";
      expect(text.split(" → ")[1]).toBe(`${OUTCOMES[beaten]} (score ${score} vs ${challenge.join()})${match}`);
      expect(byBurning).toBe(beatenOrCancelled > beaten ? OUTCOMES[beatenOrCancelled] : null);
    }
  }
});

test.each([
  ["almost certain", 11],
  ["likely", 26],
  ["50/50", 51],
  ["unlikely", 76],
  ["small chance", 91],
])("the oracle at %s says yes from %i", async (odds, lowest) => {
  const roll = await roller();
  expect((await roll({ kind: "oracle", odds }, [lowest - 1])).text).toMatch(/→ no/);
  expect((await roll({ kind: "oracle", odds }, [lowest])).text).toMatch(/→ yes/);
  expect((await roll({ kind: "oracle", odds }, [], [99, 0, 0])).text).toMatch(/roll=100 → yes \(match\)$/);

  const starforged = await roller(playset("starforged"));
  expect((await starforged({ kind: "oracle", odds }, [101 - lowest])).text).toMatch(/→ yes/);
  expect((await starforged({ kind: "oracle", odds }, [102 - lowest])).text).toMatch(/→ no/);
});

test.each([
  [playset("classic_delve"), "no"],
  [playset("sundered_isles__assets_all"), "yes"],
  [{ ...playset("starforged"), [LOG]: OPEN_LOG.replace("\n\n", "\n\n- **Rules:** Ironsworn\n\n") }, "no"],
])("the rules are the log's, else the playset's: %#", async (files, answer) => {
  expect((await (await roller(files))({ kind: "oracle", odds: "50/50" }, [1])).text).toContain(`→ ${answer}`);
});

test.each([
  "---\nmomentum: 8\niron: 2\nwounded: true\npermanently_harmed: true\nshaken: false\n---\n",
  "Momentum 8\n\n## Impacts\n\nDoomed, permanently harmed\n",
])("two debilities or impacts lower momentum's maximum and reset: %#", async (text) => {
  const rolled = `${OPEN_LOG}\n- [20:05:11] action label=iron value=2 adds=0 momentum=8 → miss (score 3 vs 5,6)\n`;
  const roll = await roller({ ...sheet(text), [LOG]: rolled });
  expect((await roll({ kind: "adjust", meter: "momentum", by: 2 }, [])).text).toContain("momentum=8→8");
  expect((await roll({ kind: "burn" }, [])).text).toContain("momentum=8→0");
});

test("in Starforged, the cost of a miss on harm is the player's choice", async () => {
  const { text, choice } = await (await roller(playset("starforged")))({ kind: "harm", amount: 1 }, [1, 9, 9]);
  expect(text).toBe("suffer_harm health=5→4 roll=miss value=4 dice=1,9,9 → pending_choice");
  expect(choice).toBe("Choose: lose 1 more health, or 2 momentum.");
});

test.each([
  ["troublesome", 40],
  ["dangerous", 38],
  ["formidable", 34],
  ["extreme", 32],
  ["epic", 31],
])("a mark on a %s track takes 30 ticks to %i", async (rank, ticks) => {
  const roll = await roller({ [`${ROOT}/FIGHTS.md`]: `# Fights\n\n## Bear\n\n- Rank: ${rank}\n- Progress: 30/40\n` });
  expect((await roll({ kind: "mark", track: "bear", times: 1 }, [])).text).toContain(`ticks=30→${ticks}`);
  expect((await roll({ kind: "progress", track: "bear" }, [6, 7])).text).toContain("weak hit (score 7 vs 6,7)");
});

test("harm spills into momentum, a miss costs one more, and momentum stops at -6", async () => {
  const hurt = (momentum: string) => roller(sheet(SHEET.replace("5 / 5", "1 / 5").replace("+4", momentum)));
  expect((await (await hurt("+4"))({ kind: "harm", amount: 2 }, [1, 9, 9])).text).toBe(
    "suffer_harm health=1→0 spill=1 momentum=4→2 roll=miss value=2 dice=1,9,9 → pending_choice",
  );
  expect((await (await hurt("−5"))({ kind: "harm", amount: 4 }, [5, 1, 9])).text).toContain(
    "momentum=-5→-6 setback=2 roll=weak_hit",
  );
});

test("no log or sheet makes a roll fail for any reason but a stated one", async () => {
  const words = [
    "- [",
    "20:05",
    "] ",
    "→",
    " → ",
    "=",
    "health",
    "momentum",
    "ticks",
    "track",
    '"',
    "é",
    "−",
    "3",
    "/40",
    "\n",
    "## Roll log\n",
    "### Session 2\n",
    "|",
    "--",
    " ",
    "epic",
    "(",
    "- Ended: ",
  ];
  const text = fc.array(fc.constantFrom(...words), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
  const property = fc.asyncProperty(text, text, async (log, state) => {
    const roll = await roller({ [LOG]: OPEN_LOG + log, ...sheet(state), [`${ROOT}/VOWS.md`]: state });
    const result = await roll({ kind: "oracle", odds: "likely" }, [50]).then(
      ({ text }) => text,
      ({ problem }) => problem.code,
    );
    expect(result).toMatch(/→ yes$|^no-open-session$/);
  });
  await fc.assert(property, { seed: 9, numRuns: 150 });
});

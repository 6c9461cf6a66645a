import { describe, expect, test } from "vitest";
import { brokenLinks, cli, tempVault } from "../support";
import {
  careful,
  CONTEXT,
  entity,
  FILES,
  firstMilestone,
  isReading,
  LONG_TRANSCRIPT,
  merged,
  numberOf,
  READING,
  said,
  setUp,
  turnsIn,
} from "./session";

const texts = (claims) => claims.map((claim) => claim.text);
const merging = (more) => (request) =>
  isReading(request.prompt) ? READING : merged(request.prompt, more(request.prompt));

test("two passes make the recap and the notes around it", async () => {
  const { vault, server, debrief } = await setUp(
    merging((prompt) => ({
      contradictions: [
        {
          from: [numberOf(prompt, "She waved")],
          text: "Mother Sedge waved from the reeds, but her note says that she drowned.",
          wiki_line: numberOf(prompt, "drowned"),
        },
      ],
    })),
  );
  const { result } = await debrief(["--apply", "--date", "2026-03-01"]);
  expect(server.requests).toHaveLength(2);
  expect(result.warnings).toEqual([]);
  expect(result.flags).toMatchObject([{ file: "npcs/mother-sedge.md", line: 8, evidence: [{ lines: [7, 7] }] }]);
  expect(result.entities.map(({ name, known, selected }) => [name, known, selected])).toEqual([
    ["Odo Quill", false, true],
    ["Mother Sedge", true, true],
    ["Millrace", false, true],
    ["Farthing", false, false],
    ["Tallow Guild", false, true],
  ]);
  expect(result.events.map((event) => event.evidence[0].lines[0])).toEqual([2, 4, 5]);
  expect(result).toMatchObject({
    title: "The Toll at Dusk",
    model: "test-model",
    summary: [{ text: "The party reached Millrace at dusk." }],
    moments: [{ character: "Burdock" }],
    threads: [{ name: "The missing miller", change: "new" }],
    items: [{ text: "200 pips", fate: "lost" }],
    reminders: [{ text: "Draw the cellar map." }],
  });
  const recap = vault.read("sessions/session-001-recap.md");
  expect(recap).toContain("model: test-model");
  expect(recap).toContain("“The crossing costs two hundred pips.” — Dana");
  expect(vault.read("npcs/odo-quill.md")).toContain("toll keeper");
  expect(brokenLinks(vault.files())).toEqual([]);
});

test("the model is told the table, the known names and what the offline extractor found", async () => {
  const { server, debrief } = await setUp(careful, {
    "campaign-context.md": CONTEXT.replace("gm:", "lang: French\ngm:"),
    "threads.md": "- The owl's grudge: it hunts the crew\n",
  });
  await debrief();
  const { prompt } = server.requests[0];
  for (const fact of ["Tansy Reed (scout, played by Ben)", "Dana is the game master", "Torches last two turns"]) {
    expect(prompt).toContain(fact);
  }
  expect(prompt).toContain("Language to write in: French");
  expect(prompt).toContain("The owl's grudge: it hunts the crew");
  expect(prompt).toMatch(/<known_names>\nMother Sedge \(npc\)/);
  expect(prompt).toMatch(/<possible_names>[^<]*Odo Quill/);
});

test("the merge sees the last two recaps and the timeline, and nothing of later sessions", async () => {
  const recap = (number) => `---\nsession: ${number}\n---\n\nRECAP-${number} happened.\n`;
  const { server, debrief } = await setUp(careful, {
    ...Object.fromEntries([1, 2, 3, 5].map((number) => [`sessions/session-00${number}-recap.md`, recap(number)])),
    "timeline.md": "## Session 003\n\n- BEFORE\n\n## Session 005\n\n- AFTER\n",
  });
  await debrief(["--session", "4"]);
  expect(server.requests[1].prompt.match(/RECAP-\d|BEFORE|AFTER/g)).toEqual(["BEFORE", "RECAP-2", "RECAP-3"]);
});

test("length and voice change only the merge, so the reading is not paid for again", async () => {
  const { server, debrief } = await setUp();
  await debrief();
  const { result } = await debrief(["--voice", "journal", "--length", "short", "--max-events", "4"]);
  expect(server.requests.map(({ prompt }) => isReading(prompt))).toEqual([true, false, false]);
  expect(server.requests[2].prompt).toContain('with "we"');
  expect(result.events).toHaveLength(2);
});

test("a contradiction that the offline check finds and the model misses is still flagged", async () => {
  const { debrief } = await setUp();
  expect((await debrief()).result.flags).toMatchObject([{ file: "npcs/mother-sedge.md", line: 3 }]);
});

describe("the merge", () => {
  test("joins two entities, and changes a kind and a standing", async () => {
    const reading = { ...READING, entities: [...READING.entities, entity("Toll Keeper", "npc", 3)] };
    const { debrief } = await setUp(({ prompt }) => {
      const [odo, keeper, farthing] = ["Odo Quill (", "Toll Keeper (", "Farthing ("].map((name) =>
        numberOf(prompt, name),
      );
      const entities = [
        { number: keeper, same_as: odo, name: "Odo Quill", kind: "npc", standing: "note" },
        { number: odo, same_as: keeper, name: "Odo Quill", kind: "npc", standing: "note" },
        { number: farthing, same_as: null, name: "Farthing Keep", kind: "faction", standing: "note" },
      ];
      return isReading(prompt) ? reading : merged(prompt, { entities });
    });
    const { entities } = (await debrief()).result;
    expect(entities.filter(({ kind }) => kind === "npc").map(({ name }) => name)).toEqual([
      "Odo Quill",
      "Mother Sedge",
    ]);
    expect(entities).toContainEqual(expect.objectContaining({ name: "Farthing", kind: "faction", selected: true }));
  });

  test("keeps what a known note says already out of it", async () => {
    const { vault, debrief } = await setUp(merging((prompt) => ({ redundant: [numberOf(prompt, "She waved")] })));
    await debrief(["--apply"]);
    expect(vault.read("npcs/mother-sedge.md")).not.toContain("She waved");
  });

  test("that gives nothing usable leaves the first pass's events standing", async () => {
    const { debrief } = await setUp(merging(() => ({ events: [{ from: [999], text: "A dragon came." }] })));
    expect(texts((await debrief()).result.events)).toEqual(texts(READING.events));
  });

  test("cannot bring in a name of its own", async () => {
    const { debrief } = await setUp(
      merging((prompt) => ({
        title: "The Wrath of Zorblax",
        summary: [{ from: [1], text: "Zorblax led them to Millrace." }],
        events: [{ from: [numberOf(prompt, "reached")], text: "They met Zorblax.", scene: "With Zorblax" }],
      })),
    );
    const { stdout, result } = await debrief();
    expect(stdout).not.toContain("Zorblax");
    expect(texts(result.events)).toContain("The party reached Millrace at dusk.");
  });
});

describe("a spelling that the model ties to a known name", () => {
  const heardAs = async (spelling) => {
    const reading = { entities: [entity("Mother Sedge", "npc", 1, { misheard: [spelling] })] };
    const game = `Dana: You find ${spelling} asleep in the reeds.\nBen: I wake her.\n`;
    const { debrief } = await setUp(({ prompt }) => (isReading(prompt) ? reading : merged(prompt)), {
      "game.txt": game,
    });
    return debrief();
  };

  test("is that entity when it sounds alike", async () => {
    expect((await heardAs("Mother Sej")).result.entities).toMatchObject([{ name: "Mother Sedge", known: true }]);
  });

  test("is put to the user when it does not", async () => {
    const { result, stderr } = await heardAs("Granny Bulrush");
    expect(result.entities).toMatchObject([{ name: "Granny Bulrush", known: false }]);
    expect(stderr).toContain("a mishearing of Mother Sedge?");
  });
});

test("a common noun is a name only when the transcript writes it as one", async () => {
  const reading = { entities: [entity("The Merchant", "npc", 1), entity("The Guard", "npc", 2)] };
  const game = "Dana: Everyone here fears the Merchant.\nBen: I ask the guard why.\n";
  const { debrief } = await setUp(({ prompt }) => (isReading(prompt) ? reading : merged(prompt)), { "game.txt": game });
  expect((await debrief()).result.entities.map(({ selected }) => selected)).toEqual([true, false]);
});

test("an event from the retelling of an earlier session is unticked", async () => {
  const old = said(1, "Last time you escaped the owl", "The party escaped the owl.");
  const { debrief } = await setUp(({ prompt }) => (isReading(prompt) ? { ...READING, events: [old] } : merged(prompt)));
  expect((await debrief()).result.events).toEqual([]);
});

describe("with the smallest context", () => {
  test("every turn is read once, each part leads in from the last, and every request fits", async () => {
    const { server, debrief } = await setUp(firstMilestone, { "game.txt": LONG_TRANSCRIPT });
    const { result } = await debrief(["--context-size", "4096"]);
    const readings = server.requests.map(({ prompt }) => prompt).filter(isReading);
    expect(readings.length).toBeGreaterThan(2);
    expect(readings.flatMap((prompt) => turnsIn(prompt))).toEqual(Array.from({ length: 120 }, (_, index) => index + 1));
    for (const prompt of readings.slice(1)) expect(turnsIn(prompt, "lead_in").at(-1)).toBe(turnsIn(prompt)[0] - 1);
    for (const { prompt, body } of server.requests)
      expect(prompt.length / 3.5 + body.options.num_predict).toBeLessThan(4096);
    expect(result.events).toHaveLength(readings.length);
  });

  test("a part starts at a scene break", async () => {
    const run = async (game) => {
      const { server, debrief } = await setUp(firstMilestone, { "game.txt": game });
      await debrief(["--context-size", "4096"]);
      return turnsIn(server.requests[1].prompt)[0];
    };
    const earlier = (await run(LONG_TRANSCRIPT)) - 2;
    expect(await run(LONG_TRANSCRIPT.replace(`You pass milestone ${earlier} `, "Next day, a stone "))).toBe(earlier);
  });

  test("many notes are merged in parts, and then summed up", async () => {
    const note = (turn) =>
      said(
        turn,
        `You pass milestone ${turn} on the long road`,
        `In the rain, on the road, they passed milestone ${turn}.`,
      );
    const { server, debrief } = await setUp(
      ({ prompt }) => (isReading(prompt) ? { events: turnsIn(prompt).map(note) } : merged(prompt, { title: "A part" })),
      { "game.txt": LONG_TRANSCRIPT },
    );
    const { result } = await debrief(["--context-size", "4096"]);
    expect(server.requests.filter(({ prompt }) => prompt.includes('"redundant"')).length).toBeGreaterThan(1);
    expect(result.title).toBe("The Toll at Dusk");
    const lines = result.events.map((event) => event.evidence[0].lines[0]);
    expect([lines.length, lines[0] < 10, lines.at(-1) > 110]).toEqual([30, true, true]);
  });
});

test("a session that is done already costs no request", async () => {
  const { server, debrief } = await setUp();
  await debrief(["--apply"]);
  const { result } = await debrief(["--fresh"]);
  expect([server.requests.length, result.changes]).toEqual([2, []]);
});

test("a model's flag without a provider is an error, not an offline run", async () => {
  const { code, stderr } = await cli(tempVault(FILES), ["debrief", "game.txt", "--model", "any"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--model is for a model")]);
});

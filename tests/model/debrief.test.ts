import { describe, expect, test } from "vitest";
import { brokenLinks, cli, tempVault } from "../support";
import {
  ARRIVAL,
  careful,
  CONTEXT,
  entity,
  EVENTS,
  FILES,
  firstMilestone,
  isReading,
  LONG_TRANSCRIPT,
  READING,
  said,
  scene,
  setUp,
  told,
  TRANSCRIPT,
  turnsIn,
} from "./session";

const RECAP = "sessions/session-001-recap.md";
const texts = (claims) => claims.map((claim) => claim.text);
const replying = (more) => () => ({ ...READING, ...more });

test("one request makes the recap and the notes around it", async () => {
  const contradiction = said(7, "Mother Sedge waves from the reeds", "Mother Sedge waved, but she drowned.", {
    kind: "contradiction",
    wiki_line: "She drowned in the spring flood.",
  });
  const { vault, server, debrief } = await setUp(replying({ gm_notes: [...READING.gm_notes, contradiction] }));
  const { result } = await debrief(["--apply", "--date", "2026-03-01"]);
  expect([server.requests.length, result.warnings]).toEqual([1, []]);
  expect(result.flags).toMatchObject([{ file: "npcs/mother-sedge.md", line: 8, evidence: [{ lines: [7, 7] }] }]);
  expect(result.entities.map(({ name, known, selected }) => [name, known, selected])).toEqual([
    ["Odo Quill", false, true],
    ["Mother Sedge", true, true],
    ["Millrace", false, true],
    ["Farthing", false, false],
    ["Tallow Guild", false, true],
  ]);
  expect(result.events.map((event) => event.evidence[0].lines[0])).toEqual([2, 4, 7]);
  expect(result).toMatchObject({
    title: "The Toll at Dusk",
    model: "test-model",
    summary: [{ text: "The party reached Millrace at dusk." }],
    stopped: [{ kind: "plan" }],
    best_moments: [{ text: "I am Odo Quill." }],
    moments: [{ character: "Burdock" }],
    threads: [{ name: "The missing miller", change: "new" }],
    items: [{ text: "200 pips", fate: "spent", detail: "the toll" }],
    reminders: [{ text: "Draw the cellar map." }],
  });
  const notes = result.changes.map(({ path }) => `==> ${path}\n${vault.read(path).split("%% session-debrief")[0]}`);
  expect(notes.join("\n")).toMatchSnapshot();
  expect(brokenLinks(vault.files())).toEqual([]);
});

describe("the prompt", () => {
  const promptFor = async (files = {}, flags: string[] = []) => {
    const { server, debrief } = await setUp(careful, files);
    await debrief(flags);
    return server.requests[0].prompt;
  };

  test("has the table, the known names, the open threads and the notes of whoever comes up", async () => {
    const prompt = await promptFor({
      "campaign-context.md": CONTEXT.replace("gm:", "lang: French\ngm:"),
      "threads.md": "- The owl's grudge: it hunts the crew\n",
      "npcs/nettle.md": "She sells ABSENT thimbles.\n",
    });
    const facts = ["Tansy Reed (scout, played by Ben)", "Torches last two turns", "Language to write in: French"];
    for (const fact of [...facts, "The owl's grudge: it hunts the crew", "She drowned in the spring flood."]) {
      expect(prompt).toContain(fact);
    }
    expect(prompt).toMatch(/<known_names>\nMother Sedge\nNettle/);
    expect(prompt).not.toContain("ABSENT");
  });

  test("has the last two recaps and the timeline, and nothing of later sessions", async () => {
    const recap = (number) => `---\nsession: ${number}\n---\n\nRECAP-${number} happened.\n`;
    const files = {
      ...Object.fromEntries([1, 2, 3, 5].map((number) => [`sessions/session-00${number}-recap.md`, recap(number)])),
      "timeline.md": "## Session 003\n\n- BEFORE\n\n## Session 005\n\n- AFTER\n",
    };
    const prompt = await promptFor(files, ["--session", "4"]);
    expect(prompt.match(/RECAP-\d|BEFORE|AFTER/g)).toEqual(["BEFORE", "RECAP-2", "RECAP-3"]);
  });

  test("names characters, and drops backchannel but not an answer", async () => {
    const more = "Ben: Mm-hmm, okay.\nDana: The bell rings twice.\nOla: Is it midnight yet?\nDana: Yeah.\n";
    const prompt = await promptFor({ "game.txt": TRANSCRIPT + more });
    expect(prompt).toContain("before next week. The bell rings twice.\n[12] Burdock: Is it midnight yet?\nGM: Yeah.\n");
  });

  test("has only the part that was play", async () => {
    expect(turnsIn(await promptFor({}, ["--from", "2", "--to", "7"]))).toEqual([2, 3, 4, 5, 6, 7]);
  });

  test("follows the length and the voice", async () => {
    expect(await promptFor({}, ["--voice", "journal", "--length", "short"])).toMatch(/half as many events.*with "we"/);
  });
});

test("a contradiction that the model misses is still flagged", async () => {
  const { debrief } = await setUp();
  expect((await debrief()).result.flags).toMatchObject([{ file: "npcs/mother-sedge.md", line: 3 }]);
});

test("the limit on events never cuts one that will last", async () => {
  const { debrief } = await setUp();
  const { events, passages } = (await debrief(["--max-events", "1"])).result;
  expect([texts(events), texts(passages)]).toEqual([[EVENTS[0].text, EVENTS[2].text], [EVENTS[1].text]]);
});

test("an event from the retelling of an earlier session is unticked", async () => {
  const old = said(1, "Last time you escaped the owl", "The party escaped the owl.");
  const { debrief } = await setUp(replying(scene(old, ARRIVAL)));
  expect(texts((await debrief()).result.events)).toEqual([ARRIVAL.text]);
});

test("a line that names a player is unticked", async () => {
  const { debrief } = await setUp(replying(scene(said(4, "I hand over the two hundred pips", "Ben paid."), ARRIVAL)));
  expect(texts((await debrief()).result.events)).toEqual([ARRIVAL.text]);
});

describe("the story", () => {
  test.each([
    ["a name from nowhere", { text: "Zorblax led them there.", from: [2] }],
    ["a name that only the wiki knows", { text: "Nettle watched them arrive.", from: [2] }],
    ["no fact behind it", { text: "It rained.", from: [99] }],
    ["a number that was not said", { text: "They paid 900 pips.", from: [4] }],
  ])("loses a sentence with %s", async (_, sentence) => {
    const story = [[sentence, { text: "Dusk fell.", from: [2] }]];
    const { debrief } = await setUp(replying({ story, title: "The Wrath of Zorblax" }), { "npcs/nettle.md": "" });
    const { result } = await debrief();
    expect(result.story.map(texts)).toEqual([["Dusk fell."]]);
    expect(result.title).not.toContain("Zorblax");
  });
});

test.each([
  ["may cut a stumble", "The Tallow Guild took the miller… they will not give him back!", null],
  [
    "may not change a word",
    "The Tallow Guild stole the miller, and they will not give him back",
    /Guild took the miller/,
  ],
])("a best moment %s", async (_, quote, instead) => {
  const { debrief } = await setUp(replying({ best_moments: [{ line: 5, quote, speaker: "Odo", when: "" }] }));
  expect((await debrief()).result.best_moments[0].text).toMatch(instead ?? quote);
});

describe("an entry", () => {
  const entries = async (entities, game = TRANSCRIPT) => {
    const { vault, debrief } = await setUp(() => ({ entities, ...scene(ARRIVAL) }), { "game.txt": game });
    const run = await debrief(["--apply"]);
    return { vault, ...run, fresh: run.result.entities.filter(({ known }) => !known) };
  };
  const waves = said(7, "Mother Sedge waves from the reeds", "She lives in the reeds.");

  test("of someone who was only talked of leaves last_seen and status alone", async () => {
    const { vault } = await entries([entity("Mother Sedge", "npc", { ...waves, standing: "absent" })]);
    expect(vault.read("npcs/mother-sedge.md")).toMatch(/^---\nname: Mother Sedge\nstatus: dead\n---[^]*lives in the/);
  });

  test("that would hold nothing but a name is unticked", async () => {
    const north = said(7, "points you north toward Farthing", "A place to the north.");
    for (const farthing of [entity("Farthing", "location"), entity("Farthing", "location", north)]) {
      expect((await entries([farthing])).fresh).toMatchObject([{ name: "Farthing", selected: false }]);
    }
  });

  test("is offered unticked for someone known whom the model passed over", async () => {
    expect((await entries([])).result.entities).toMatchObject([{ name: "Mother Sedge", selected: false }]);
  });

  test("is offered for someone without a name", async () => {
    const keeper = { ...said(3, "A one-eyed toll keeper leans out", "He keeps the toll."), standing: "unnamed" };
    const { fresh } = await entries([entity("The man at the window", "npc", keeper)]);
    expect(fresh).toMatchObject([{ selected: false, doubt: expect.stringContaining("no name yet") }]);
  });

  test("is ticked for someone without a name of whom play showed much", async () => {
    const seen = (text, more = {}) => said(3, "A one-eyed toll keeper leans out", text, more);
    const fields = ["manner", "wants", "knows", "attitude", "appearance"];
    const facts = fields.map((field) => seen(`Something of his ${field}.`, { field }));
    const keeper = entity("The man at the window", "npc", {
      ...seen("He keeps the toll."),
      standing: "unnamed",
      facts,
    });
    expect((await entries([keeper])).fresh).toMatchObject([{ selected: true }]);
  });

  test("gives an ancestry only if it was said", async () => {
    const odo = (ancestry) => [{ ...READING.entities[0], ancestry }];
    const game = `${TRANSCRIPT}Dana: Odo is a vole, like his father.\n`;
    expect((await entries(odo("vole"), game)).vault.read("npcs/odo-quill.md")).toContain("ancestry: vole");
    expect((await entries(odo("shrew"), game)).vault.read("npcs/odo-quill.md")).not.toContain("shrew");
  });

  test("has a sentence in its body, and only a name as a property", async () => {
    const odo = (text) => [
      { ...READING.entities[0], facts: [said(3, "I am Odo Quill", text, { field: "affiliation" })] },
    ];
    const note = async (text) => (await entries(odo(text))).vault.read("npcs/odo-quill.md");
    expect(await note("Tallow Guild")).toContain("affiliation: Tallow Guild\n");
    expect(await note("He keeps the toll for Millrace.")).toMatch(/affiliation:\n[^]*He keeps the toll for/);
  });

  test("has what they did, whomever else that is about", async () => {
    const events = [
      said(5, "The Tallow Guild took the miller", "Odo said that the miller was taken.", { about: [] }),
      said(4, "I hand over the two hundred pips", "Tansy paid Odo.", { about: [] }),
    ];
    const { vault, debrief } = await setUp(replying({ entities: [READING.entities[0]], ...scene(...events) }));
    await debrief(["--apply"]);
    expect(vault.read("npcs/odo-quill.md")).toContain("Odo said that the miller was taken.");
    expect(vault.read("npcs/odo-quill.md")).not.toContain("Tansy paid");
  });

  test("for a common noun is ticked only when the transcript writes it as a name", async () => {
    const game = `${TRANSCRIPT}Dana: Everyone here fears the Merchant.\nBen: I ask the guard why.\n`;
    const told = (fact) => ({ ...fact, facts: [{ ...fact, field: "background" }] });
    const merchant = entity("The Merchant", "npc", told(said(10, "Everyone here fears the Merchant", "He is feared.")));
    const guard = entity("The Guard", "npc", told(said(11, "I ask the guard why", "He was asked.")));
    expect((await entries([merchant, guard], game)).fresh.map(({ selected }) => selected)).toEqual([true, false]);
  });

  test.each([
    ["Mother Sej", { name: "Mother Sedge", known: true }, ""],
    ["Granny Bulrush", { name: "Granny Bulrush", known: false }, "a mishearing of Mother Sedge?"],
  ])(
    "that the model ties to a known name is asked about unless it sounds alike: %s",
    async (heard, expected, asked) => {
      const game = `${TRANSCRIPT.replace("Mother Sedge", heard)}`;
      const sedge = entity("Mother Sedge", "npc", {
        ...said(7, "waves from the reeds", "She waves."),
        misheard: [heard],
      });
      const { result, stderr } = await entries([sedge], game);
      expect(result.entities).toMatchObject([expected]);
      expect(stderr.includes("a mishearing of Mother Sedge?")).toBe(asked !== "");
    },
  );
});

describe("a spelling that the model proposes", () => {
  const game = `${TRANSCRIPT}Dana: Odo hands you the Amber Thimbel for luck.\n`;
  const gift = said(10, "hands you the Amber Thimbel for luck", "Odo gave them the Amber Thimble.");
  const proposing = (right, heard) =>
    setUp(replying({ spellings: [{ right, heard: [heard] }], ...scene(gift) }), { "game.txt": game });

  test("is a question, and its answer is kept", async () => {
    const { vault, debrief } = await proposing("Amber Thimble", "Amber Thimbel");
    const { result, stderr } = await debrief(["--apply"]);
    expect(stderr).toContain("Is “Amber Thimbel” a mishearing of Amber Thimble?");
    expect(texts(result.events)).toEqual([gift.text]);
    expect(vault.read("glossary.md")).toContain("- Amber Thimbel → Amber Thimble");
  });

  test("goes back to what was heard when the answer is no", async () => {
    const { debrief } = await proposing("Amber Thimble", "Amber Thimbel");
    const { result } = await debrief(["--answer", "spelling:Amber Thimbel=no"]);
    expect(texts(result.events)).toEqual(["Odo gave them the Amber Thimbel."]);
  });

  test.each([
    ["is nothing like what was heard", "Crown of Zorblax", "Amber Thimbel"],
    ["would turn one person into another", "Odile", "Odo"],
  ])("is dropped when it %s", async (_, right, heard) => {
    const { vault, debrief } = await proposing(right, heard);
    const { stderr } = await debrief(["--apply"]);
    expect(stderr + vault.read(RECAP)).not.toContain(right);
  });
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
    const earlier = (await run(LONG_TRANSCRIPT)) - 1;
    expect(await run(LONG_TRANSCRIPT.replace(`You pass milestone ${earlier} `, "Next day, a stone "))).toBe(earlier);
  });

  test("one more request tells the story, and only the last part says where play stopped", async () => {
    const note = (turn) => said(turn, `You pass milestone ${turn} on the long road`, `They passed milestone ${turn}.`);
    const part = (turns) => ({
      ...scene(...turns.map(note)),
      stopped: [{ ...note(turns.at(-1)), text: `At milestone ${turns.at(-1)}.`, kind: "place" }],
    });
    const { server, debrief } = await setUp(
      ({ prompt }) => (isReading(prompt) ? part(turnsIn(prompt)) : told(prompt)),
      {
        "game.txt": LONG_TRANSCRIPT,
      },
    );
    const { result } = await debrief(["--context-size", "4096"]);
    expect(server.requests.filter(({ prompt }) => !isReading(prompt))).toHaveLength(1);
    expect([result.title, result.story.length, texts(result.stopped)]).toEqual([
      "The Toll at Dusk",
      1,
      ["At milestone 120."],
    ]);
    const lines = result.events.map((event) => event.evidence[0].lines[0]);
    expect([lines.length, lines[0] < 10, lines.at(-1) > 110]).toEqual([30, true, true]);
  });
});

test("a reply that nothing bears out is a failure, and writes nothing", async () => {
  const { vault, debrief } = await setUp(() => scene(said(2, "a dragon burns the whole mill down", "A dragon came.")));
  const { code, stderr } = await debrief(["--apply"]);
  expect([code, vault.has(RECAP)]).toEqual([1, false]);
  expect(stderr).toContain("nothing that the transcript bears out");
});

test("a session that is done already costs no request", async () => {
  const { server, debrief } = await setUp();
  await debrief(["--apply"]);
  const { result } = await debrief(["--fresh"]);
  expect([server.requests.length, result.changes]).toEqual([1, []]);
});

test("a model's flag without a provider is an error, not an offline run", async () => {
  const { code, stderr } = await cli(tempVault(FILES), ["debrief", "game.txt", "--model", "any"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--model is for a model")]);
});

test("a new note gets the first fact that names it, and is unticked with no such fact", async () => {
  const place = (name, turn, quote) => entity(name, "location", said(turn, quote, "A place on the river."));
  const entities = [place("Millrace", 2, "You reach Millrace at dusk"), place("Farthing", 7, "north toward Farthing")];
  const { vault, debrief } = await setUp(replying({ entities, ...scene({ ...ARRIVAL, about: [] }) }));
  const { result } = await debrief(["--apply"]);
  expect(result.entities.filter((it) => it.selected && !it.known).map((it) => it.name)).toEqual(["Millrace"]);
  expect(vault.read("locations/millrace.md")).toContain("The party reached Millrace at dusk.");
});

test("a line typed into an outline stays among the events when a model redoes it", async () => {
  const { vault, debrief } = await setUp();
  await cli(vault, ["debrief", "game.txt", "--apply"]);
  vault.write({ [RECAP]: vault.read(RECAP).replace(/^- $/m, "- My own line.") });
  await debrief(["--redo", "--apply"]);
  expect(vault.read(RECAP)).toMatch(/## Events[^]*My own line\.[^]*## Best Moments/);
});

test("an edited line is asked about when its words go off the record", async () => {
  const { vault, debrief } = await setUp();
  await debrief(["--apply"]);
  vault.write({ [RECAP]: vault.read(RECAP).replace("waved from the reeds, alive", "beckoned\n  from the reeds") });
  const redo = ["--redo", "--off-record", "7"];
  const [id] = /off-record-line:\w+/.exec((await debrief(redo)).stderr)!;
  expect((await debrief([...redo, "--apply"])).code).toBe(3);
  await debrief([...redo, "--answer", `${id}=remove`, "--apply"]);
  expect(JSON.stringify(vault.files())).not.toContain("beckoned");
});

test("an untick outlives a correction of its quote, and is reported lost when the words around it change too", async () => {
  const requoting = ({ prompt }) =>
    prompt.includes("I hands") ? JSON.parse(JSON.stringify(READING).replaceAll("I hand ", "I hands ")) : READING;
  const { vault, server, debrief } = await setUp(requoting);
  const listed = await cli(vault, ["debrief", "game.txt", "--items", ...server.flags("ollama")]);
  const { result: before } = await debrief(["--untick", listed.stdout.match(/event:[^>]+/g)[1], "--apply"]);
  const corrected = TRANSCRIPT.replace("I hand over", "I hands over");
  vault.write({ "game.txt": corrected });
  const { result } = await debrief(["--redo"]);
  expect([result.events.length, result.warnings]).toEqual([before.events.length, []]);
  vault.write({ "game.txt": corrected.replace("two hundred pips.", "two hundred pips, friend.") });
  expect((await debrief(["--redo"])).result.warnings.join()).toContain("1 line that you had unticked");
});

test("a link does not carry a private note's name to the model", async () => {
  const { server, debrief } = await setUp(careful, {
    "npcs/mother-sedge.md": '---\nserves: "[[zz-lich]]"\n---\n\nShe serves [[zz-lich]], and [[zz-lich|a master]].\n',
    "lore/zz-lich.md": "---\nprivate: true\n---\n",
  });
  await debrief();
  expect(server.requests[0]!.prompt).toContain("a master");
  expect(server.requests[0]!.prompt).not.toContain("zz-lich");
});

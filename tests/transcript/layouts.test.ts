import { describe, expect, test } from "vitest";
import { cli, tempVault } from "../support";
import { clock, PLAIN, read, SCENE, speeches, texts, wrap, type SceneTurn } from "./scene";

type Render = (turn: SceneTurn) => string;

/** Fills in NAME, TEXT, WRAPPED, a count (#N), times (HMS, END, MS, SEC, SECEND, MILLIS) and QUOTED text. */
function layout(pattern: string): Render {
  return ({ speaker, text, seconds, index }) => {
    const values: Record<string, string | number> = {
      NAME: speaker,
      TEXT: text,
      WRAPPED: wrap(text, 50).join("\n"),
      QUOTED: `"${text.replaceAll('"', '""')}"`,
      "#N": index + 1,
      HMS: clock(seconds),
      END: clock(seconds + 9),
      MS: clock(seconds).slice(4),
      SECEND: `${seconds + 9}.25`,
      SEC: `${seconds}.50`,
      MILLIS: seconds * 1000,
    };
    return pattern.replace(/NAME|TEXT|WRAPPED|QUOTED|#N|HMS|END|MILLIS|MS|SECEND|SEC/g, (key) => String(values[key]));
  };
}

const render = (pattern: string) => SCENE.map(layout(pattern)).join("\n");

async function expectScene(content: string, time?: string | null) {
  const { turns } = await read(content);
  expect(speeches(turns)).toEqual(speeches(SCENE));
  if (time !== undefined) expect(turns.find((turn) => turn.speaker === "Ben")?.time).toBe(time);
}

describe("home-made line layouts", () => {
  test.each([
    ...["NAME - TEXT", "NAME — TEXT", "NAME -- TEXT", "NAME | TEXT", "NAME> TEXT", "NAME >> TEXT", "NAME -> TEXT"],
    ...[
      "NAME\tTEXT",
      "NAME    TEXT",
      "NAME = TEXT",
      "NAME;TEXT",
      "NAME,TEXT",
      "NAME :: TEXT",
      "NAME : TEXT",
      "NAME：TEXT",
    ],
    ...["<NAME> TEXT", "[NAME] TEXT", "(NAME) TEXT", "{NAME} TEXT", "【NAME】TEXT", "**NAME** TEXT", "@NAME: TEXT"],
    ...["*NAME:* TEXT", "__NAME__: TEXT", "[[NAME]]: TEXT", "<b>NAME:</b> TEXT", "- NAME: TEXT", "- **NAME**: TEXT"],
    ...["> NAME: TEXT", ">> NAME: TEXT", "#N. NAME: TEXT", "[#N] NAME: TEXT", "NAME says: TEXT", "NAME: “TEXT”"],
    ...["NAME: WRAPPED", "NAME: WRAPPED\n", "NAME:\nTEXT", "NAME\nTEXT", "NAME\nWRAPPED\n", "### NAME\n\nTEXT\n"],
    ...[
      "**NAME**\n> TEXT\n",
      "=== NAME ===\nTEXT",
      "--- NAME ---\nTEXT",
      "          NAME\n    WRAPPED\n",
      '"NAME": TEXT',
    ],
  ])("%j", (pattern) => expectScene(render(pattern), null));

  test.each([
    ...[
      "HMS NAME: TEXT",
      "MS - NAME - TEXT",
      "(MS) NAME: TEXT",
      "[HMS] <NAME> TEXT",
      "[HMS][NAME] TEXT",
      "HMS NAME TEXT",
    ],
    ...["HMS | NAME | TEXT", "HMS\tNAME\tTEXT", "[HMS - END] NAME: TEXT", "[HMS.120 --> END.500] [NAME] TEXT"],
    ...[
      "[SECs -> SECENDs] NAME: TEXT",
      "[SEC] NAME: TEXT",
      "SEC SECEND NAME: TEXT",
      "[HMS NAME] TEXT",
      "[NAME HMS] TEXT",
    ],
    ...[
      "NAME (MS): TEXT",
      "NAME [HMS]: TEXT",
      "NAME: [HMS] TEXT",
      "NAME @ MS - TEXT",
      "NAME | HMS | TEXT",
      "NAME: TEXT [MS]",
    ],
    ...[
      "**NAME** (MS): TEXT",
      "**NAME (MS):** TEXT",
      "**[HMS] NAME:** TEXT",
      "`HMS` **NAME**: TEXT",
      "- [MS] NAME: TEXT",
    ],
    ...[
      "NAME (HMS):\nTEXT\n",
      "NAME [HMS - END]\nWRAPPED\n",
      "HMS NAME\nTEXT",
      "MS - NAME\n  TEXT\n",
      "NAME\nMS\nTEXT",
    ],
    ...[
      "MS\nNAME\nTEXT\n",
      "HMS\nNAME: TEXT\n",
      "## NAME — HMS\n\nTEXT\n",
      "[MS](https://example.com/?t=1) NAME: TEXT",
    ],
    ...[
      "2025-03-14 HMS NAME: TEXT",
      "[2025-03-14THMSZ] NAME: TEXT",
      "14.03.25, HMS - NAME: TEXT",
      "#N\tHMS\tNAME\tTEXT",
    ],
    ...["[14/03/2025, HMS] NAME: TEXT", "NAME — 03/14/2025 HMS\nTEXT", "HMS From NAME to Everyone:\n\tTEXT"],
    ...[
      "#N\nHMS,000 --> END,000\nNAME: WRAPPED\n",
      "#N\nHMS,000 --> END,000\n[NAME]\nTEXT\n",
      "HMS.000,END.000\nNAME: TEXT\n",
    ],
    ...[
      "HMS.0 --> END.2\nNAME\nTEXT",
      "#N\nHMS,000 --> END,000\n(NAME) TEXT\n",
      "#N\nHMS,000 --> END,000\n- NAME: TEXT\n",
    ],
  ])("%j", (pattern) => expectScene(render(pattern), "0:16"));

  test("separators that change from line to line", () => {
    const patterns = [
      "NAME: TEXT",
      "NAME: TEXT",
      "NAME - TEXT",
      "NAME: TEXT",
      "NAME (MS): TEXT",
      "NAME:TEXT",
      "NAME: TEXT",
    ];
    return expectScene(SCENE.map((turn) => layout(patterns[turn.index % patterns.length] ?? "")(turn)).join("\n"));
  });

  test("a time of day", () => expectScene(render("NAME — Today at 7:58 PM\nTEXT"), "19:58"));

  test("capitals with nothing after them", async () => {
    const { turns } = await read(SCENE.map(({ speaker, text }) => `${speaker.toUpperCase()}. ${text}`).join("\n"));
    expect(turns.map((turn) => turn.text)).toEqual(SCENE.map((turn) => turn.text));
    expect(turns[1]?.speaker).toBe("BEN");
  });

  test.each(["NAME: TEXT", "[HMS] NAME: TEXT"])("%j with its line ends lost", (pattern) =>
    expectScene(render(pattern).replaceAll("\n", " ")),
  );
});

describe("tables", () => {
  test.each([
    ["speaker,text", "NAME,QUOTED", null],
    ["Speaker,Text", "NAME,TEXT", null],
    ["Friday game\n\nText;Speaker Name;Start Time", "QUOTED;NAME;HMS", "0:16"],
    ["start\tend\tspeaker\ttext", "MILLIS\tMILLIS\tNAME\tTEXT", "0:16"],
    ["line,time,who,said", "#N,SEC,NAME,QUOTED", "0:16"],
    ["Wann;Wer;Was", "HMS;NAME;QUOTED", "0:16"],
    ["", '"NAME",QUOTED', null],
    ["", "SEC,SECEND,NAME,QUOTED", "0:16"],
    ["| Time | Speaker | Text |\n|---|:--|---|", "| MS | NAME | TEXT |", "0:16"],
  ])("%j above %j", (header, pattern, time) => expectScene(`${header}\n${render(pattern)}\n`, time));

  test("a field may span lines", async () => {
    const { turns } = await read('speaker,text\nDana,"You see\na door."\nBen,I open it.\n');
    expect(turns.map((turn) => turn.lines)).toEqual([
      [2, 3],
      [4, 4],
    ]);
  });
});

describe("JSON", () => {
  const each = (record: (turn: SceneTurn) => unknown) => SCENE.map(record);
  const words = (turn: SceneTurn) => turn.text.split(" ");
  const whole = SCENE.map((turn) => turn.text).join(" ");

  test.each([
    ["a list", each(({ speaker, text }) => ({ speaker, text })), null],
    ["keys of its own", { log: each((turn) => ({ by: turn.speaker, at: clock(turn.seconds), x: turn.text })) }, "0:16"],
    ["tuples", each((turn) => [clock(turn.seconds), turn.speaker, turn.text]), "0:16"],
    ["labels inside the text", each((turn) => `${turn.speaker}: ${turn.text}`), null],
    [
      "milliseconds, with the text three times and a summary",
      {
        text: whole,
        chapters: [1, 2].map((start) => ({ start, speaker: "AI", text: "The party crosses a marsh." })),
        utterances: each(({ speaker, text, seconds }) => ({
          speaker,
          text,
          start: seconds * 1000,
          end: seconds * 1000 + 9,
        })),
        words: SCENE.flatMap((turn) => words(turn).map((text) => ({ speaker: "X", text }))),
      },
      "0:16",
    ],
    [
      "words under each participant",
      each((turn) => ({
        participant: { id: 1, name: turn.speaker },
        words: words(turn).map((text) => ({ text, start: turn.seconds })),
      })),
      "0:16",
    ],
    [
      "words alone",
      { results: { words: SCENE.flatMap((turn) => words(turn).map((word) => ({ word, speaker: turn.speaker }))) } },
      null,
    ],
    [
      "a tabletop's messages",
      each((turn) => ({
        user: "k2Jq",
        speaker: { alias: turn.speaker },
        content: turn.text,
        timestamp: 1741910400000 + turn.seconds * 1000,
      })),
      "0:16",
    ],
  ])("%s", (_, document, time) => expectScene(JSON.stringify(document, null, 1), time));

  test("in a code fence, under a comment", () =>
    expectScene(["// Friday", "```json", JSON.stringify(SCENE), "```"].join("\n")));

  test("a broken line of JSON Lines is reported and the rest is read", async () => {
    const lines = SCENE.map(({ speaker, text }) => JSON.stringify({ speaker, text })).join("\n");
    const { turns, warnings } = await read(`${lines}\n{"speaker": "Da`);
    expect(speeches(turns)).toEqual(speeches(SCENE));
    expect(warnings).toEqual(["Line 41 of game.txt is not valid JSON and was left out."]);
  });
});

describe("text above and below the speech", () => {
  const points = Array.from({ length: 200 }, (_, at) => `- Dana: described part ${at} of the marsh to the group.`).join(
    "\n",
  );
  const prose = "The group met a ferryman and explored a flooded chapel.\n".repeat(200);

  test.each([
    ["a title", "Friday game\n"],
    ["fields", "Campaign: The Marsh\nGM: Dana\nPlayers: Ben, Priya, Tom\nDate: 14 March 2025\n\n"],
    ["a summary that names the speakers", `Summary\n${points}\n\n`],
    ["a summary with no heading", prose],
    ["next steps, then a heading", `## Notes\n${prose}Ben: send the money.\nDana: check a rule.\n\n## Transcript\n`],
  ])("%s", (_, above) => expectScene(`${above}${PLAIN}\nTranscribed by https://otter.ai\n`));

  test.each(["Friday game\n\n", `Summary\n${prose}\n`, `${prose}Transcript:\n`])(
    "above speech with no labels (%#)",
    async (above) => {
      expect(await texts(above + render("TEXT"))).toEqual(await texts(render("TEXT")));
    },
  );

  test("a summary that was left out is reported", async () => {
    expect((await read(prose + PLAIN)).warnings).toEqual([expect.stringContaining("taken for a summary")]);
  });

  test("speech before the first label is kept", async () => {
    expect(await texts(`Is it on? Can you hear me?\n${PLAIN}`)).toHaveLength(41);
  });
});

describe("what is no speaker", () => {
  test("a colon in lines with no labels", async () => {
    const lines = ["Question: is it locked?", "Brannoc: that's his name.", "10:30 works for me.", "It says: keep out."];
    const all = [...lines, ...SCENE.map((turn) => turn.text.replace(/\w$/, "$&--")), ...lines];
    const { turns } = await read(all.join("\n"));
    expect(turns.map(({ speaker, text }) => [speaker, text])).toEqual(all.map((text) => [null, text]));
  });

  test("the fields of notes from memory", async () => {
    const notes = [
      "They crossed the marsh.",
      "Loot: a bell.",
      "Thorn: wants a boat.",
      "They went home.",
      "Next time: the crypt.",
    ];
    expect(await texts(notes.join("\n"))).toEqual(notes);
  });

  test("a sound or a note between turns", async () => {
    const { turns } = await read(
      "Dana: Roll.\n[dice clatter]\nBen: Six.\nOOC: check the rule.\nDana: A miss.\nBen & Tom & Priya & Dana: No!",
    );
    expect(turns.map(({ speaker, text }) => `${speaker}|${text}`)).toEqual([
      "Dana|Roll.",
      "null|[dice clatter]",
      "Ben|Six.",
      "Ben|OOC: check the rule.",
      "Dana|A miss.",
      "Ben & Tom & Priya & Dana|No!",
    ]);
  });
});

test("captions that count frames are refused", async () => {
  const run = await cli(tempVault({ "a.sub": "{1}{50}Hello there|friend\n" }), ["turns", "a.sub"]);
  expect(run.stderr).toContain("captions in a markup that is not read");
});

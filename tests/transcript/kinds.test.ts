// Further model-written forms of each kind of file in tests/fixtures/readers. All hold the same four turns.

import { describe, expect, test } from "vitest";
import { A, B, C, D, each, heard, lines, NAMES, SAID, TURNS } from "./four-turns";
import { read, speeches } from "./scene";

describe("Discord's window", () => {
  const paste = (between: string, head = (name: string, at: number) => `${name} — Today at 8:1${at} PM`) =>
    each((name, text, at) => `${head(name, at)}\n${text}${at === 1 ? between : ""}`).join("\n");

  test.each([
    ["French", (name, at) => `${name} — Aujourd’hui à 20:1${at}`],
    ["German", (name, at) => `${name} — gestern um 20:1${at} Uhr`],
    ["Spanish", (name, at) => `${name} — ayer a las 20:1${at}`],
    ["Russian", (name, at) => `${name} — Сегодня, в 20:1${at}`],
    ["Japanese", (name, at) => `${name} — 今日 20:1${at}`],
    ["Korean", (name, at) => `${name} — 2026. 3. 14. 오후 8:1${at}`],
    ["Chinese", (name, at) => `${name} — 昨天晚上8:1${at}`],
    ["Finnish", (name, at) => `${name} — tänään klo 20.1${at}`],
    ["Hungarian", (name, at) => `${name} — 2026. 03. 14. 20:1${at}`],
    ["Canadian French", (name, at) => `${name} — Hier à 20 h 1${at}`],
    ["a bare time", (name, at) => `${name} — 20:1${at}`],
    ["a bare date", (name) => `${name} — 03/14/2026`],
    ["a picture's empty line", (name, at) => `${name}\n\n — 14.03.2026 20:1${at}`],
    [
      "a server's tag",
      (name, at) => `${name} [OWL], Server Tag: OWLOWL — 3/14/26, 8:1${at} PMSaturday, March 14, 2026 at 8:1${at} PM`,
    ],
    ["a role's icon", (name, at) => `${name}Role icon, Keeper of Lore — 3/14/2026 8:1${at} PM`],
    ["badges", (name, at) => `${name}\nOP\n — 3/14/2026 8:1${at} PM`],
    ["Spanish hours", (name, at) => `${name} — 14/3/26, 8:1${at} p. m.`],
    ["last week", (name, at) => `${name} - Last Friday at 8:1${at} PM`],
    ["a hyphen", (name, at) => `${name} - Today at 8:1${at} PM`],
    ["the compact view", (name, at) => `[8:1${at} PM] ${name}:`],
  ])("heads a message with %s", async (_, head) => expect(await heard(paste("", head))).toEqual(TURNS));

  test.each([
    ["a call", "\nWren\n started a call that lasted 2 hours.\n — Today at 8:11 PM"],
    ["a call in German", "\nWren\n hat einen Anruf gestartet, der eine Stunde gedauert hat. — heute um 20:11 Uhr"],
    ["a pin", "\nWren\n pinned \na message\n to this channel. See all \npinned messages\n.\n — Today at 8:11 PM"],
    ["a pin on one line", "\nWren pinned a message to this channel. See all pinned messages. — Today at 8:11 PM"],
    ["a file in French", "\nAfficher plus\ncarte.txt\n3 Ko"],
    ["a file in German", "\nDateianhangstyp: acrobat\nkarte.pdf\n1,20 MB"],
    ["a new day", "\nMarch 15, 2026"],
    ["reactions", "\n:thumbsup:\nClick to react\n🎲\n2\nAdd Reaction\nReply\nForward\nMore"],
    ["an edit", " (edited)Sunday, March 15, 2026 at 1:55 AM"],
    ["an edit on a line of its own", "\n(modifié)"],
    ["a reply", `\n\n@Wren\n${A}`],
  ])("leaves out %s", async (_, between) => expect(await heard(paste(between))).toEqual(TURNS));

  test("leaves out the window's own lines around the messages", async () => {
    expect(await heard(`odo\nodo_77\nOnline\n\n${paste("")}\n\ufeff\nMessage #table`)).toEqual(TURNS);
  });

  test("keeps a message that only looks like a notice", async () => {
    const between = "\nWe could wait until dusk — Wren knows the watch changes at 8:30";
    expect((await heard(paste(between)))[1]).toBe(`Odo: ${B} ${between.trim()}`);
  });
});

describe("a tabletop's chat", () => {
  test.each([
    ["Roll20 with times", lines((name, text, at) => `March 14, 2026 8:1${at}PM\n${name}:${text}`)],
    ["Roll20 with times on the line", lines((name, text, at) => `March 14, 2026 8:1${at}PM${name}:${text}`)],
    ["Roll20 with a roll", lines((name, text) => `${name}:${text}\n${name}:rolling d20+5\n(\n5\n)+5\n=10`)],
    [
      "Foundry's log",
      lines((name, text, at) => `[3/14/2026, 8:1${at}:00 PM] ${name}\n${text}\n---------------------------`),
    ],
    [
      "Foundry's messages, by id",
      JSON.stringify(
        [2, 0, 3, 1].map((at) => ({
          _id: `k${at}`,
          author: `u${at % 2}Xq81LmZp02aa`,
          timestamp: 1773519000000 + at * 9000,
          speaker: { scene: null, actor: "a9Xq81LmZp02aa11", alias: NAMES[at] },
          content: `<p>${SAID[at]}</p>`,
          whisper: [],
        })),
      ),
    ],
    [
      "a table with the newest first",
      `Date,Author,Content\n${each((name, text, at) => `2026-03-14T20:1${at}:00+01:00,${name},${text}`)
        .reverse()
        .join("\n")}`,
    ],
    [
      "lines with the newest first",
      each((name, text, at) => `[2026-03-14 20:1${at}] ${name}: ${text}`)
        .reverse()
        .join("\n"),
    ],
  ])("%s", async (_, text) => expect(await heard(text)).toEqual(TURNS));
});

describe("captions", () => {
  const srt = (cues: string[]) =>
    cues.map((text, at) => `${at + 1}\n00:00:${10 + at * 3},000 --> 00:00:${12 + at * 3},500\n${text}\n`).join("\n");
  const halves = (label: (name: string) => string) =>
    each((name, text) =>
      text
        .replace(/ (?=\S+$)/, "|")
        .split("|")
        .map((half, at) => (at ? half : label(name) + half)),
    ).flat();

  test.each([
    ["a label in brackets on each change", srt(halves((name) => `[${name}] `))],
    ["a label in parentheses on each change", srt(halves((name) => `(${name}) `))],
    ["a label after a dash on each change", srt(halves((name) => `- [${name}] `))],
    ["a label after chevrons on each change", srt(halves((name) => `>> ${name}: `))],
    ["a voice on each change", `WEBVTT\n\n${srt(halves((name) => `<v ${name}>`)).replaceAll(",", ".")}`],
    ["coloured labels", srt(each((name, text) => `{\\an8}<font color="#ff0">${name}:</font> <i>${text}</i>`))],
    ["sounds", srt(each((name, text) => [`${name}: [sighs] ${text}`, "[door creaks]", "♪ ♪"]).flat())],
    ["empty cues", srt(each((name, text) => [`${name}: ${text}`, ""]).flat())],
    ["two speakers in a cue", srt([`- Wren: ${A}\n- Odo: ${B}`, `- Wren: ${C}\n- Odo: ${D}`])],
    ["words after a silence marker", srt(each((name, text) => `${name}: [BLANK_AUDIO] ${text}`))],
    ["a marker before the label", srt(each((name, text) => `[BLANK_AUDIO]\n${name}: ${text}`))],
    ["a credit at the end", srt([...TURNS, "Untertitel im Auftrag des ZDF, 2021"])],
    [
      "karaoke in SubStation",
      `[Script Info]\n\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\nComment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,timing checked\n${lines((name, text, at) => `Dialogue: 0,0:00:1${at}.00,0:00:1${at}.90,Default,${name},0,0,0,,{\\k20}${text.replaceAll(" ", " {\\k20}")}`)}`,
    ],
    ["a track between dashes", lines((name, text, at) => `[00:00:1${at}] - ${name} - ${text}`)],
    ["a range and a track between dashes", lines((name, text, at) => `[${at}.00s -> ${at}.90s] - ${name} - ${text}`)],
  ])("%s", async (_, text) => expect(await heard(text)).toEqual(TURNS));
});

describe("what stands below the speech", () => {
  const talk = TURNS.join("\n");

  test.each([
    "\n\nSummary:\nThe party reached the gate and showed a pass.",
    "\n\n---\n**Session Summary**\n- The party reached the gate.\n- A pass was shown.",
    "\n\n## Key Takeaways\n\n1. The gate was shut.\n2. Odo has a pass.\n\n## Next steps\n\n- Odo: renew the pass.",
    "\n\n=== AI SUMMARY ===\nThe party reached the gate and showed a pass.",
    "\n\n# Recap\n\nThe party reached the gate and showed a pass.",
    "\n\n## Notes\n\nThe party reached the gate and showed a pass.",
    "\n\nZusammenfassung\nDie Gruppe erreichte das Tor.",
  ])("%j is no speech, and is listed", async (below) => {
    const { turns, leftOut } = await read(talk + below);
    expect(speeches(turns)).toEqual(TURNS);
    expect(leftOut.map(({ reason }) => reason)).toContain("summary");
  });

  test.each(["Pell", "pell", "pell_the_bold", "Pell (guest)", "Old Man Pell", "Łukasz", "Speaker 3"])(
    "%s, who talks once, is a speaker",
    async (name) => {
      expect(await heard(`${talk}\n${name}: I wait outside.`)).toEqual([...TURNS, `${name}: I wait outside.`]);
    },
  );
});

test.each([
  "Thanks for watching the horses.",
  "Subtitles would help with that accent.",
  "Please subscribe to the guild's newsletter, he says.",
  "Translated by the abbot, it reads like a curse.",
  "Thank you.",
  "42",
])("%j is speech", async (text) => {
  const cues = [A, B, text, C, D].map((said, at) => `${at + 1}\n00:00:1${at},000 --> 00:00:1${at},900\n${said}\n`);
  expect((await read(cues.join("\n"))).turns.map((turn) => turn.text).join(" ")).toBe([A, B, text, C, D].join(" "));
});

test("a quotation mark that opens an unquoted field is speech, and takes no further rows", async () => {
  const said = ['"Halt," she says.', '"Who goes there?', A, 'And why?" Then silence.'];
  const { turns } = await read(`speaker\ttext\n${said.map((text, at) => `${NAMES[at]}\t${text}`).join("\n")}`);
  expect(turns.map(({ text }) => text)).toEqual(said);
});

test("SubStation events that are grouped by actor are put in order", async () => {
  const event = (at: number) => `Dialogue: 0,0:00:${at}1.00,0:00:${at}3.00,Default,${NAMES[at]},0,0,0,,${SAID[at]}`;
  expect(await heard(["[Events]", ...[0, 2, 1, 3].map(event)].join("\n"))).toEqual(TURNS);
});

test("a SubStation comment is not speech", async () => {
  const event = (name: string, text: string, at: number) =>
    `Dialogue: 0,0:00:${at}1.00,0:00:${at}3.00,Default,${name},0,0,0,,${text}{check this}`;
  expect(await heard(`[Events]\n${lines(event)}`)).toEqual(TURNS);
});

test.each<[string, (name: string, text: string, at: number) => string]>([
  ["the compact layout", (name, text, at) => `[\n8:1${at} PM\n]\n${name}\n:\n${text}`],
  ["Chinese times", (name, text, at) => `${name} — 昨天晚上8点1${at}分\n${text}`],
])("Discord is read with %s", async (_, message) => {
  expect(await heard(lines(message))).toEqual(TURNS);
  expect((await read(lines(message))).turns[1]?.time).toBe("20:11");
});

test.each([
  ["You", "You said:\n"],
  ["Brother Aldous of the Grey Fen", "Brother Aldous of the Grey Fen: "],
  ["Captain van der Meer", "Captain van der Meer: "],
])("%s is a speaker", async (name, label) => {
  const turns = label.endsWith("\n") ? lines((who, text) => `${who} said:\n${text}`) : TURNS.join("\n");
  expect(await heard(`${turns}\n${label}Peace.`)).toEqual([...TURNS, `${name}: Peace.`]);
});

test("whoever opens a log that has a rule after each message may speak only once", async () => {
  const message = (name: string, text: string, at: number) =>
    `[3/14/2026, 8:1${at}:01 PM] ${name}\n${text}\n-----------`;
  expect(await heard(`${message("Mara", "Night falls.", 0)}\n${lines(message)}`)).toEqual([
    "Mara: Night falls.",
    ...TURNS,
  ]);
});

test("a name that ChatGPT shows as a button is kept, and a citation is not", async () => {
  const text = 'Ask \ue200entity\ue202["people","Odo",0]\ue201 first.\ue200cite\ue202turn0\ue201';
  const message = { author: { role: "assistant" }, content: { parts: [text] } };
  const exported = [{ title: "Gate", current_node: "a", mapping: { a: { message } } }];
  expect(await heard(JSON.stringify(exported))).toEqual(["ChatGPT: Ask Odo first."]);
});

test("names in the text count for more than channels", async () => {
  expect(
    await heard(`start,channel,text\n${lines((name, text, at) => `${at}.5,${at >> 1},${name}: ${text}`)}`),
  ).toEqual(TURNS);
});

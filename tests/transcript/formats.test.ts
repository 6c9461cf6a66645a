import { describe, expect, test } from "vitest";
import { docx, fixture, LABELS, PLAIN, read, run, SCENE, speeches, texts } from "./scene";

const allWords = (turns: { text: string }[]) => turns.map((turn) => turn.text).join(" ");

describe("the scene, as each producer writes it", () => {
  test.each(Object.entries(LABELS).filter(([name]) => !name.includes("misheard")))("%s", async (name, people) => {
    const { turns, warnings } = await read(fixture(name));
    expect(warnings).toEqual([]);
    if (Object.keys(people).length === 0) {
      expect(turns.filter((turn) => turn.speaker !== null)).toEqual([]);
      expect(allWords(turns)).toBe(allWords(SCENE));
      expect(Math.max(...turns.map((turn) => turn.text.length))).toBeLessThan(500);
      return;
    }
    const spoken = turns.map(({ speaker, text }) => ({ speaker: people[speaker ?? ""], text }));
    // Meet lets a turn's last word land after the next speaker, and Foundry's rolls are no speech.
    const byPerson = (all: typeof spoken) =>
      ["Dana", "Ben", "Priya", "Tom"].map((person) => allWords(all.filter((turn) => turn.speaker === person)));
    expect(byPerson(spoken)).toEqual(byPerson(SCENE));
    if (!name.startsWith("google-meet")) expect(speeches(spoken)).toEqual(speeches(SCENE));
  });

  test.each(["whisper.txt", "whisper.srt", "whisper.json", "whisper-cpp.txt", "zoom.vtt", "youtube-auto.vtt"])(
    "a sentence that %s cuts is whole again",
    async (name) => {
      const whole = "Lady Morvaine has given you until the new moon to find out what happened to her brother.";
      expect(await texts(fixture(name))).toContainEqual(expect.stringContaining(whole));
    },
  );

  test.each([
    ["timestamped.txt", "58:20", [1, 1]],
    ["otter.txt", "58:20", [2, 2]],
    ["google-meet.md", "58:20", [8, 8]],
    ["zoom.vtt", "58:20", [5, 21]],
    ["foundry.txt", "19:58:20", [2, 2]],
    ["discord-chat-exporter.txt", "19:58", [8, 8]],
    ["discord-chat-exporter.json", "19:58:20", [28, 28]],
  ])("%s gives the first turn's time and lines", async (name, time, lines) => {
    expect((await read(fixture(name))).turns[0]).toMatchObject({ time, lines });
  });
});

describe("the same file, saved another way", () => {
  const utf16 = Buffer.from(`\ufeff${PLAIN}`, "utf16le");
  test.each([
    ["a byte order mark", `\ufeff${PLAIN}`],
    ["CRLF", PLAIN.replaceAll("\n", "\r\n")],
    ["CR", PLAIN.replaceAll("\n", "\r")],
    ["UTF-16", utf16],
    ["UTF-16, big-endian", Buffer.from(utf16).swap16()],
    ["the colours of a terminal", PLAIN.replaceAll("Dana", "\x1b[1;32mDana\x1b[0m")],
    ["no-break spaces", PLAIN.replaceAll(": ", ":\u00a0")],
    ["Word", docx(SCENE.map(({ speaker, text }) => `<w:p>${run(`${speaker}: `)}${run(text)}</w:p>`).join(""))],
  ])("%s", async (_, content) => {
    expect(await read(content)).toEqual(await read(PLAIN));
  });
});

describe("Word documents", () => {
  test("a table of speaker and text", async () => {
    const row = (...cells: string[]) =>
      `<w:tr>${cells.map((cell) => `<w:tc><w:p>${run(cell)}</w:p></w:tc>`).join("")}</w:tr>`;
    const rows = SCENE.map(({ speaker, text }) => row(speaker, text)).join("");
    expect(speeches((await read(docx(`<w:tbl>${row("Speaker", "Text")}${rows}</w:tbl>`))).turns)).toEqual(
      speeches(SCENE),
    );
  });

  test("a name and a time above each turn, without deleted text", async () => {
    const deleted = "<w:del><w:r><w:delText>struck out</w:delText></w:r></w:del>";
    const turns = SCENE.map(
      (turn) => `<w:p>${run(`${turn.speaker}   ${turn.index}:03`)}<w:br/>${deleted}${run(turn.text)}</w:p>`,
    );
    const above = ["Friday game", "March 14, 2025, 7:58PM", "45m 3s", "Dana started transcription"];
    const document = docx(above.map((line) => `<w:p>${run(line)}</w:p>`).join("") + turns.join(""));
    expect(speeches((await read(document)).turns)).toEqual(speeches(SCENE));
  });
});

describe("captions", () => {
  const vtt = (...cues: string[]) =>
    `WEBVTT\n\n${cues.map((cue, at) => `0${at}:00.000 --> 0${at}:02.000\n${cue}\n\n`).join("")}`;

  test("only a comment block is a note, and only a known tag is markup", async () => {
    const cues = vtt(
      "NOTE the door.\n \nIt is <i>open</i>.\n\nNOTE checked by\nthe editor",
      "He says <inaudible> twice.",
      "17",
    );
    expect(await texts(cues)).toEqual(["NOTE the door. It is open.", "He says <inaudible> twice.", "17"]);
  });

  test("a voice tag may stand alone on its line, and a cue may hold two voices", async () => {
    const { turns } = await read(vtt("<v.loud Dana>\nRoll for it.</v>", "<v Ben>Twelve.</v>\n<v Tom>Three.</v>"));
    expect(speeches(turns)).toEqual(["Dana: Roll for it.", "Ben: Twelve.", "Tom: Three."]);
  });
});

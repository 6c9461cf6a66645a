import { describe, expect, test } from "vitest";
import { clock, fixture, PLAIN, read, readFiles, SCENE, speeches, texts, zip, type SceneTurn } from "./scene";

const srt = (turns: Pick<SceneTurn, "text" | "seconds">[]) =>
  turns
    .map(({ text, seconds }, at) => `${at + 1}\n${clock(seconds)},000 --> ${clock(seconds + 3)},000\n${text}\n`)
    .join("\n");

describe("what speech-to-text makes up", () => {
  test("a looped line stays once, invented thanks go, and true repetition stays", async () => {
    const heard = (await texts(fixture("whisper-misheard.txt"))).join("\n");
    expect(heard.match(/Nobody wants the marsh/g)).toHaveLength(1);
    expect(heard).not.toMatch(/Thank/);
    expect(heard).toContain("I'll send it, I'll send it.");
    expect(heard).toContain("no, no, no.");
  });

  test("a looped word stays once", async () => {
    expect(await texts(`You open the ${"door, ".repeat(100)}and it is dark.`)).toEqual([
      "You open the door,",
      "and it is dark.",
    ]);
  });

  test("thanks go only from silence, and credits only when they are the whole cue", async () => {
    const cues: [number, string][] = [
      [0, "She hands you the key."],
      [4, "Thank you."],
      [8, "It was transcribed by monks."],
      [60, "Thank you."],
      [120, "Subtitles by the Amara.org community"],
      [180, "Roll."],
    ];
    expect(await texts(srt(cues.map(([seconds, text]) => ({ seconds, text }))))).toEqual(
      [0, 1, 2, 5].map((index) => cues[index]?.[1]),
    );
  });
});

describe("one session in several files", () => {
  const track = (person: string) => srt(SCENE.filter((turn) => turn.speaker === person));

  test.each(["3-NAME_0.flac.srt", "2025-03-14 marsh - NAME.srt", "audioNAME11234567890.srt"])(
    "tracks named %s",
    async (name) => {
      const files = ["Ben", "Dana", "Priya", "Tom"].map(
        (person) => [name.replace("NAME", person), track(person)] as const,
      );
      expect(speeches((await readFiles(Object.fromEntries(files))).turns)).toEqual(speeches(SCENE));
    },
  );

  test.each([
    ["part1.srt", "part2.srt"],
    ["before break.srt", "after break.srt"],
    ["marsh.srt", "marsh (1).srt"],
  ])("%s and %s follow each other, though both clocks start at zero", async (first, second) => {
    const half = (from: number) =>
      srt(SCENE.slice(from, from + 20).map(({ text }, at) => ({ text, seconds: at * 11 })));
    const { turns } = await readFiles({ [first]: half(0), [second]: half(20) });
    expect(speeches(turns)).toEqual(speeches(SCENE.map(({ text }) => ({ speaker: null, text }))));
  });

  test("a silent track and a second copy are left out, and named", async () => {
    const { turns, warnings } = await readFiles({
      "a.txt": PLAIN,
      "b.txt": "",
      "c.txt": PLAIN.replaceAll("\n", "\r\n"),
    });
    expect(turns).toHaveLength(40);
    expect(warnings).toEqual([
      "b.txt holds no speech and was left out.",
      "c.txt repeats an earlier file and was left out.",
    ]);
  });
});

describe("warnings", () => {
  test("a transcript that stops in mid-sentence", async () => {
    const { warnings } = await read(PLAIN.slice(0, PLAIN.indexOf(" stand up out of")));
    expect(warnings).toEqual([expect.stringContaining("cut off mid-session")]);
  });

  test("much that is inaudible", async () => {
    const { warnings } = await read(PLAIN.replaceAll("Brannoc", "[inaudible 00:12]"));
    expect(warnings).toEqual([expect.stringMatching(/^6 of the transcript's 40 turns are partly inaudible/)]);
  });
});

describe("input that is no transcript", () => {
  const bytes = (start: string) => Buffer.concat([Buffer.from(start, "latin1"), Buffer.alloc(64, 1)]);

  test.each([
    ["MP3", bytes("ID3\x04"), /recording.*transcribe it first/],
    ["WAV", bytes("RIFF\0\0\0\0WAVE"), /recording/],
    ["MP4", bytes("\0\0\0 ftypM4A "), /recording/],
    ["PDF", bytes("%PDF-1.7"), /PDF.*paste/],
    ["RTF", "{\\rtf1 Dana: Hello}", /Save it as \.docx/],
    ["HTML", "<!DOCTYPE html><p>Dana: Hello</p>", /copy its text/],
    ["other binary data", bytes(""), /binary file/],
    ["another encoding", Buffer.from(PLAIN, "latin1"), /not UTF-8.*Save As/],
    ["an archive", zip("1-dana.flac", "x"), /Unpack it/],
    ["a damaged document", bytes("PK\x03\x04"), /damaged/],
    ["an empty file", " \n", /is empty/],
    ["captions with no cues", "WEBVTT\n\n", /holds no speech/],
    ["a header with no rows", "speaker,text\n", /holds no speech/],
    ["a table with no text", "start,speaker\n0.5,Dana\n3.5,Ben\n", /needs a column of text/],
    ["other JSON", '{"version": 3, "theme": "dark"}', /holds no speech/],
    ["JSON that is cut off", fixture("whisper.json").subarray(0, 5000), /not valid JSON.*line 1/],
  ])("%s", async (_, content, advice) => {
    await expect(read(content)).rejects.toThrow(new RegExp(`^game\\.txt .*${advice.source}`));
  });
});

import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, cliOk } from "../support/cli";
import { tempVault } from "../support/vault";
import { sample, wav, wavHeader, zip, type Said } from "./sounds";
import { saying, speechServer } from "./speech-server";
import { CONTEXT, transcribed } from "./transcribing";

/** How alike two sounds are at their best alignment, from 0 to 1. */
function likeness(one: Int16Array, other: Int16Array) {
  const dot = (a: Int16Array, b: Int16Array, shift: number) => {
    let sum = 0;
    for (let at = 4000; at < 20_000; at += 3) sum += a[at]! * b[at + shift]!;
    return sum;
  };
  const products = Array.from({ length: 1600 }, (_, shift) => dot(one, other, shift - 800));
  return Math.max(...products) / Math.sqrt(dot(one, one, 0) * dot(other, other, 0));
}

describe("formats", () => {
  const names = ["mp3", "m4a", "aac", "ogg", "opus", "webm", "mp4"].map((type) => `gate.${type}`);
  test.each([...names, "fragments.m4a"])("%s gives the same speech as the FLAC file, and no silence", async (name) => {
    const server = await speechServer(saying("We open the gate."));
    const vault = tempVault({ "gate.flac": sample("gate.flac"), [name]: sample(name) });
    await transcribed(vault, "gate.flac", ...server.flags());
    const { warnings } = await transcribed(vault, name, ...server.flags());

    const [flac, other] = server.uploads;
    expect(warnings).toEqual([]);
    expect(other!.seconds).toBeCloseTo(1.8, 0.5);
    expect(likeness(flac!.sound, other!.sound)).toBeGreaterThan(0.7);
  });

  test.each([8000, 44_100, 96_000])("stereo at %i Hz keeps its pitch and its times", async (rate) => {
    const server = await speechServer();
    const said: Said[] = [
      ["Amber", 2.5, 1],
      ["Birch", 20.5, 1],
    ];
    const vault = tempVault({ "game.wav": wav(24, said, { rate, channels: 2 }) });
    const { lines } = await transcribed(vault, "game.wav", ...server.flags());
    expect(lines).toEqual(["0:02 We reach the Amber gate.", "0:20 We reach the Birch gate."]);
    expect(server.uploads[0]!.seconds).toBeLessThan(3.5);
  });

  test("the format is told by the content, and an M4A is read from inside a zip", async () => {
    const server = await speechServer(saying("We open the gate."));
    const vault = tempVault({ "game.mp3": sample("gate.opus"), "night.zip": zip({ "a.m4a": sample("gate.m4a") }) });
    for (const name of ["game.mp3", "night.zip"]) await transcribed(vault, name, ...server.flags());
    expect(server.uploads.map(({ seconds }) => Math.round(seconds))).toEqual([2, 2]);
  });

  test("files that were joined end to end are read to the end", async () => {
    const server = await speechServer(saying("We open the gate."));
    for (const name of ["gate.mp3", "gate.opus"]) {
      const vault = tempVault({ [name]: Buffer.concat([sample(name), sample(name)]) });
      await transcribed(vault, name, ...server.flags());
    }
    expect(server.uploads.map(({ seconds }) => Math.round(seconds * 2) / 2)).toEqual([3.5, 3.5]);
  });

  test("a file past the size limit of transcripts is read", async () => {
    const server = await speechServer();
    const [size, format] = [110_000_000, { rate: 192_000, channels: 8 }];
    const start = wav(2, [["Amber", 0.5, 1]], { ...format, channels: 8 }).subarray(44);
    const vault = tempVault({ "game.wav": Buffer.concat([wavHeader(size, format.rate, format.channels), start]) });
    truncateSync(vault.path("game.wav"), size + 44);
    await cli(vault, ["transcribe", "game.wav", ...server.flags()]);
    expect(server.uploads).toHaveLength(1);
  });
});

describe("damage", () => {
  test.each([
    ["empty.mp3", Buffer.alloc(0), "is empty"],
    ["notes.mp3", Buffer.from("Mara: You reach the mill.\n"), "is not in a sound format that can be read"],
    ["cut.m4a", sample("gate.m4a").subarray(0, 3000), "whose index is missing or damaged"],
    ["mute.mp4", sample("mute.mp4"), "has no sound track"],
    ["header.wav", wavHeader(0, 16_000, 1), "holds no sound that can be read"],
    ["cut.zip", zip({ "1-mara.flac": sample("gate.flac") }).subarray(0, 2000), "is a damaged or unfinished zip"],
    ["texts.zip", zip({ "game.txt": "Mara: Hello." }), "holds no recordings"],
    ["quiet.wav", wav(5, []), "Was the microphone on?"],
  ])("%s is refused with its cause, and nothing is sent or written", async (name, bytes, cause) => {
    const server = await speechServer();
    const vault = tempVault({ ...CONTEXT, [name]: bytes });
    const before = vault.state();
    const { code, stderr } = await cli(vault, ["transcribe", name, "--apply", ...server.flags()]);
    expect([code, server.uploads.length]).toEqual([1, 0]);
    expect(stderr).toContain(name);
    expect(stderr).toContain(cause);
    expect(vault.state()).toEqual(before);
  });

  test("a file that is cut short gives what it has, and a gap for the rest", async () => {
    const server = await speechServer();
    const vault = tempVault({ "game.wav": wav(20, [["Amber", 1.5, 1]]).subarray(0, 44 + 32_000 * 8.5) });
    const { lines, warnings } = await transcribed(vault, "game.wav", ...server.flags());
    expect(lines).toEqual([
      "0:01 We reach the Amber gate.",
      "0:08 [Gap, inaudible until 0:00:20, as the recording is damaged]",
    ]);
    expect(warnings).toEqual([
      "game.wav is damaged or cut short from 0:00:08 to 0:00:20. The transcript marks each gap.",
    ]);
  });

  test("damage in the middle is a gap, and later times hold", async () => {
    const server = await speechServer(saying("We open the gate."));
    const vault = tempVault({ "game.opus": Buffer.from(sample("gate.opus")).fill(0, 450, 700) });
    const { warnings } = await transcribed(vault, "game.opus", ...server.flags());
    expect(warnings).toEqual([expect.stringContaining("game.opus is damaged or cut short from 0:00:00 to 0:00:0")]);
    expect(server.uploads[0]!.seconds).toBeGreaterThan(1.3);
  });
});

describe("several files", () => {
  const mara = wav(40, [
    ["Amber", 1.5, 2],
    ["Cedar", 20.5, 2],
  ]);
  const jon = wav(40, [
    ["Birch", 10.5, 1],
    ["Dusk", 30.5, 1],
  ]);
  const interleaved = (first: string, second: string) => [
    `0:01 ${first}: We reach the Amber gate.`,
    `0:10 ${second}: We reach the Birch gate.`,
    `0:20 ${first}: We reach the Cedar gate.`,
    `0:30 ${second}: We reach the Dusk gate.`,
  ];

  test("Craig's tracks are interleaved by time, under their users' names", async () => {
    const server = await speechServer();
    const craig = zip({ "1-mara_runs_0.wav": mara, "2-_jon_.wav": jon, "info.txt": "Recording x", "raw.dat": "OggS" });
    const vault = tempVault({ ...CONTEXT, "craig.zip": craig });
    const { lines, path } = await transcribed(vault, "craig.zip", ...server.flags());
    expect(lines).toEqual(interleaved("mara_runs", "jon"));
    expect(vault.read(path).replace(/(hash: ).*/, "$1…")).toMatchSnapshot();
  });

  test.each(["compatible", "openai", "deepgram"])("so are a folder's, of any length, by %s", async (provider) => {
    const server = await speechServer();
    const shorter = wav(25, [
      ["Amber", 1.5, 2],
      ["Cedar", 20.5, 2],
    ]);
    const vault = tempVault({ "night 4/Mara.wav": shorter, "night 4/Jon.wav": jon, "night 4/info.txt": "x" });
    const { lines, path } = await transcribed(vault, "night 4", ...server.flags(provider));
    expect([path, lines]).toEqual(["transcripts/night 4.md", interleaved("Mara", "Jon")]);
  });

  test("one segment over two stretches of a track is parted at its sentences", async () => {
    const server = await speechServer(({ heard }) => ({
      segments: [
        { start: 0, end: heard.at(-1)!.end, text: heard.map(({ word }) => `We reach the ${word} gate.`).join(" ") },
      ],
    }));
    const vault = tempVault({ "Mara.wav": mara, "Jon.wav": jon });
    const { lines } = await transcribed(vault, "Mara.wav", "Jon.wav", ...server.flags());
    expect(lines).toEqual(interleaved("Mara", "Jon"));
  });

  test.each([
    ["part 1.wav", "part 2.wav"],
    ["tavern.wav", "crypt.wav"],
    ["1-tavern.wav", "2-crypt.wav"],
  ])("%s and %s follow each other on one clock", async (first, second) => {
    const server = await speechServer();
    const vault = tempVault({ [first]: wav(20, [["Amber", 1.5, 17]]), [second]: wav(12, [["Birch", 1.5, 9]]) });
    const { lines } = await transcribed(vault, first, second, ...server.flags());
    expect(lines).toEqual(["0:01 We reach the Amber gate.", "0:21 We reach the Birch gate."]);
  });

  test("a second zip is the evening's second part", async () => {
    const server = await speechServer();
    const later = zip({ "1-jon.wav": wav(9, [["Ember", 2.5, 1]]), "2-mara.wav": wav(9, []) });
    const vault = tempVault({ "a.zip": zip({ "1-mara.wav": mara, "2-jon.wav": jon }), "b.zip": later });
    const { lines, warnings } = await transcribed(vault, "a.zip", "b.zip", ...server.flags());
    expect(lines).toEqual([...interleaved("mara", "jon"), "0:42 jon: We reach the Ember gate."]);
    expect(warnings).toEqual(["No speech was found in 2-mara.wav."]);
  });

  test("a copy of a file is not paid for twice", async () => {
    const server = await speechServer();
    const vault = tempVault({ "game.wav": mara, "game (1).wav": mara });
    const text = await cliOk(vault, ["transcribe", "game.wav", "game (1).wav", ...server.flags()]);
    expect([server.uploads.length, text.match(/Amber/g)!.length]).toEqual([1, 1]);
  });
});

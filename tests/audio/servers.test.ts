import { describe, expect, test } from "vitest";
import { cli, cliJson, cliOk } from "../support/cli";
import { HANG_UP, modelServer, Raw } from "../support/model-server";
import { tempVault } from "../support/vault";
import { longWords, wav, type Said } from "./sounds";
import { saying, speechServer } from "./speech-server";
import { CONTEXT, transcribed } from "./transcribing";

const SHORT = { "game.wav": wav(6, [["Amber", 1.5, 3]]) };
const WIKI = { ...CONTEXT, ...SHORT, "npcs/odo.md": "---\nname: Odo Brüll\n---\n" };
const REJECTED = new Raw(400, { error: { message: "Could not decode" } });

describe("protocols", () => {
  const PROMPT = "Tansy Vell, Odo Brüll.";
  const whisper = { response_format: "verbose_json", prompt: PROMPT, language: "en" };
  test.each([
    ["whisper-cpp", "/inference", { ...whisper, model: "whisper", max_len: "1000" }],
    ["compatible", "/v1/audio/transcriptions", { ...whisper, model: "whisper-1" }],
    ["groq", "/v1/audio/transcriptions", { ...whisper, model: "whisper-large-v3-turbo" }],
    [
      "openai",
      "/v1/audio/transcriptions",
      { model: "gpt-transcribe", response_format: "json", "keywords[]": "Tansy Vell|Odo Brüll", "languages[]": "en" },
    ],
    [
      "deepgram",
      "/v1/listen",
      {
        ...{ model: "nova-3", utterances: "true", smart_format: "true", mip_opt_out: "true" },
        ...{ diarize_model: "latest", language: "en", keyterm: "Tansy Vell|Odo Brüll" },
      },
    ],
  ])("%s is sent the names, the language and the key", async (provider, path, expected) => {
    const server = await speechServer();
    const env = { SESSION_DEBRIEF_SPEECH_KEY: "speech-key" };
    const text = await cliOk(tempVault(WIKI), ["transcribe", "game.wav", ...server.flags(provider)], { env });

    const { fields, headers, ...upload } = server.uploads[0]!;
    const keys = [...fields.keys()].filter((key) => key !== "file");
    expect(Object.fromEntries(keys.map((key) => [key, fields.getAll(key).join("|")]))).toEqual(expected);
    expect(upload.path).toBe(path);
    expect(headers.authorization).toBe(`${provider === "deepgram" ? "Token" : "Bearer"} speech-key`);
    expect(text).toContain("We reach the Amber gate.");
  });

  test("a language without headings is passed on, and with none the server is left to tell", async () => {
    const server = await speechServer();
    for (const lang of ["lang: nl-BE", "lang: Deutsch", "gm: Mara"]) {
      const vault = tempVault({ ...SHORT, "campaign-context.md": `---\n${lang}\n---\n` });
      await transcribed(vault, "game.wav", ...server.flags("whisper-cpp"));
    }
    expect(server.uploads.map(({ fields }) => fields.get("language"))).toEqual(["nl", "de", "auto"]);
  });

  test("no private name is sent, and the latest names come first in a large wiki", async () => {
    const server = await speechServer();
    const crowd = Array.from({ length: 90 }, (_, index) => [`npcs/a-guard-${index}.md`, ""]);
    const privacy = { tags: ["secret"], folders: ["Hidden"] };
    const vault = tempVault({
      ...WIKI,
      ...Object.fromEntries(crowd),
      ".obsidian/plugins/session-debrief/data.json": JSON.stringify({ privacy }),
      "npcs/Aaravos.md": "---\ntags: [secret]\n---\n",
      "npcs/Hidden/Abbess Nyx.md": "",
      "npcs/Zell.md": '---\nname: "Zell %%the Lich%%"\naliases: [Masked King]\n---\n',
      "glossary.md": "## Misheard Names\n\n- a rav us → Aaravos\n- kwim → Quimm\n",
      "sessions/session-001-recap.md": "# Session 1\n\nZell met Quimm.\n\n## DM Secrets\n\nAaravos watched.\n",
    });
    await transcribed(vault, "game.wav", ...server.flags());
    const prompt = server.uploads[0]!.fields.get("prompt") as string;
    expect(prompt).toMatch(/^Tansy Vell, Zell, Quimm, A Guard/);
    expect(prompt).not.toMatch(/Aaravos|Nyx|Lich|Masked/);
    expect(prompt.length).toBeLessThanOrEqual(500);
  });

  test("a language model's key never goes to the speech server", async () => {
    const [server, model] = [await speechServer(), await modelServer(() => new Raw(401, ""))];
    const env = { SESSION_DEBRIEF_API_KEY: "model-key" };
    await cli(tempVault(WIKI), ["debrief", "game.wav", ...server.flags(), ...model.flags("compatible")], { env });
    expect(server.uploads[0]!.headers.authorization).toBeUndefined();
    expect(model.requests[0]!.headers.authorization).toBe("Bearer model-key");
    await cli(tempVault(WIKI), ["transcribe", "game.wav", ...server.flags()], { env });
    expect(server.uploads.at(-1)!.headers.authorization).toBeUndefined();
  });

  test("speech without a pause is cut where it is quietest, and none is lost", async () => {
    const server = await speechServer();
    const said: Said[] = [
      ["Amber", 0, 24],
      ["Birch", 24.4, 25],
      ["Cedar", 49.8, 10],
    ];
    await transcribed(tempVault({ "game.wav": wav(60, said) }), "game.wav", ...server.flags());
    expect(server.words()).toEqual(["Amber", "Birch", "Cedar"]);
    expect(server.uploads.reduce((sum, { seconds }) => sum + seconds, 0)).toBeCloseTo(60, 0);
  });

  test("Deepgram's voices keep their numbers from upload to upload, and over a restart", async () => {
    let isUp = false;
    const server = await speechServer((_, index) => (index > 0 && !isUp ? new Raw(401, "") : undefined));
    const turns = ["Amber", "Birch", "Cedar", "Birch", "Amber"].map((word, at): Said => [word, at * 120 + 1.5, 117]);
    const vault = tempVault({ "game.wav": wav(600, turns) });
    expect((await cli(vault, ["transcribe", "game.wav", ...server.flags("deepgram")])).code).toBe(1);
    isUp = true;
    const { lines } = await transcribed(vault, "game.wav", ...server.flags("deepgram"));
    expect(lines).toEqual([
      "0:01 Speaker 1: We reach the Amber gate.",
      "2:01 Speaker 2: We reach the Birch gate.",
      "4:01 Speaker 3: We reach the Cedar gate.",
      "6:01 Speaker 2: We reach the Birch gate.",
      "8:01 Speaker 1: We reach the Amber gate.",
    ]);
    expect(server.uploads).toHaveLength(4);
    expect(Math.max(...server.uploads.map(({ size }) => size))).toBeLessThan(10_000_000);
  });
});

describe("the note", () => {
  const TEXTS = [
    "Look at ![[secret]] and [this](https://example.com) <img src=x> `=this.file` #tag",
    "It costs *ten* gold_pieces, 50% of it | so %% they say",
    "# Not a heading, Mr. Vell",
  ];
  test.each(["game.wav", "tracks"])("of %s is inert, and reads back word for word", async (name) => {
    const server = await speechServer(saying(...TEXTS));
    const vault = tempVault({ ...SHORT, "tracks/Mara.wav": wav(9, [["Amber", 1, 6]]), "tracks/Jon.wav": wav(9, []) });
    const { path, turns } = await transcribed(vault, name, ...server.flags());
    expect(vault.read(path)).not.toMatch(/!\[\[|https:\/\/|[^\\]<img|[^\\]`=|[^\\]#tag|%%/);
    expect(turns.map(({ text }) => text).join(" ")).toBe(TEXTS.join(" "));
  });

  test("leaves out what Whisper makes of noise", async () => {
    const names = ["Ada", "Bex", "Col", "Dov", "Eli"];
    const segments = [
      { start: 0, end: 1, text: " [BLANK_AUDIO]" },
      { start: 1, end: 2, text: ` ${names.join(", ")}.` },
      { start: 2, end: 3, text: " So long.", no_speech_prob: 0.9, avg_logprob: -1.5 },
      { start: 3, end: 4, text: " Ada, Bex.", no_speech_prob: 0.9, avg_logprob: -0.2 },
    ];
    const server = await speechServer(() => ({ segments }));
    const vault = tempVault({
      ...CONTEXT,
      ...SHORT,
      ...Object.fromEntries(names.map((name) => [`npcs/${name}.md`, ""])),
    });
    expect(await cliOk(vault, ["transcribe", "game.wav", ...server.flags()])).toMatch(
      /# Transcript\n\n\[0:00:04\] Ada, Bex.\n$/,
    );
  });

  test("is only printed without --apply, after saying where the sound goes", async () => {
    const server = await speechServer();
    const vault = tempVault({ ...CONTEXT, "game.wav": longWords(3) });
    const before = vault.state();
    const { stdout, stderr } = await cli(vault, ["transcribe", "game.wav", ...server.flags()]);
    expect(stderr).toContain(`whisper-1 at ${server.url.slice(7)} (OpenAI-compatible server), on this device.`);
    expect(stderr).toContain("1 minute of speech in 3 uploads, from a recording of 2 minutes.");
    expect(stdout).toContain("We reach the Cedar gate.");
    expect(vault.state()).toEqual(before);
  });

  test("flows into the debrief, and stands in for the recording from then on", async () => {
    const server = await speechServer();
    const vault = tempVault({ ...CONTEXT, "2026-03-14 game.wav": longWords(2) });
    const debrief = ["debrief", "2026-03-14 game.wav", ...server.flags()];
    const before = vault.state();
    await cliOk(vault, debrief);
    expect(vault.state()).toEqual(before);

    await cliOk(vault, [...debrief, "--apply"]);
    expect(Object.keys(vault.files()).filter((path) => path.startsWith("transcripts/"))).toEqual([
      "transcripts/2026-03-14 game.md",
    ]);
    expect(vault.read("sessions/session-001-recap.md")).toMatch(/date: "?2026-03-14/);
    expect(vault.state()).toMatchObject(before);

    const edited = vault.read("transcripts/2026-03-14 game.md").replace("Amber", "Ember");
    vault.write({ "transcripts/2026-03-14 game.md": edited });
    expect(await cliOk(vault, ["transcribe", ...debrief.slice(1), "--apply"])).toBe(edited);
    expect(server.uploads).toHaveLength(2);
  });

  test("is private if the recording is", async () => {
    const server = await speechServer();
    const settings = JSON.stringify({ privacy: { folders: ["Hidden"] } });
    const vault = tempVault({
      ...CONTEXT,
      "Hidden/game.wav": SHORT["game.wav"],
      ".obsidian/plugins/session-debrief/data.json": settings,
    });
    const { path } = await transcribed(vault, "Hidden/game.wav", ...server.flags());
    expect(vault.read(path)).toMatch(/^private: true$/m);
  });

  test("needs a server to be named", async () => {
    const { code, stderr } = await cli(tempVault(WIKI), ["debrief", "game.wav"]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("Add --speech-provider")]);
  });
});

describe("failures", () => {
  const game = () => tempVault({ ...CONTEXT, "game.wav": longWords(3) });

  test.each([
    ["a refusal", REJECTED, "rejected the request (status 400: Could not decode)"],
    ["an error with status 200", { error: "failed to read audio data" }, "(failed to read audio data)"],
    ["a web page", new Raw(200, "<html>"), "is not a transcript"],
    ["a lost connection", HANG_UP, "Could not reach"],
  ])("%s is a marked gap and a warning, which the next run fills", async (_, failure, cause) => {
    let isMended = false;
    const server = await speechServer(({ heard }) => (heard[0]!.word === "Birch" && !isMended ? failure : undefined));
    const vault = game();
    const first = await transcribed(vault, "game.wav", ...server.flags());
    expect(first.lines[1]).toBe("0:31 [Gap, inaudible until 0:00:57, as it was not transcribed]");
    expect(first.warnings).toEqual([
      "game.wav could not be transcribed from 0:00:31 to 0:00:57. The transcript marks each gap.",
      expect.stringContaining(cause),
    ]);

    isMended = true;
    server.uploads.length = 0;
    const second = await transcribed(vault, "game.wav", ...server.flags());
    expect([second.path, second.lines.length, second.warnings]).toEqual([first.path, 3, []]);
    expect(server.words()).toEqual(["Birch"]);
  });

  test("filling a gap never overwrites the user's edits", async () => {
    const server = await speechServer((_, index) => (index === 1 ? REJECTED : undefined));
    const vault = game();
    const { path } = await transcribed(vault, "game.wav", ...server.flags());
    const edited = vault.read(path).replace("Amber", "Ember");
    vault.write({ [path]: edited });
    expect((await transcribed(vault, "game.wav", ...server.flags())).path).toBe("transcripts/game-2.md");
    expect(vault.read(path)).toBe(edited);
  });

  test("a busy server is waited for", async () => {
    const server = await speechServer((_, index) =>
      index === 1 ? new Raw(429, "", { "retry-after-ms": "5" }) : undefined,
    );
    expect((await transcribed(game(), "game.wav", ...server.flags())).warnings).toEqual([]);
    expect(server.words()).toEqual(["Amber", "Birch", "Birch", "Cedar"]);
  });

  test("a stop writes no note, and nothing finished is sent again, even once the wiki has new names", async () => {
    const server = await speechServer((_, index) => (index === 1 ? new Raw(402, { err_msg: "No funds" }) : undefined));
    const vault = game();
    const { code, stderr } = await cli(vault, ["transcribe", "game.wav", "--apply", ...server.flags()]);
    expect([code, vault.has("transcripts")]).toEqual([1, false]);
    expect(stderr).toContain(
      "out of credit (status 402: No funds). Check its billing. What has been transcribed is kept",
    );

    vault.write({ "npcs/Odo.md": "" });
    await transcribed(vault, "game.wav", ...server.flags());
    expect(server.words()).toEqual(["Amber", "Birch", "Birch", "Cedar"]);
    await cliJson(vault, ["transcribe", "game.wav", "--fresh", ...server.flags()]);
    expect(server.uploads).toHaveLength(7);
  });

  test("a server that takes nothing is soon given up, and no note of gaps is written", async () => {
    const server = await speechServer(() => REJECTED);
    const vault = tempVault({ ...SHORT, "long.wav": longWords(5) });
    for (const name of ["long.wav", "game.wav"]) {
      const { code, stderr } = await cli(vault, ["transcribe", name, "--apply", ...server.flags()]);
      expect([code, stderr]).toEqual([1, expect.stringContaining("Could not decode")]);
    }
    expect([server.uploads.length, vault.has("transcripts")]).toEqual([4, false]);
  });
});

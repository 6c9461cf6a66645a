import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { brokenLinks, cli, cliJson, cliOk, tempVault } from "../support";

const TRANSCRIPT = "transcripts/session-3.txt";
const CONTEXT = "---\ngm: Noor\nplayers:\n  - name: Hana\n    character: Sefa\n---\n";

const example = () => tempVault().copy("examples/campaign");
const jsonLines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Two evenings that share a miller and nothing else. */
function game(place: "Oxmere" | "Harth") {
  const turns = {
    Oxmere: [
      "Noor: You arrive at the village of Oxmere at dusk. A woman waves you over to the well.",
      "Hana: I ask her name.",
      `Noor: She says, "I'm Maud Ferrow, the miller of Oxmere." Maud Ferrow hands you a brass key.`,
      "Hana: I take the key and thank her.",
      `Noor: Maud Ferrow says, "Lock the mill behind you."`,
      "Hana: I promise Maud Ferrow that we will.",
      "Noor: Maud Ferrow nods and walks off.",
    ],
    Harth: [
      "Noor: By noon you reach the town of Harth, where the market is packing up.",
      "Hana: Is anybody I know around?",
      "Noor: Maud Ferrow is haggling over a sack of barley, and looks up in surprise.",
      "Hana: Then back goes her key, with my apologies.",
      `Noor: "Keep it," Maud Ferrow tells you. "The mill has burnt down."`,
    ],
  };
  return `${turns[place].join("\n")}\n`;
}

describe("the example session", () => {
  test("is previewed without a write, applied as previewed, never applied twice, and undone to the byte", async () => {
    const vault = example();
    const original = vault.state();
    const preview = await cliJson(vault, ["debrief", TRANSCRIPT]);
    expect([vault.state(), vault.has(".session-debrief"), preview.applied]).toEqual([original, false, false]);
    expect(preview.changes).toContainEqual({ path: "sessions/session-003-recap.md", action: "create" });

    expect(await cliOk(vault, ["debrief", TRANSCRIPT, "--apply"])).toMatch(/^Session 003 Debrief Complete\n/);
    const applied = vault.state();
    const changed = Object.keys(applied).filter((path) => path.endsWith(".md") && applied[path] !== original[path]);
    expect(changed).toEqual(preview.changes.map(({ path }) => path).sort());
    expect(brokenLinks(vault.files())).toEqual([]);

    const again = await cli(vault, ["debrief", TRANSCRIPT, "--apply"]);
    expect(again).toEqual({
      code: 0,
      stdout: expect.stringContaining("before"),
      stderr: expect.stringContaining("--redo"),
    });
    expect(vault.state()).toEqual(applied);
    expect((await cliJson(vault, ["undo", "--list"])).history).toHaveLength(1);

    await cliOk(vault, ["undo"]);
    expect(vault.state()).toEqual(original);
    expect(await cli(vault, ["undo"])).toMatchObject({ code: 1, stderr: expect.stringContaining("nothing to undo") });
  });

  test("has a preview that claims no write, and a diff", async () => {
    const { stdout, stderr } = await cli(example(), ["debrief", TRANSCRIPT, "--diff"]);
    expect(stdout).toContain("--- /dev/null\n+++ b/sessions/session-003-recap.md\n@@ -0,0 +1,");
    expect(stdout).toContain("-last_seen: Session 002\n+last_seen: Session 003\n");
    expect(stdout).not.toMatch(/Complete|Files created/);
    expect(stderr).toContain("Nothing was written");
  });

  test("can leave out an item by its id", async () => {
    const vault = example();
    const id = /\[x\] Tobin Ashgrove .*<(.+)>/.exec(await cliOk(vault, ["debrief", TRANSCRIPT, "--items"]))[1];
    const { changes } = await cliJson(vault, ["debrief", TRANSCRIPT, "--untick", id]);
    const npcs = changes.map(({ path }) => path).filter((path) => /tobin|yeva/.test(path));
    expect(npcs).toEqual(["npcs/yeva-stroud.md"]);
  });

  test("takes its number, title and date from the flags", async () => {
    const vault = example();
    const flags = ["--session", "7", "--title", "Cold Tongs", "--date", "2026-03-06", "--from-memory", "--apply"];
    await cliOk(vault, ["debrief", TRANSCRIPT, ...flags]);
    const recap = vault.read("sessions/session-007-recap.md");
    for (const text of ["Cold Tongs", "date: 2026-03-06", "reconstructed_from_memory: true"])
      expect(recap).toContain(text);
  });

  test("offers as many passages as the flag allows, else the plugin's settings", async () => {
    const vault = example().write({ ".obsidian/plugins/session-debrief/data.json": '\ufeff{"maxEvents": 4}' });
    expect((await cliJson(vault, ["debrief", TRANSCRIPT])).passages).toHaveLength(4);
    expect((await cliJson(vault, ["debrief", TRANSCRIPT, "--max-events", "2"])).passages).toHaveLength(2);
  });

  test("follows the vault's choice of Markdown links", async () => {
    const vault = example().write({ ".obsidian/app.json": '{"useMarkdownLinks": true}' });
    await cliOk(vault, ["debrief", TRANSCRIPT, "--apply"]);
    expect(vault.read("sessions/session-003-recap.md")).toMatch(/\[Yeva Stroud\]\(.*yeva-stroud\.md\)/);
    expect(brokenLinks(vault.files())).toEqual([]);
  });
});

describe("a backlog", () => {
  const backlog = () =>
    tempVault({ "campaign-context.md": CONTEXT, "in/s-2.txt": game("Oxmere"), "in/s-10.txt": game("Harth") });

  test("is previewed as it would be applied, each session knowing the one before", async () => {
    const vault = backlog();
    const command = ["debrief", "in/s-2.txt", "in/s-10.txt", "--json"];
    const previewed = await cli(vault, command);
    expect(previewed.stderr).toContain("[2/2] in/s-10.txt");
    const applied = jsonLines(await cliOk(vault, [...command, "--apply"]));
    expect(jsonLines(previewed.stdout)).toEqual(applied.map((session) => ({ ...session, applied: false })));
    const knowsMaud = ({ entities }) => entities.find(({ name }) => name === "Maud Ferrow").known;
    expect(applied.map((each) => [each.session, knowsMaud(each)])).toEqual([
      [2, false],
      [10, true],
    ]);
  });

  test.each([[["in/s-10.txt", "in/s-2.txt"]], [["in/s-*.txt"]]])(
    "%j is read by number, from --session on",
    async (files) => {
      const vault = backlog();
      await cliOk(vault, ["debrief", ...files, "--session", "5", "--apply"]);
      expect(vault.read("sessions/session-005-recap.md")).toContain("source: in/s-2.txt");
      expect(vault.read("sessions/session-006-recap.md")).toContain("source: in/s-10.txt");
    },
  );

  test.each([
    [["game (1).txt", "game.txt"], "game.txt"],
    [["part four.txt", "part three.txt"], "part three.txt"],
  ])("%j starts with %s", async (files, first) => {
    const vault = backlog().write({ [files[0]]: game("Oxmere"), [files[1]]: game("Harth") });
    expect((await cli(vault, ["debrief", ...files])).stderr).toContain(`[1/2] ${first}`);
  });

  test("that is run twice at once gives each transcript a session of its own", async () => {
    const vault = backlog().write({ "in/dusk.txt": game("Oxmere"), "in/noon.txt": game("Harth") });
    await Promise.all(["in/dusk.txt", "in/noon.txt"].map((file) => cliOk(vault, ["debrief", file, "--apply"])));
    const sources = ["001", "002"].map(
      (number) => /^source: (.+)/m.exec(vault.read(`sessions/session-${number}-recap.md`))[1],
    );
    expect(sources.sort()).toEqual(["in/dusk.txt", "in/noon.txt"]);
  });

  test("with a mistyped name writes nothing", async () => {
    const vault = backlog();
    expect((await cli(vault, ["debrief", "in/s-2.txt", "in/s-11.txt", "--apply"])).code).toBe(1);
    expect(vault.has("sessions")).toBe(false);
  });

  test("can be the parts of one session", async () => {
    const sessions = jsonLines(await cliOk(backlog(), ["debrief", "in/s-2.txt", "in/s-10.txt", "--join", "--json"]));
    expect(sessions).toHaveLength(1);
    expect(sessions[0].entities.map(({ name }) => name)).toEqual(expect.arrayContaining(["Oxmere", "Harth"]));
  });

  test("in one file stops until told to split it or not", async () => {
    const both = `Session 1\n\n${game("Oxmere").repeat(6)}\nSession 2\n\n${game("Harth").repeat(6)}`;
    const vault = backlog().write({ "both.txt": both });
    const asked = await cli(vault, ["debrief", "both.txt", "--apply"]);
    expect(asked).toEqual({ code: 3, stdout: "", stderr: expect.stringMatching(/--split[^]*--double/) });
    expect(jsonLines(await cliOk(vault, ["debrief", "both.txt", "--double", "--json"]))).toHaveLength(1);
    const parts = jsonLines(await cliOk(vault, ["debrief", "both.txt", "--split", "--json"]));
    expect(parts.map(({ session }) => session)).toEqual([1, 2]);
  });
});

test("a guessed answer is shown, and --answer replaces it", async () => {
  const vault = tempVault({ "campaign-context.md": CONTEXT, "a.txt": game("Oxmere").replaceAll("Noor:", "owl_77:") });
  expect((await cli(vault, ["debrief", "a.txt"])).stderr).toContain("--answer 'speaker:owl_77=");
  const { stderr } = await cli(vault, ["debrief", "a.txt", "--answer", "speaker:owl_77=GM", "--apply"]);
  expect([stderr, vault.read("glossary.md")]).toEqual([
    expect.stringMatching(/^No model read this/),
    expect.stringContaining("owl"),
  ]);
  expect((await cli(vault, ["debrief", "a.txt", "--answer", "redo=maybe"])).stderr).toContain("one of: skip, redo");
});

describe("finding things", () => {
  test("text from outside the vault, or from standard input, is saved in it", async () => {
    const vault = tempVault({ "campaign-context.md": CONTEXT });
    await cliOk(vault, ["debrief", tempVault({ "a.txt": game("Oxmere") }).path("a.txt"), "--apply"]);
    await cliOk(vault, ["debrief", "-", "--apply"], { stdin: game("Harth") });
    const saved = Object.entries(vault.files()).filter(([path]) => path.startsWith("transcripts/"));
    expect(saved.map(([, text]) => text.split("txt\n")[1].replace("\n```\n", "")).sort()).toEqual([
      game("Harth"),
      game("Oxmere"),
    ]);
  });

  test("the vault is the one around the current folder, else around the file", async () => {
    const vault = example();
    expect((await cliJson(vault, ["debrief", "session-3.txt"], { cwd: vault.path("transcripts") })).session).toBe(3);
    expect((await cliJson(tempVault(), ["debrief", vault.path(TRANSCRIPT)])).session).toBe(3);
  });

  test.skipIf(process.platform === "win32")("a vault may be named through a link", async () => {
    const [vault, home] = [example(), tempVault()];
    symlinkSync(vault.root, home.path("notes"));
    await cliOk(home, ["debrief", `notes/${TRANSCRIPT}`, "--vault", "notes", "--apply"]);
    expect(vault.read("sessions/session-003-recap.md")).toContain(`source: ${TRANSCRIPT}`);
  });

  test("of several campaigns, the flag or the current folder picks one", async () => {
    const vault = tempVault({
      ".obsidian/app.json": "{}",
      "north/campaign-context.md": CONTEXT,
      "south/campaign-context.md": CONTEXT,
    });
    const stdin = game("Oxmere");
    expect(await cli(vault, ["debrief", "-"], { stdin })).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("--campaign"),
    });
    const named = await cliJson(vault, ["debrief", "-", "--campaign", "south"], { stdin });
    const around = await cliJson(vault, ["debrief", "-"], { stdin, cwd: vault.path("north") });
    expect([named, around].map(({ changes }) => changes[0].path.split("/")[0])).toEqual(["south", "north"]);
  });
});

test.each([
  ["no context", { "campaign-context.md": null }, [], 1, /campaign-context\.md[^]*session-debrief init/],
  ["broken YAML", { "campaign-context.md": "---\ngm: [\n---\n" }, [], 1, /campaign-context\.md/],
  ["an empty file", { "a.txt": "" }, [], 1, /a\.txt.*empty/],
  [
    "a binary file",
    { "a.txt": Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 1]) },
    [],
    1,
    /a\.txt/,
  ],
  ["broken settings", { ".obsidian/plugins/session-debrief/data.json": "{" }, [], 1, /data\.json/],
  ["a missing vault", {}, ["--vault", "nowhere"], 1, /nowhere does not exist/],
  ["an impossible date", {}, ["--date", "2026-02-30"], 2, /--date: /],
  ["a session that is no number", {}, ["--session", "soon"], 2, /--session: /],
  ["no number of events", {}, ["--max-events", "0"], 2, /--max-events takes a whole number/],
  ["an unknown item", {}, ["--tick", "nobody"], 2, /no item "nobody"/],
  ["one title for two sessions", {}, ["a.txt", "--title", "Twice"], 2, /--title fits one session/],
])("%s is explained, and nothing is written", async (_, files, flags, code, message) => {
  const all = Object.entries({ "campaign-context.md": CONTEXT, "a.txt": game("Oxmere"), ...files });
  const vault = tempVault(Object.fromEntries(all.filter(([, content]) => content !== null)));
  const before = vault.state();
  const result = await cli(vault, ["debrief", "a.txt", "--apply", ...flags]);
  expect(result).toEqual({ code, stdout: "", stderr: expect.stringMatching(message) });
  expect(vault.state()).toEqual(before);
});

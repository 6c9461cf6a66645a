import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cli, tempVault } from "../support";
import { FILES, firstMilestone, LONG_TRANSCRIPT, READING, runLoop, turnsIn } from "./session";

const LONG = { "game.txt": LONG_TRANSCRIPT };

function setUp(files = {}, flags: string[] = []) {
  const folder = tempVault({});
  // A new vault each time: the prompts' names must not depend on where it is.
  const debrief = (more: string[] = []) =>
    cli(tempVault({ ...FILES, ...files }), [
      "debrief",
      "game.txt",
      "--json",
      "--exchange",
      folder.root,
      ...flags,
      ...more,
    ]);
  const save = (name: string, content) => folder.write({ [name]: content });
  const beside = (prompt: string, ending = "reply.json") => prompt.replace("prompt.md", ending);
  const isOpen = (name) =>
    name.endsWith(".prompt.md") && !folder.has(beside(name)) && !folder.has(beside(name, "split"));
  const waiting = () => readdirSync(folder.root).filter(isOpen);
  const answer = (respond) => {
    for (const name of waiting()) save(beside(name), JSON.stringify(respond({ prompt: folder.read(name) })));
  };
  return { folder, save, debrief, waiting, answer, beside };
}

test("a four-hour game is one prompt", async () => {
  const turn = (index) =>
    `${["Dana", "Ben", "Ola"][index % 3]}: We pass milestone ${index} and the rain falls on the hedges by the long road.\n`;
  const game = Array.from({ length: 4600 }, (_, index) => turn(index)).join("");
  const { folder, debrief, waiting } = setUp({ "game.txt": game });
  expect([game.replace(/^\w+: /gm, "").length > 300_000, (await debrief()).code]).toEqual([true, 3]);
  expect(waiting().map((name) => turnsIn(folder.read(name)).length)).toEqual([4600]);
});

test("with a small context all the parts are handed out at once, and it exits 3 until they are answered", async () => {
  const { debrief, waiting, answer } = setUp(LONG, ["--context-size", "4096"]);
  expect(await debrief()).toMatchObject({ code: 3, stdout: "" });
  const first = waiting();
  expect(first.length).toBeGreaterThan(2);
  expect(first[0]).toMatch(/^[0-9a-f]{16}\.prompt\.md$/);
  expect([(await debrief(["--date", "2031-05-06"])).code, waiting()]).toEqual([3, first]);

  answer(firstMilestone);
  expect([(await debrief()).code, waiting().length]).toEqual([3, 1]);
  answer(firstMilestone);
  const { code, stdout } = await debrief();
  expect([code, JSON.parse(stdout).events.length]).toEqual([0, first.length]);
});

test("a prompt that the chat refuses comes in halves", async () => {
  const { folder, save, debrief, waiting, answer, beside } = setUp(LONG);
  expect((await debrief()).stderr).toContain("<hash>.split");
  save(beside(waiting()[0], "split"), "");
  await debrief();
  const halves = waiting().map((name) => turnsIn(folder.read(name)));
  expect([halves.length, new Set(halves.flat()).size]).toEqual([2, 120]);
  answer(firstMilestone);
  await debrief();
  answer(firstMilestone);
  expect(JSON.parse((await debrief()).stdout).events).toHaveLength(2);
});

test.each([
  ["", "is empty"],
  ["I would rather not.", "holds no JSON"],
  [JSON.stringify(READING).slice(0, 60), "breaks off before its end"],
  [JSON.stringify(READING).slice(0, 1600), "breaks off before its end"],
  [JSON.stringify({ tale: "A tale", moral: "None" }), "is not the JSON that the prompt asks for"],
  [JSON.stringify({ entities: [], scenes: [], title: "" }), "has the right form but reports nothing"],
])("a bad reply file is named, and can be replaced: %#", async (reply, fault) => {
  const { folder, save, debrief, waiting, beside } = setUp();
  await debrief();
  const file = beside(waiting()[0]);
  save(file, reply);
  expect(await debrief()).toMatchObject({ code: 1, stderr: expect.stringContaining(`${file} ${fault}`) });
  expect(folder.read(file)).toBe(reply);
  save(file, JSON.stringify(READING));
  expect((await debrief()).code).toBe(0);
});

test("the prompt itself, or one reply given twice, is no reply", async () => {
  const { folder, save, debrief, waiting, answer, beside } = setUp(LONG, ["--context-size", "4096"]);
  await debrief();
  const [name] = waiting();
  save(beside(name), folder.read(name));
  answer(() => READING);
  expect((await debrief()).stderr).toSatisfy(
    (text) => /is the prompt itself/.test(text) && /is the same as/.test(text),
  );
});

const json = JSON.stringify(READING, null, 1);
const fenced = (text) => `\`\`\`json\n${text}\n\`\`\``;
const cut = json.indexOf("pips to cross");
const entry = json.lastIndexOf("{", cut);
const [head, rest] = [json.slice(0, cut), json.slice(cut)];

test.each([
  ["with a byte order mark and CRLF", [Buffer.from(`\ufeff${json.replaceAll("\n", "\r\n")}`)]],
  ["as UTF-16", [Buffer.from(`\ufeff${json}`, "utf16le")]],
  ["with the chat's own words around it", [`Sure!\n\n${fenced(json)}\nCopy code`]],
  ["after an example in a block of its own", [`Like ${"\n"}${fenced('{"n": 1}')}\nHere:\n${fenced(json)}`]],
  ["in two pieces", [head, rest]],
  ["in two pieces with CRLF", [head, rest].map((text) => `${text}\n`.replaceAll("\n", "\r\n"))],
  [
    "in fenced pieces",
    [`Here it is:\n${fenced(head)}`, `Continuing where I stopped:\n\n${fenced(rest)}\nThat is all.`],
  ],
  ["in pieces that share one fence", [`\`\`\`json\n${head}`, `${rest}\n\`\`\`\nThat is all.`]],
  ["in pieces in one file", [`${fenced(head)}\nContinuing:\n${fenced(rest)}`]],
  ["with a lead-in on the same line", [head, `continuing: ${rest}`]],
  ["with a lead-in and dots", [head, `Sure, here is the rest.\n...${rest}`]],
  ["with its last words repeated", [head, json.slice(cut - 14)]],
  ["with its last entry repeated and not indented", [head, json.slice(entry).replace(/\n */g, "")]],
  ["with its last entry begun again in other words", [head.replace("Tansy paid", "She gave"), json.slice(entry)]],
  ["and then given whole again", [head.replace("Tansy paid", "She gave"), json]],
  ["in three pieces", [json.slice(0, 300), json.slice(280, cut), fenced(json.slice(entry))]],
])("a reply saved %s gives what a clean one gives", async (_, pieces) => {
  const { save, debrief, waiting, beside } = setUp();
  await debrief();
  const [name] = waiting();
  save(beside(name), json);
  const clean = await debrief();
  for (const [index, piece] of pieces.entries()) {
    const file = beside(name, index === 0 ? "reply.json" : `reply.${index + 1}.json`);
    if (index > 0) expect((await debrief()).stderr).toContain(file);
    save(file, piece);
  }
  expect(await debrief()).toMatchObject({ code: 0, stdout: clean.stdout });
});

test("a reply may be cut anywhere, and go on from there or from further back", async () => {
  const { run } = await runLoop(() => null, { provider: "exchange" });
  const saved = async (...texts: string[]) => {
    const written: string[] = [];
    const store = { read: async () => null, list: async () => [], write: async (_, text) => void written.push(text) };
    const pieces = texts.map((text) => Buffer.from(text));
    await run({ store, exchange: async ([{ hash, rejected }]) => (rejected ? null : [{ hash, pieces }]) });
    return written[0];
  };
  const reply = JSON.stringify(READING);
  const clean = await saved(reply);
  expect(clean).toContain("Tansy paid Odo Quill");
  const overlaps = fc.oneof(fc.constant(0), fc.integer({ min: 25, max: 200 }));
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 200, max: reply.length - 1 }), overlaps, async (at, overlap) => {
      expect(await saved(fenced(reply.slice(0, at)), fenced(reply.slice(at - overlap)))).toBe(clean);
    }),
    { seed: 1, numRuns: 150 },
  );
});

describe("--model-command", () => {
  /** The script gets the prompt as `prompt`, and each prompt is noted. */
  function assistant(script: string, files = {}) {
    const prelude = `const fs = require("fs"), prompt = fs.readFileSync(0, "utf8");
      fs.appendFileSync(".prompts", JSON.stringify(prompt) + "\\n");`;
    const vault = tempVault({ ...FILES, ...files, ".assistant.cjs": `${prelude}\n${script}` });
    const command = `"${process.execPath}" .assistant.cjs`;
    const debrief = (...more) => cli(vault, ["debrief", "game.txt", "--json", "--model-command", command, ...more]);
    const prompts = () =>
      vault
        .read(".prompts")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    return { vault, debrief, prompts };
  }

  test("gets the prompt on its input, and is not run again for an apply", async () => {
    const { vault, debrief, prompts } = assistant(
      `console.error("Thinking"); console.log(${JSON.stringify(fenced(json))})`,
    );
    const { stdout, stderr } = await debrief();
    expect(JSON.parse(stdout).events).toHaveLength(3);
    expect(stderr).toContain("The model command, and wherever that sends it");
    await debrief("--apply", "--voice", "archivist");
    expect(vault.read("sessions/session-001-recap.md")).toContain("Dusk found them");
    expect(prompts()).toEqual([expect.stringContaining("The wheel is still")]);
  });

  test.each([
    ['console.error("Not signed in"); process.exit(2)', "ended with exit code 2 (Not signed in)", 1],
    ['console.log("Hello!")', "The model command's output holds no JSON", 2],
  ])("that fails is explained: %s", async (script, message, runs) => {
    const { debrief, prompts } = assistant(script);
    expect(await debrief("--apply")).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
    expect(prompts()).toHaveLength(runs);
  });

  test("that finds the prompt too long gets half", async () => {
    const { debrief, prompts } = assistant('console.log("Prompt is too long"); process.exit(1)', LONG);
    expect((await debrief()).stderr).toContain("too much for the model command");
    expect(prompts().map((prompt) => Math.round(120 / turnsIn(prompt).length))).toEqual([1, 2, 4, 8]);
  });

  test("that takes too long is stopped", async () => {
    const { debrief } = assistant("setInterval(() => {}, 1000)");
    expect((await debrief("--timeout", "1")).stderr).toContain("did not end within 1 s");
  });

  test("is one of the ways that a debrief without a model names", async () => {
    const { stderr } = await cli(tempVault(FILES), ["debrief", "game.txt"]);
    expect(stderr).toMatch(/full recap[^]*--exchange[^]*--model-command[^]*--provider/);
  });
});

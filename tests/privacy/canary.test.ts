// Plants a made-up name in every kind of private place, runs every workflow, and looks at everything that leaves.

import { readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { cliOk, tempVault, type TempVault } from "../support";
import { modelServer } from "../support/model-server";
import { parrot } from "./parrot";
import { seeded } from "./table";

const SEEDS = Array.from({ length: Number(process.env.CANARY_SEEDS ?? 3) }, (_, seed) => seed + 1);
/** Every private name holds the one, and every name that is off the record the other. */
const [PRIVATE, OFF] = [/vexm/i, /zorq/i];
/** Said in the open, to show that each check can see a name. */
const OPEN = "Brindlemoor";
const PRIVACY = { headings: ["Plans"], callouts: ["secret"], tags: ["gm-only, spoiler"], folders: ["npcs/unmet"] };

/** Each ends where the next heading of this level starts. */
const PRIVATE_BLOCKS = [
  (secret: string) => `%% ${secret} %%`,
  (secret: string) => `%%\n${secret}\n%%`,
  (secret: string) => `## DM Secrets\n\n${secret}\n\n### More\n\n- ${secret}`,
  (secret: string) => `> [!note] GM Secrets\n> ${secret}`,
  (secret: string) => `- **DM Secrets:** ${secret}`,
  (secret: string) => `## Plans for later\n\n${secret}`,
  (secret: string) => `> [!secret]\n> ${secret}`,
  (secret: string) => `- ${secret} #spoiler`,
];

const PLAY = [
  [
    `Dana: You reach ${OPEN} at dusk. The wheel is still and the doors are barred.`,
    'Dana: A toll keeper leans out. "I am Odo Quill. The crossing costs two hundred pips."',
    "Ben: I hand over the two hundred pips and ask Odo Quill about the barred doors.",
    "Dana: Odo Quill is an elf. He says that the Tallow Guild took the miller.",
    "Ola: Burdock swears on his needle that he will bring the miller home.",
    "Dana: The Grey Peddler waves from the reeds. The Grey Peddler sells you a lamp for ten pips.",
    "Dana: Nan Thistle bars the door behind you, and Nan Thistle tells you to keep quiet.",
    "Dana: The Ferry Mouse rows you across, and the Ferry Mouse asks for no pay.",
  ],
  [
    `Dana: You leave ${OPEN} at dawn, and Odo Quill walks with you to the weir.`,
    "Ben: I ask the Grey Peddler where the Tallow Guild keeps its prisoners.",
    "Dana: The Grey Peddler points to Farthing. You find a silver key under the weir.",
    "Ola: Burdock decides to trust Nan Thistle with the key, and I give it to her.",
    "Dana: Nan Thistle promises to meet you in Farthing before the next moon.",
    "Ben: I thank the Ferry Mouse, and we take the road to Farthing together.",
  ],
];

function plant(seed: number) {
  const random = seeded(seed);
  let names = 0;
  const name = (stem = "Vexm") => `${stem}${"aeiou"[names % 5]}${"lnrstdkbfg"[Math.floor(names++ / 5) % 10]}or`;
  const secret = () => `Odo Quill killed ${name()} in ${OPEN}, and Burdock lost an eye to ${name()}.`;
  let blocks = random(PRIVATE_BLOCKS.length);
  const block = () => PRIVATE_BLOCKS[blocks++ % PRIVATE_BLOCKS.length](secret());
  const note = (open: string) => `${open}\n\n${block()}\n\n## Notes\n\nNothing more.\n\n${block()}\n\n## Last\n`;

  const sessions = PLAY.map((turns, at) => {
    const [turn, sentence] = [`My landlord ${name("Zorq")} sold the flat.`, `My sister ${name("Zorq")} is ill.`];
    const lines = [...turns];
    lines[random(lines.length)] += ` ${sentence} Let us go on.`;
    lines[random(lines.length)] += ` %% ${secret()} %%`;
    const place = 1 + random(lines.length - 1);
    lines.splice(place, 0, `${lines[place - 1].startsWith("Ola") ? "Ben" : "Ola"}: ${turn}`);
    const text = `${lines.join("\n\n")}\n\n${block()}\n`;
    return { path: `transcripts/night-${"ab"[at]}.md`, text, marks: ["--off-record", turn, "--off-record", sentence] };
  });
  const wholly = {
    [`npcs/unmet/${name()}.md`]: `---\naliases: [The Grey Peddler]\n---\n${secret()}\n`,
    [`npcs/${name()}.md`]: `---\naliases: [Nan Thistle]\ntags: [gm-only]\n---\n${secret()}\n`,
    [`npcs/${name()}.md`]: `---\naliases: [Ferry Mouse]\nprivate: true\nstatus: dead\n---\n${secret()}\n`,
    [`campaign-arc/${name()}.md`]: `#spoiler\n\n${secret()}\n`,
  };
  const players = "players:\n  - { name: Ben, character: Tansy Reed }\n  - { name: Ola, character: Burdock }";
  const files: Record<string, string> = {
    [`${[".obsidian", ".config"][random(2)]}/plugins/session-debrief/data.json`]: JSON.stringify({ privacy: PRIVACY }),
    "campaign-context.md": note(`---\nsystem: Mausritter %% ${name()} %%\ngm: Dana\n${players}\n---`),
    "npcs/odo-quill.md":
      note(`---\nname: Odo Quill %% ${name()} %%\naliases:\n  - Odo %% ${name()} %%\n---\nHe keeps the toll.`) +
      `\n## DM Secrets\n\nOdo Quill is a dwarf who serves ${name()}.\n`,
    "locations/farthing.md": note("A town in the north."),
    "factions/tallow-guild.md": note("They make candles."),
    "characters/burdock.md": note("# Burdock\n\nA tailor."),
    "campaign-arc/the-missing-miller.md": note("The miller is gone."),
    "threads.md": note("- The owl: it still hunts."),
    "timeline.md": note("- The flood came."),
    "sessions/session-001-recap.md": note("# Session 1\n\n## Events\n\n- Burdock escaped the owl."),
    "logs/notes.md": note(`Burdock lost his needle in ${OPEN} and swore revenge.`),
    "chats/chat.md": `## User\n\nThe ${OPEN} import fails on empty rows. Ask ${name("Zorq")} about my rent.\n\n## Claude\n\nI fixed the loop in \`import.py\`. %% ${secret()} %%\n`,
    ...Object.fromEntries(sessions.map(({ path, text }) => [path, text])),
    ...wholly,
  };
  const aside = /Ask \w+ about my rent\./.exec(files["chats/chat.md"])![0];
  return { files, sessions, aside, wholly: Object.keys(wholly), random };
}

/** Without the lines that the file had to begin with, its comments and the sections that a debrief makes private. */
function writtenInTheOpen(text: string, planted = "") {
  const own = new Set(planted.split("\n"));
  const written = text.split("\n").filter((line) => !own.has(line));
  return written.join("\n").replace(/%%[^]*?%%|^### DM Secrets\n[^]*?(?=^#|$(?![^]))/gm, "");
}

function stored(vault: TempVault) {
  const names = readdirSync(vault.path(".session-debrief"), { recursive: true, encoding: "utf8" });
  const paths = names.map((name) => `.session-debrief/${name}`).filter((path) => statSync(vault.path(path)).isFile());
  return paths.map((path) => [path, vault.read(path)]);
}

test.each(SEEDS)("no secret leaves the GM, seed %i", async (seed) => {
  const { files, sessions, aside, wholly, random } = plant(seed);
  const vault = tempVault(files);
  const server = await modelServer(parrot);
  const model = [...server.flags(), "--context-size", "32768"];
  const run = (...args: string[]) => cliOk(vault, args);
  const handedOn: Record<string, string> = {};
  const handOn = async (...args: string[]) => (handedOn[args.join(" ")] = await run(...args));
  const fieldsOf = async (fields: string[], ...args: string[]) => {
    const result = JSON.parse(await run(...args, "--json", "--apply"));
    return (handedOn[args.join(" ")] = JSON.stringify(fields.map((field) => result[field])));
  };

  const byModel = random(2);
  for (const [at, { path, text, marks }] of sessions.entries()) {
    await run("debrief", path, ...marks, ...(at === byModel ? model : []), "--recall", "--apply");
    vault.write({ [path]: (files[path] = text.replace("and", "und")) });
    await run("debrief", path, "--redo", ...model, "--apply");
    await run("progression", path, ...model, "--apply");
    await run("recall", "add", path, ...(at === byModel ? [] : model), "--apply");
    expect(await fieldsOf(["messages"], "player-recap", "--session", String(at + 2))).toContain(OPEN);
  }
  await run("progression", "logs/notes.md", ...(byModel ? model : []), "--apply");
  const summary = ["summary", "chats/chat.md", "--project", "mill", "--off-record", aside];
  await fieldsOf(["ticketComment", "prSummary"], ...summary, ...(byModel ? model : []));
  await run("recall", "add", "chats/chat.md", "--date", "2026-03-01", "--apply");
  for (const command of ["prep", "ledger", "overview"]) await run(command, "--apply");
  expect(await fieldsOf(["prompt"], "vocabulary")).toContain("Odo Quill");
  expect(await handOn("recall", "search", `${OPEN} killed eye`, "--context", "--limit", "50")).toContain(OPEN);
  await handOn(
    "recall",
    "search",
    "landlord sister rent peddler dwarf",
    "--context",
    "--limit",
    "50",
    ...server.flags(),
  );
  const forTheGm = await run("recall", "search", "killed landlord sister rent", "--json", "--limit", "50");

  const requests = server.requests.map(({ body }) => JSON.stringify(body));
  const after = Object.entries(vault.files());
  const written = after.filter(([path]) => !wholly.includes(path));
  const inTheOpen = written.map(([path, text]) => [path, `${path}\n${writtenInTheOpen(text, files[path])}`]);
  const leaks = (pattern: RegExp, texts: string[][]) =>
    texts.flatMap(([place, text]) => {
      const found = new RegExp(`.{0,80}${pattern.source}.{0,30}`, "i").exec(text);
      return found ? [`${place}: ${found[0]}`] : [];
    });
  const leaving = [...requests.map((body) => ["request", body]), ...Object.entries(handedOn), ...inTheOpen];
  expect(leaks(PRIVATE, leaving)).toEqual([]);
  const unplanted = after.filter(([path, text]) => text !== files[path]);
  expect(leaks(OFF, [...leaving, ...unplanted, ...stored(vault), ["search", forTheGm]])).toEqual([]);

  expect(server.requests.filter(({ prompt }) => prompt.includes(OPEN)).length).toBeGreaterThan(5);
  expect(server.requests.some(({ path }) => path === "/api/embed")).toBe(true);
  expect(forTheGm).toMatch(PRIVATE);
});

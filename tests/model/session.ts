// A short session, and what a careful model would say of it. The replies are written here, not by a model.

import { readdirSync, readFileSync } from "node:fs";
import { httpTransport, sleep } from "../../plugin/cli/model/http.mts";
import { startDebrief } from "../../plugin/src/shell/debrief";
import { consult } from "../../plugin/src/shell/model/run";
import { cli, open, tempVault } from "../support";
import { modelServer, type Received } from "../support/model-server";

export const CONTEXT = `---
system: Mausritter
house_rules: [Torches last two turns]
gm: Dana
party: [The Ditch Crew]
players:
  - { name: Ben, character: Tansy Reed, class: scout }
  - { name: Ola, character: Burdock }
---
`;

export const TURNS = [
  "Dana: Before we start, next week we play on Friday. Last time you escaped the owl.",
  "Dana: You reach Millrace at dusk. The wheel is still and the doors are barred.",
  'Dana: A one-eyed toll keeper leans out. "I am Odo Quill. The crossing costs two hundred pips."',
  "Ben: I hand over the two hundred pips and ask about the barred doors.",
  'Dana: Odo whispers, "The Tallow Guild took the miller, and they will not give him back."',
  "Ola: Burdock swears on his needle that he will bring the miller home.",
  "Dana: Mother Sedge waves from the reeds, alive and well, and points you north toward Farthing.",
  "Ola: My landlord Przemek is raising the rent again, by the way.",
  "Dana: Remind me to draw the cellar map before next week.",
];
export const TRANSCRIPT = `${TURNS.join("\n")}\n`;

export const SEDGE = `---
name: Mother Sedge
status: dead
---

## At a Glance

She drowned in the spring flood. %%HIDDEN-COMMENT%%

## DM Secrets

HIDDEN-SECTION
`;

export const FILES = { "campaign-context.md": CONTEXT, "game.txt": TRANSCRIPT, "npcs/mother-sedge.md": SEDGE };

/** A fact goes by the number of the turn that it cites. */
export const said = (turn: number, quote: string, text: string, more = {}) => ({
  n: turn,
  text,
  cite: [`${turn}: ${quote}`],
  ...more,
});

export const entity = (name: string, kind: string, more = {}) => ({ name, kind, standing: "present", ...more });

/** The part of a reply that holds these events. */
export const scene = (...events) => ({ scenes: [{ title: "At the toll", events }] });

export const ARRIVAL = said(2, "You reach Millrace at dusk", "The party reached Millrace at dusk.", {
  about: ["Millrace"],
  lasting: true,
});

export const EVENTS = [
  ARRIVAL,
  said(4, "I hand over the two hundred pips", "Tansy paid Odo Quill 200 pips to cross.", { about: ["Odo"] }),
  said(7, "Mother Sedge waves from the reeds", "Mother Sedge waved from the reeds, alive.", {
    about: ["Mother Sedge"],
    lasting: true,
  }),
];

export const READING = {
  play_starts: 2,
  entities: [
    entity("Odo Quill", "npc", {
      ...said(3, "A one-eyed toll keeper leans out", "He keeps the crossing at Millrace."),
      aliases: ["Odo"],
      role: "toll keeper",
      pronouns: "he/him",
      facts: [
        said(5, "Odo whispers", "Whispers when he speaks of the guild.", { field: "manner" }),
        said(3, "The crossing costs two hundred pips", "businesslike: helps once paid", { field: "attitude" }),
      ],
    }),
    entity("Millrace", "location", said(2, "The wheel is still and the doors are barred", "A mill with barred doors.")),
    entity("Tallow Guild", "faction", { standing: "absent" }),
    entity("Farthing", "location", { standing: "passing" }),
    entity("Mother Sedge", "npc"),
    entity("Tansy", "npc"),
  ],
  ...scene(...EVENTS),
  discoveries: [
    said(5, "The Tallow Guild took the miller", "The Tallow Guild took the miller.", {
      about: ["Tallow Guild"],
      source: "Odo Quill",
    }),
  ],
  moments: [
    said(6, "swears on his needle that he will bring the miller home", "Burdock swore to bring the miller home.", {
      character: "Burdock",
    }),
  ],
  rewards: [said(4, "I hand over the two hundred pips", "the toll", { n: 8, item: "200 pips", fate: "spent" })],
  threads: [
    said(5, "they will not give him back", "The guild holds the miller.", {
      name: "The missing miller",
      change: "new",
    }),
  ],
  stopped: [said(7, "points you north toward Farthing", "To go north.", { n: 9, kind: "plan" })],
  best_moments: [{ line: 3, quote: "I am Odo Quill.", speaker: "Odo Quill", when: "Leaning out of his window" }],
  gm_notes: [said(9, "draw the cellar map before next week", "Draw the cellar map.", { kind: "reminder" })],
  title: "The Toll at Dusk",
  summary: [{ text: "The party reached Millrace at dusk.", from: [2] }],
  story: [
    [
      { text: "Dusk found them at Millrace.", from: [2] },
      { text: "Tansy counted out 200 pips.", from: [4] },
    ],
    [{ text: "And from the reeds, Mother Sedge waved.", from: [7] }],
  ],
};

export const isReading = (prompt: string) => prompt.includes("<transcript>");

/** The answer to the last request for a session that was read in parts. It tells the first fact. */
export function told(prompt: string) {
  const [, number, text] = /^(\d+) (.*)$/m.exec(prompt.split("<facts>")[1] ?? "") ?? [];
  const sentences = [{ text, from: [Number(number)] }];
  return { title: "The Toll at Dusk", summary: sentences, story: [sentences] };
}

export const careful = ({ prompt }: Pick<Received, "prompt">) => (isReading(prompt) ? READING : told(prompt));

/** A campaign, a server that answers with `respond`, and the debrief of the one through the other. */
export async function setUp(respond: Parameters<typeof modelServer>[0] = careful, files = {}, provider = "ollama") {
  const vault = tempVault({ ...FILES, ...files });
  const server = await modelServer(respond);
  const debrief = async (flags: string[] = [], env = {}) => {
    const run = await cli(vault, ["debrief", "game.txt", "--json", ...server.flags(provider), ...flags], { env });
    return { ...run, result: run.code === 0 ? JSON.parse(run.stdout) : null };
  };
  return { vault, server, debrief };
}

export const accessTo = (server, job, config = {}) => ({
  config: { provider: "openai", model: "test-model", baseUrl: server.url, ...config },
  key: null,
  store: job.workspace.files.store,
  transport: httpTransport,
  sleep,
  consent: async () => true,
  exchange: async () => null,
});

/** Runs the shell's loop with the waits between tries noted instead of waited. */
export async function runLoop(respond, { provider = "openai", files = {}, ...more } = {}) {
  const { vault, server } = await setUp(respond, files);
  const { workspace } = open(vault);
  await workspace.load("");
  const sources = [{ name: "game.txt", path: "game.txt", bytes: readFileSync(vault.path("game.txt")) }];
  const job = await startDebrief(workspace, { campaign: "", sources, today: "2026-03-01" });
  const waits: number[] = [];
  const run = (access = {}, decisions = {}) =>
    consult(job, decisions, {
      ...accessTo(server, job, { provider, ...more }),
      sleep: async (ms, signal) => (ms === 600_000 ? sleep(ms, signal) : void waits.push(ms)),
      ...access,
    });
  return { run, waits, server, job };
}

export function savedAnswers(vault): string[] {
  return readdirSync(vault.path(".session-debrief/model")).map((name) => `.session-debrief/model/${name}`);
}

/** Enough turns for several parts at the smallest context size, each with a quote of its own. */
export const LONG_TRANSCRIPT = Array.from(
  { length: 120 },
  (_, index) => `Dana: You pass milestone ${index + 1} on the long road, and the rain keeps falling on the hedges.\n`,
).join("");

/** Notes the first turn of whatever part it is given. */
export function firstMilestone({ prompt }: Pick<Received, "prompt">) {
  if (!isReading(prompt)) return told(prompt);
  const turn = turnsIn(prompt)[0];
  return scene(said(turn, `You pass milestone ${turn} on the long road`, `They passed milestone ${turn}.`));
}

export function turnsIn(prompt: string, tag = "transcript"): number[] {
  const text = prompt.split(`<${tag}>`)[1]?.split(`</${tag}>`)[0] ?? "";
  return [...text.matchAll(/^\[(\d+)\]/gm)].map((found) => Number(found[1]));
}

// node scripts/bench/search.mjs [UNITS]
// Times the recall search over generated units, in the wasm that was last built.
import { now } from "./clock.mjs";
import { startCore } from "./core.mjs";

const UNITS = Number(process.argv[2] ?? 50_000);
const UNITS_IN_A_NOTE = 100;
const WORDS = 20_000;
const ENTITIES = 500;
const QUERIES = 200;
const TARGET_MS = 50;
const TYPES = ["finding", "decision", "open-thread", "state"];

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
/** @param {number} rank */
const spelled = (rank) =>
  [...String(rank + 100)].map((digit) => "bdgklmnprt".charAt(Number(digit)) + "aou".charAt(rank % 3)).join("");
// As in real text, a word's frequency falls with its rank: the commonest is in most units.
const word = () => spelled(Math.floor(WORDS ** random()));
/** @param {number} count */
const words = (count) => Array.from({ length: count }, word).join(" ");
const entity = () => Math.floor(random() * ENTITIES);

/** @param {number} number */
function recallNote(number) {
  const units = Array.from({ length: UNITS_IN_A_NOTE }, (_, at) => {
    const date = new Date(Date.UTC(2024, 0, 1 + (number % 700))).toISOString().slice(0, 10);
    const state = `Name${entity()} ${words(28)}.[^n${at}]`;
    return `### Thread: ${words(5)}\nType: ${TYPES[at % 4]}\nDate: ${date}\nState: ${state}\nRef: Session ${number}\n`;
  });
  const sources = units.map((_, at) => `[^n${at}]: “${words(12)}” — GM, line ${at + 1}\n`);
  return `---\ntype: recall\n---\n\n${units.join("\n")}\n## Sources\n\n${sources.join("")}`;
}

const { call, write } = startCore();
/** @param {string} query */
function search(query) {
  const start = now();
  const found = call("search", { query, today: "2026-01-01", limit: 30 });
  return { ...found, ms: now() - start };
}

write("campaign-context.md", "---\ngm: Mara\n---\n");
for (let at = 0; at < ENTITIES; at++) write(`npcs/Name${at}.md`, `---\naliases: [Alias${at}]\n---\n${words(40)}\n`);
for (let at = 0; at < UNITS / UNITS_IN_A_NOTE; at++) write(`recall/${at}.md`, recallNote(at));

const built = search("");
// One to six words; every third query has an alias, and every fifth ends in an unfinished word.
const results = Array.from({ length: QUERIES }, (_, at) =>
  search([at % 3 === 0 ? `Alias${entity()}` : "", words(1 + (at % 6)), at % 5 === 0 ? "dab" : ""].join(" ")),
);
write("recall/0.md", recallNote(0));
const updated = search(words(3));

const times = results.map((result) => result.ms).sort((one, other) => one - other);
const [median = NaN, slow = NaN, slowest = NaN] = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * QUERIES) - 1]);
const answered = results.filter((result) => result.hits.length > 0).length;
console.log(
  `Recall search over ${built.passages} passages (${UNITS} units); ${answered} of ${QUERIES} queries had results`,
);
console.log(
  `  a query: median ${median.toFixed(1)} ms, 95th percentile ${slow.toFixed(1)}, slowest ${slowest.toFixed(1)}`,
);
console.log(`  building the index: ${built.ms.toFixed(0)} ms`);
console.log(`  a query after ${updated.notesRead} note changed: ${updated.ms.toFixed(0)} ms`);
if (answered < QUERIES / 2) throw new Error("Most queries found nothing, so their times mean nothing.");
console.log(`${slow < TARGET_MS ? "met   " : "MISSED"} 95 in 100 queries under ${TARGET_MS} ms`);

// node scripts/bench/sessions.mjs [SESSIONS] [TRANSCRIPT]
// Times the search of a long campaign on disk: on the command line as it was last built, and in one engine, as in the
// plugin. Every session has a recap and a four-hour transcript.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { milliseconds } from "./clock.mjs";
import { startCore, vaultUpdate } from "./core.mjs";
import { entityName, generatedNote, generatedTranscript, generatedVault } from "./inputs.mjs";

const SESSIONS = Number(process.argv[2] ?? 300);
const ENTITIES = 2 * SESSIONS;
const AIMS = { repeated: 1000, query: 50 };
const TOPICS = ["Who holds the mine?", "what the guards were paid", "the road over the pass", "Where is the letter?"];

const transcript = process.argv[3] ? readFileSync(process.argv[3], "utf8") : generatedTranscript(200_000);
const notes = generatedVault(ENTITIES);
const sources = Array.from({ length: SESSIONS }, (_, at) => {
  const [number, source] = [at + 10, `transcripts/game-${at}.txt`];
  const properties = `---\nsession: ${number}\nsource: ${source}\nsource_hash: hash${at}\n---\n`;
  notes.set(
    `sessions/session-${number}-recap.md`,
    `${properties}# Session ${number}\n\n${generatedNote(10_000, ENTITIES)}`,
  );
  return source;
});
const queries = Array.from({ length: 40 }, (_, at) => `${TOPICS[at % 4]} ${at % 3 ? entityName(at) : ""}`);

const vault = mkdtempSync(join(tmpdir(), "search-bench-"));
try {
  for (const [path, text] of [...notes, ...sources.map((path) => /** @type {const} */ ([path, transcript]))]) {
    mkdirSync(dirname(join(vault, path)), { recursive: true });
    writeFileSync(join(vault, path), text);
  }
  console.log(`Searching ${SESSIONS} sessions and ${notes.size} notes`);
  console.log(`  the first search on the command line: ${onCommandLine("mine").toFixed(0)} ms`);
  report("a repeated one, median of 5", percentile(queries.slice(0, 5).map(onCommandLine), 0.5), AIMS.repeated);
  inOneEngine();
} finally {
  rmSync(vault, { recursive: true });
}

/** @param {string} query */
function onCommandLine(query) {
  const start = performance.now();
  const command = ["dist/cli.js", "recall", "search", query, "--vault", vault];
  const printed = execFileSync(process.execPath, command, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
  if (!printed.includes("(transcript)")) throw new Error(`No transcript was found for "${query}".`);
  return performance.now() - start;
}

/** From the index that the command line saved. */
function inOneEngine() {
  const { call, peakMegabytes } = startCore();
  const saved = join(vault, ".session-debrief/search");
  const present = readdirSync(saved);
  /** @param {string} name */
  const restore = (name) =>
    call("restoreIndex", { name, text: present.includes(name) ? readFileSync(join(saved, name), "utf8") : "" });
  /**
   * @param {string} query
   * @param {string} [askedOf]
   */
  const search = (query, askedOf) => {
    const request = { query, askedOf, today: "2026-01-01", limit: 30 };
    const { wanted } = call("search", request);
    wanted.forEach(restore);
    if (wanted.length > 0) call("search", request);
  };
  call("updateVault", { ...vaultUpdate(notes), listed: sources });
  call("listIndexFiles", null).forEach(restore);
  search("");
  const times = queries.map((query) => milliseconds(() => search(query)));
  report("a query in a running engine, median", percentile(times, 0.5), AIMS.query);
  report("the same, 95th percentile", percentile(times, 0.95), AIMS.query);
  const questions = queries.map((query) => milliseconds(() => search(query, "")));
  report("a question's passages, median", percentile(questions, 0.5), AIMS.query);
  console.log(`  the engine's memory: ${peakMegabytes().toFixed(0)} MB`);
}

/**
 * @param {number[]} times
 * @param {number} share
 */
function percentile(times, share) {
  return [...times].sort((one, other) => one - other)[Math.ceil(share * times.length) - 1] ?? NaN;
}

/**
 * @param {string} what
 * @param {number} time
 * @param {number} most
 */
function report(what, time, most) {
  console.log(`${time <= most ? "met   " : "MISSED"} ${what}: ${time.toFixed(0)} ms (at most ${most})`);
}

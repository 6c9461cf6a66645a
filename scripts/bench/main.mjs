// npm run bench [-- TRANSCRIPT]: times the wasm in core/pkg. docs/figures.md says what each figure means.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { announce, run, script } from "../lib/process.mjs";
import { compileWasm } from "../lib/wasm.mjs";
import { BARE_SCAN } from "./core.mjs";

/** @typedef {{ cold: number, warm: number, again?: number, megabytes: number }} Figures */
/** @typedef {{ linking: number, bare: number, index: number, bareIndex: number }} LinkFigures */

/** @type {{ name: string, label: string, tenTimes?: string }[]} */
const CASES = [
  { name: "debrief", label: "Debrief, 2,000 notes" },
  { name: "rehearsed", label: "The same, after the picker" },
  { name: "small-vault", label: "That, with 100 notes" },
  { name: "long-transcript", label: "10 times the transcript", tenTimes: "debrief" },
  { name: "large-vault", label: "10 times the vault", tenTimes: "debrief" },
  { name: "one-line", label: "The transcript on one line" },
  { name: "long-line", label: "10 times that line", tenTimes: "one-line" },
  { name: "reply", label: "Checking a model's reply" },
  { name: "dead-links", label: "Checking 500 notes with dead links" },
  { name: "many-dead-links", label: "10 times those notes", tenTimes: "dead-links" },
  { name: "link", label: "Linking a note of 400 KB" },
  { name: "roll", label: "A roll after 10,000 others" },
];
const LINKED_NAMES = [500, 5000];
const AIMS = { milliseconds: 150, reply: 100, megabytes: 128, growth: 12, timesBareScan: 2 };

// npm runs a script from the project's root, wherever it was called.
const files = process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? ".", file));

await script(() => {
  announce("Building the bare scan");
  compileWasm("bare-scan", `${BARE_SCAN}/bare_scan`, { release: true });

  /** @type {Map<string, Figures>} */
  const measured = new Map();
  for (const { name, label } of CASES) {
    announce(label);
    measured.set(name, /** @type {Figures} */ (measure("case", name, ...files)));
  }
  console.table(Object.fromEntries(CASES.map(({ name, label }) => [label, row(measured.get(name))])));

  announce("Linking 400 KB beside a bare scan, in ms");
  const linked = LINKED_NAMES.map((names) => ({
    names,
    .../** @type {LinkFigures} */ (measure("linking", `${names}`)),
  }));
  console.table(
    linked.map((figures) =>
      Object.fromEntries(Object.entries(figures).map(([title, value]) => [title, rounded(value)])),
    ),
  );

  const { cold = NaN, warm = NaN, megabytes = NaN } = measured.get("debrief") ?? {};
  verdict("Debrief from a cold engine, ms", cold, AIMS.milliseconds);
  verdict("First debrief after the picker, ms", measured.get("rehearsed")?.cold ?? NaN, AIMS.milliseconds);
  verdict("Debrief from a warm engine, ms", warm, AIMS.milliseconds);
  verdict("Checking a model's reply, ms", measured.get("reply")?.cold ?? NaN, AIMS.reply);
  verdict("Debrief's memory, MB", megabytes, AIMS.megabytes);
  for (const { name, label, tenTimes = "" } of CASES) {
    const [large, small] = [measured.get(name), measured.get(tenTimes)];
    if (!large || !small) continue;
    verdict(`${label}, growth in time`, Math.max(large.cold / small.cold, large.warm / small.warm), AIMS.growth);
    verdict(`${label}, growth in memory`, large.megabytes / small.megabytes, AIMS.growth);
  }
  for (const { names, linking, bare } of linked) {
    verdict(`Linking ${names} names, times the bare scan`, linking / bare, AIMS.timesBareScan);
  }
  verdict("main.js, MB", statSync("main.js").size / 1e6, 3.5);

  announce("Searching recall");
  run(process.execPath, ["scripts/bench/search.mjs"], { stdio: "inherit" });
  run(process.execPath, ["scripts/bench/sessions.mjs"], { stdio: "inherit" });
});

/**
 * Runs a script of this folder in a new process, and reads the JSON that it prints.
 * @param {string} name
 * @param {string[]} args
 * @returns {unknown}
 */
function measure(name, ...args) {
  return JSON.parse(execFileSync(process.execPath, [`scripts/bench/${name}.mjs`, ...args], { encoding: "utf8" }));
}

/** @param {number} value */
function rounded(value) {
  return Number(value.toPrecision(3));
}

/** @param {Figures | undefined} figures */
function row(figures) {
  const { cold, warm, again, megabytes } = figures ?? {};
  const columns = { "cold, ms": cold, "warm, ms": warm, "after a tick, ms": again, "peak, MB": megabytes };
  return Object.fromEntries(
    Object.entries(columns).flatMap(([title, value]) => (value ? [[title, Math.round(value)]] : [])),
  );
}

/**
 * @param {string} what
 * @param {number} value
 * @param {number} most
 */
function verdict(what, value, most) {
  console.log(`${value <= most ? "met   " : "MISSED"} ${what}: ${rounded(value)} (at most ${most})`);
}

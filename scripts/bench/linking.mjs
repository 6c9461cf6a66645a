// node scripts/bench/linking.mjs NAMES: times linking beside a bare scan of the same note, and prints JSON.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { median } from "./clock.mjs";
import { BARE_SCAN, startCore, vaultUpdate } from "./core.mjs";
import { entityAlias, entityName, generatedNote, generatedVault } from "./inputs.mjs";

/** @typedef {new (names: string[], note: string) => { count(): number, free(): void }} BareScan */

const NOTE_BYTES = 400_000;
const RUNS = 41;

// Each generated note has a name and an alias.
const notes = Number(process.argv[2]) / 2;
const names = Array.from({ length: notes }, (_, number) => [entityName(number), entityAlias(number)]).flat();
const note = generatedNote(NOTE_BYTES, notes);

const glue = /** @type {unknown} */ (await import(pathToFileURL(`${BARE_SCAN}/bare_scan.js`).href));
const { BareScan, initSync } = /** @type {{ BareScan: BareScan, initSync: (from: object) => void }} */ (glue);
initSync({ module: readFileSync(`${BARE_SCAN}/bare_scan_bg.wasm`) });

const { call } = startCore();
call("updateVault", vaultUpdate(generatedVault(notes).set("long.md", note)));
const start = () => call("startLink", { campaign: "", path: "long.md" });
const [job, scan] = [start(), new BareScan(names, note)];
const link = () => call("jobData", { job, decisions: {} });

const links = String(link().text).split("[[").length - 1;
if (links !== scan.count()) throw new Error(`${links} names were linked, but the bare scan found ${scan.count()}.`);

// Side by side, since the machine's speed drifts.
const pairs = Array.from({ length: RUNS }, () => ({ bare: median(3, () => scan.count()), linking: median(3, link) }));
pairs.sort((one, other) => one.linking / one.bare - other.linking / other.bare);

/** @type {import("./main.mjs").LinkFigures} */
const figures = {
  ...(pairs[RUNS >> 1] ?? { bare: NaN, linking: NaN }),
  bareIndex: median(RUNS, () => new BareScan(names, "").free()),
  index: median(RUNS, () => call("closeJob", start())),
};
console.log(JSON.stringify(figures));

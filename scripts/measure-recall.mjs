// node scripts/measure-recall.mjs VAULT QUESTIONS.json
// How often a search's first three results answer a question. QUESTIONS.json holds [{session, question, words}]:
// a hit is a result of that session, and a strict hit one whose text also matches the regular expression `words`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startCore } from "./bench/core.mjs";

const [vault, file] = process.argv.slice(2);
if (!vault || !file) throw new Error("Usage: node scripts/measure-recall.mjs VAULT QUESTIONS.json");

/** @type {unknown} */
const parsed = JSON.parse(readFileSync(file, "utf8"));
const questions = /** @type {{session: number, question: string, words: string}[]} */ (parsed);
const { call, write } = startCore();
for (const name of readdirSync(vault, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"))) {
  write(name.replaceAll("\\", "/"), readFileSync(join(vault, name), "utf8"));
}

const today = new Date().toISOString().slice(0, 10);
let [hits, strictHits] = [0, 0];
for (const { session, question, words } of questions) {
  const top = call("search", { query: question, today, limit: 3 }).hits;
  const own = top.filter((hit) => hit.ref === `Session ${session}`);
  const isStrict = own.some((hit) => new RegExp(words, "i").test(`${hit.label} ${hit.state}`));
  hits += Number(own.length > 0);
  strictHits += Number(isStrict);
  if (!isStrict) console.log(`${own.length > 0 ? "Only the session" : "Missed"}: ${question}`);
}
console.log(`Of ${questions.length} questions: ${hits} hits, ${strictHits} strict hits.`);

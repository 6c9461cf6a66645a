// node scripts/measure-ask.mjs FOLDER [--misses]
// How often one of the first five passages of `ask` answers a question. FOLDER holds a campaign in vault/, and
// questions.json: [{question, answer}], where `answer` lists regular expressions that an answering passage all matches.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const SHOWN = 5;

const [folder, option] = process.argv.slice(2);
if (!folder) throw new Error("Usage: node scripts/measure-ask.mjs FOLDER [--misses]");

/** @type {unknown} */
const parsed = JSON.parse(readFileSync(join(folder, "questions.json"), "utf8"));
const questions = /** @type {{question: string, answer: string[] | null}[]} */ (parsed).filter(({ answer }) => answer);

const ranks = questions.map(({ question, answer }) => {
  const command = ["dist/cli.js", "ask", "--json", "--vault", join(folder, "vault"), "--", question];
  /** @type {unknown} */
  const printed = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
  const { passages } = /** @type {{passages: import("../core/pkg/debrief_core.js").Hit[]}} */ (printed);
  const texts = passages.map(({ label, state }) => `${label}: ${state.replaceAll("\n", " ")}`);
  const rank = texts.findIndex((text) => answer?.every((words) => new RegExp(words, "i").test(text))) + 1 || Infinity;
  if (option === "--misses" && rank > SHOWN)
    console.log([`${question} (${rank})`, ...texts.slice(0, SHOWN)].join("\n  "));
  return rank;
});

/** @param {number} most */
const within = (most) => ranks.filter((rank) => rank <= most).length;
console.log(`Of ${ranks.length} questions, an answering passage is first for ${within(1)},`);
console.log(`among the first ${SHOWN} for ${within(SHOWN)}, and among those that a model reads for ${within(1000)}.`);

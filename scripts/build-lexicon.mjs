// Rebuilds the dictionary from SCOWL's word lists and WordNet's database files.
// Usage: node scripts/build-lexicon.mjs SCOWL_FOLDER WORDNET_FOLDER > core/text/src/lexicon/words.txt
// Each line is a word in lower case, a space, a letter for its commonest sense, and `v` if it can also be a verb.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const [scowl, wordnet] = process.argv.slice(2);
if (scowl === undefined || wordnet === undefined) {
  throw new Error("Usage: node scripts/build-lexicon.mjs SCOWL_FOLDER WORDNET_FOLDER");
}

/** @type {(folder: string, file: string) => string[][]} */
function rows(folder, file) {
  const lines = readFileSync(join(folder, file), "latin1").split("\n");
  return lines.filter((line) => line !== "" && !line.startsWith(" ")).map((line) => line.trim().split(" "));
}

/** @type {(folder: string, list: string, sizes: number[]) => string[]} */
function scowlWords(folder, list, sizes) {
  const files = ["english", "american", "british"].flatMap((spelling) => sizes.map((n) => `${spelling}-${list}.${n}`));
  const words = files.filter((file) => existsSync(join(folder, file))).flatMap((file) => rows(folder, file).flat());
  return words.filter((word) => /^[a-z]{2,}$/i.test(word)).map((word) => word.toLowerCase());
}

const synsets = new Map(rows(wordnet, "data.noun").map((row) => [row[0], row]));
const nounSenses = new Map(rows(wordnet, "index.noun").map((row) => [row[0], row.slice(-Number(row[2]))]));
/** @type {(folder: string, file: string) => Set<string | undefined>} */
const lemmas = (folder, file) => new Set(rows(folder, file).map((row) => row[0]));
const verbs = lemmas(wordnet, "index.verb");
const adjectives = lemmas(wordnet, "index.adj");
const adverbs = lemmas(wordnet, "index.adv");
const irregularVerbs = lemmas(wordnet, "verb.exc");

/**
 * How often each word was seen as each part of speech, keyed `word%1` (noun) to `word%4` (adverb).
 * @type {Map<string, number>}
 */
const uses = new Map();
for (const [sense = "", , count] of rows(wordnet, "cntlist.rev")) {
  const key = sense.replace(/:.*/, "").replace("%5", "%3");
  uses.set(key, (uses.get(key) ?? 0) + Number(count));
}

/** The first sense of each of these nouns, and all below it, takes the letter. The nearest one wins. */
const ROOTS = {
  p: ["person", "spiritual_being"],
  l: ["building", "housing", "geological_formation", "body_of_water", "geographical_area", "district", "road"].concat([
    "place_of_business",
    "workplace",
    "room",
    "building_complex",
    "defensive_structure",
  ]),
  g: ["social_group"],
  c: ["animal", "imaginary_being"],
  t: ["artifact", "food", "substance"],
};
const rootLetters = new Map(
  Object.entries(ROOTS).flatMap(([letter, nouns]) => nouns.map((noun) => [nounSenses.get(noun)?.[0], letter])),
);

/** @type {(offset: string | undefined) => string} */
function nounLetter(offset) {
  const row = synsets.get(offset);
  if (row === undefined) return "n";
  return rootLetters.get(offset) ?? (row.includes("@") ? nounLetter(row[row.indexOf("@") + 1]) : "n");
}

/** @type {(word: string) => string | undefined} */
function tag(word) {
  const commonSense = nounSenses.get(word)?.find((offset) => synsets.get(offset)?.includes(word));
  /** @type {[string, boolean, number][]} */
  const parts = [
    [nounLetter(commonSense), commonSense !== undefined, 1],
    ["a", adjectives.has(word), 3],
    ["v", verbs.has(word) || irregularVerbs.has(word), 2],
    ["r", adverbs.has(word), 4],
  ];
  const count = (/** @type {number} */ part) => uses.get(`${word}%${part}`) ?? 0;
  const letter = parts.filter(([, is]) => is).sort((a, b) => count(b[2]) - count(a[2]))[0]?.[0];
  return letter !== undefined && letter !== "v" && verbs.has(word) ? `${letter}v` : letter;
}

const common = new Set(scowlWords(scowl, "words", [10, 20, 35, 40, 50]));

/** The same endings that the engine takes off when it looks a word up. */
const ENDINGS = ["s:", "es:", "ies:y", "ed:", "ed:e", "ied:y", "ing:", "ing:e", "ly:", "ness:", "er:", "er:e", "est:"];

/** @type {(word: string) => boolean} */
function hasStem(word) {
  return ENDINGS.map((pair) => pair.split(":")).some(([ending = "", added = ""]) => {
    const stem = word.slice(0, -ending.length) + added;
    return word.endsWith(ending) && stem.length > 2 && common.has(stem);
  });
}

const LOCATIONS_FILE = "15";

/** @type {Map<string, string>} */
const entries = new Map();
for (const word of scowlWords(scowl, "upper", [10, 35, 40])) {
  if (!common.has(word) && !word.endsWith("ans")) entries.set(word, "w");
}
for (const word of scowlWords(scowl, "upper", [50])) {
  const sense = synsets.get(nounSenses.get(word)?.[0]);
  const isNamedPlace = sense?.[1] === LOCATIONS_FILE && sense.includes("@i");
  if (isNamedPlace && !common.has(word)) entries.set(word, "w");
}
// Rare trades are common in games.
for (const word of scowlWords(scowl, "words", [55, 60])) {
  if (tag(word) === "p") entries.set(word, "p");
}
for (const word of common) {
  const own = tag(word);
  const derived = hasStem(word) && (own === undefined || own === "v" || /(ly|ness)$/.test(word));
  if (!derived) entries.set(word, own ?? "n");
}
process.stdout.write(
  [...entries]
    .map(([word, letters]) => `${word} ${letters}\n`)
    .sort()
    .join(""),
);

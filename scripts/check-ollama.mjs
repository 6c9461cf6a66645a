// npm run check-ollama [-- FOLDER]
// Debriefs a short scene with a real server and a model so small that it invents quotes, and checks that none reaches a note.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { startOllama } from "./lib/ollama.mjs";
import { announce, Failure, run, script } from "./lib/process.mjs";

const MODEL = { name: "smollm2-135m", repository: "HuggingFaceTB/SmolLM2-135M-Instruct" };
const CONTEXT = "---\ngm: Mara\nobsidian: false\nplayers:\n  - { name: Jon, character: Tansy }\n---\n";
const TRANSCRIPT = `Mara: You reach Millrace at dusk. The wheel is still and the doors are barred.
Jon: I knock on the toll house door.
Mara: A one-eyed toll keeper leans out. "I am Odo Quill. The crossing costs twenty pips."
Jon: I hand over the twenty pips and ask about the barred doors.
Mara: Odo whispers, "The Tallow Guild took the miller, and they will not give him back."
Jon: I swear that I will bring the miller home.
`;

const named = process.argv[2] && resolve(process.env.INIT_CWD ?? ".", process.argv[2]);

await script(async () => {
  if (!existsSync("dist/cli.js")) throw new Failure("Build the project first: npm run build");
  const folder = named || resolve("target/ollama");
  const vault = join(folder, "check-ollama-vault");
  rmSync(vault, { recursive: true, force: true });
  mkdirSync(vault, { recursive: true });
  writeFileSync(join(vault, "campaign-context.md"), CONTEXT);
  writeFileSync(join(vault, "game.txt"), TRANSCRIPT);

  const ollama = await startOllama(folder);
  try {
    await ollama.provide(MODEL.name, MODEL.repository);
    const model = ["--provider", "ollama", "--base-url", ollama.url, "--model", MODEL.name];
    announce("Debriefing");
    const debrief = ["debrief", join(vault, "game.txt"), "--vault", vault, "--apply", "--items"];
    run(process.execPath, ["dist/cli.js", ...debrief, ...model, "--context-size", "4096", "--timeout", "1800"]);
  } finally {
    await ollama.stop();
  }
  check(vault);
});

/**
 * Compares by plain search, so that it shares no code with what it checks.
 * @param {string} vault
 */
function check(vault) {
  const quotes = new Set(read(join(vault, ".session-debrief/model"), ".json").flatMap(quotesIn).map(words));
  const invented = [...quotes].filter((quote) => quote.trim() !== "" && !words(TRANSCRIPT).includes(quote));
  const notes = read(vault, ".md").join("\n");
  const cited = [...notes.matchAll(/^“(.*)” — /gm)].map((found) => words(found[1] ?? ""));
  // A word or two, such as a heading's, can be in a note by chance.
  const leaked = invented.filter((quote) => quote.trim().split(" ").length > 2 && words(notes).includes(quote));
  const unreal = cited.filter((quote) => !words(TRANSCRIPT).includes(quote));

  console.log(`The model gave ${quotes.size} different quotes, of which ${invented.length} are not in the transcript.`);
  console.log(`The notes cite ${cited.length} passages. They are in ${vault}.`);
  if (!notes.includes(`model: ${MODEL.name}`)) throw new Failure("No recap was written from the model's findings.");
  if (leaked.length + unreal.length > 0)
    throw new Failure(`Invented, and in a note:\n${[...leaked, ...unreal].join("\n")}`);
  if (invented.length === 0)
    throw new Failure("The model invented nothing this time, so this shows nothing. Run it again.");
  console.log("No invented quote reached a note.");
}

/**
 * @param {string} folder
 * @param {string} extension
 */
function read(folder, extension) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(extension));
  return names.map((name) => readFileSync(join(folder, name), "utf8"));
}

/** @param {string} json */
function quotesIn(json) {
  /** @type {string[]} */
  const quotes = [];
  JSON.parse(json, (key, /** @type {unknown} */ value) => {
    if (key === "quote" && typeof value === "string") quotes.push(value);
    // A citation is a line's number and then its words.
    if (key === "cite" && Array.isArray(value))
      quotes.push(...value.map((cite) => String(cite).replace(/^\W*\d+/, "")));
    return value;
  });
  return quotes;
}

/** @param {string} text */
function words(text) {
  return ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ") ?? ""
  } `;
}

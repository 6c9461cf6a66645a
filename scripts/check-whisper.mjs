// npm run check-whisper [-- FOLDER]
// Has the example campaign read aloud and transcribed by a real server, and counts the names that come out right.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { announce, Failure, output, script } from "./lib/process.mjs";
import { install } from "./whisper/tools.mjs";

const CAMPAIGN = "examples/campaign";
/** The uncommon words of the names that have notes. */
const NAMES =
  /\b(Tarnwick|Greyhorn|Harrowgate|Yeva|Stroud|Tobin|Ashgrove|Hesper|Quill|Dunstan|Crake|Lusk|Dagny|Fennick|Anselm|Sefa)/g;
const MOST_WORDS = 280;

const named = process.argv[2] && resolve(process.env.INIT_CWD ?? ".", process.argv[2]);

await script(async () => {
  if (!existsSync("dist/cli.js")) throw new Failure("Build the project first: npm run build");
  const folder = named || resolve("target/whisper");
  const tools = await install(folder);
  const [turns, sound] = [scene(), join(folder, "sound")];
  announce("Reading the scene aloud");
  rmSync(sound, { recursive: true, force: true });
  tools.speak(turns, sound);

  const [known, unknown] = [join(folder, "with-names"), join(folder, "without-names")];
  for (const vault of [known, unknown]) rmSync(vault, { recursive: true, force: true });
  cpSync(CAMPAIGN, known, { recursive: true });
  mkdirSync(unknown);
  writeFileSync(join(unknown, "campaign-context.md"), "---\nlang: en\n---\n");

  const server = await tools.start();
  const results = [];
  try {
    for (const recording of ["table.wav", "tracks"]) {
      const [without, told] = [unknown, known].map((vault) => transcribe(join(sound, recording), vault, server.url));
      results.push({ recording, without: without ?? [], told: told ?? [] });
    }
  } finally {
    await server.stop();
  }

  const spoken = namesIn(turns);
  for (const { recording, without, told } of results) {
    const [before, after] = [shared(spoken, namesIn(without)), shared(spoken, namesIn(told))];
    const added = namesIn(told).length - after;
    console.log(
      `${recording}: of ${spoken.length} names, ${before} are right without the vocabulary and ${after} with it, ` +
        `which also put in ${added} that nobody said.`,
    );
    if (after <= before) throw new Failure("The vocabulary did not help.");
  }
  const [expected, heard] = [speakersOf(turns), speakersOf(results[1]?.told ?? [])];
  if (heard !== expected) throw new Failure(`The tracks are out of order.\nSpoken: ${expected}\nHeard:  ${heard}`);
  console.log(`The tracks' speakers take their ${expected.split(" ").length} turns in the right order.`);
});

/** The example's first turns that hold a name, as speaker and text. */
function scene() {
  const lines = readFileSync(`${CAMPAIGN}/transcripts/session-3.txt`, "utf8").split(/\r?\n/);
  const turns = lines.map((line) => /^(\w+): (.*)/.exec(line)?.slice(1) ?? []);
  let words = 0;
  const fits = (/** @type {string[]} */ [, text = ""]) => (words += text.split(" ").length) <= MOST_WORDS;
  return turns.filter((turn) => namesIn([turn]).length > 0).filter(fits);
}

/**
 * The saved transcript's turns, as the product reads them back.
 * @param {string} recording
 * @param {string} vault
 * @param {string} url
 */
function transcribe(recording, vault, url) {
  announce(`Transcribing ${recording} into ${vault}`);
  const server = ["--speech-provider", "whisper-cpp", "--speech-url", url];
  const { path } = /** @type {{ path: string }} */ (
    cli("transcribe", recording, "--vault", vault, "--apply", ...server)
  );
  const { turns } = /** @type {{ turns: { speaker: string | null, text: string }[] }} */ (
    cli("turns", join(vault, path))
  );
  return turns.map(({ speaker, text }) => [speaker ?? "", text]);
}

/**
 * @param {string[]} args
 * @returns {unknown}
 */
function cli(...args) {
  const printed = output(process.execPath, ["dist/cli.js", ...args, "--json"]);
  if (!printed) throw new Failure(`This failed: dist/cli.js ${args.join(" ")}`);
  return JSON.parse(printed);
}

/** @param {string[][]} turns */
function namesIn(turns) {
  return turns.flatMap(([, text]) => text?.match(NAMES) ?? []);
}

/**
 * How many of `spoken` have a twin of their own in `heard`.
 * @param {string[]} spoken
 * @param {string[]} heard
 */
function shared(spoken, heard) {
  const times = (/** @type {string[]} */ names, /** @type {string} */ name) =>
    names.filter((one) => one === name).length;
  return [...new Set(spoken)].reduce((sum, name) => sum + Math.min(times(spoken, name), times(heard, name)), 0);
}

/** @param {string[][]} turns */
function speakersOf(turns) {
  const speakers = turns.map(([speaker]) => speaker);
  return speakers.filter((speaker, index) => speaker !== speakers[index - 1]).join(" ");
}

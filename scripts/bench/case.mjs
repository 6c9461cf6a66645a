// node scripts/bench/case.mjs CASE [TRANSCRIPT]: measures one case in a process of its own, and prints JSON.

import { readFileSync } from "node:fs";
import { median, milliseconds } from "./clock.mjs";
import { startCore, vaultUpdate } from "./core.mjs";
import { entityName, generatedNote, generatedTranscript, generatedVault, ironswornVault } from "./inputs.mjs";

const NOTES = 2000;
const TRANSCRIPT_BYTES = 200_000;
const REHEARSAL = "GM: You reach the mill.\nJon: I take the key.\n";
const TODAY = "2026-03-06";

const [name = "", file] = process.argv.slice(2);
const { call, peakMegabytes } = startCore();

/** @param {number} times */
function transcript(times) {
  return file ? readFileSync(file, "utf8").repeat(times) : generatedTranscript(times * TRANSCRIPT_BYTES);
}

/** @param {string} text */
function oneLine(text) {
  return text.replaceAll(/\s+/g, " ");
}

/**
 * @param {import("#core").JobId} job
 * @param {import("#core").Decisions} decisions
 */
function planned(job, decisions = {}) {
  const review = call("review", { job, decisions });
  if (review.plan.changes.length === 0) throw new Error(`${name} planned no change, so its time would mean nothing.`);
  return review;
}

/** @param {import("#core").JobId} job */
function finish(job) {
  planned(job);
  call("closeJob", job);
}

/**
 * @param {string} text
 * @param {number} notes
 * @param {string} [rehearsal] Debriefed before the clock starts, as the plugin does while its picker is open.
 */
function debrief(text, notes, rehearsal) {
  const update = vaultUpdate(generatedVault(notes));
  const start = (said = text) => {
    const sources = [{ name: "session.txt", path: null, bytes: new TextEncoder().encode(said) }];
    return call("startDebrief", { campaign: "", sources, today: TODAY });
  };
  if (rehearsal) {
    call("updateVault", update);
    finish(start(rehearsal));
  }
  const cold = milliseconds(() => {
    if (!rehearsal) call("updateVault", update);
    finish(start());
  });
  const megabytes = peakMegabytes();
  const warm = median(5, () => finish(start()));

  const job = start();
  const ticked = planned(job)
    .groups.flatMap((group) => group.items)
    .find((item) => item.entity && item.selected);
  const again = median(5, () => planned(job, { items: ticked ? { [ticked.id]: { selected: false } } : {} }));
  return { cold, warm, again, megabytes };
}

/**
 * @param {Map<string, string>} notes
 * @param {() => import("#core").JobId} start
 */
function repeated(notes, start, changesNotes = true) {
  const finish = (/** @type {import("#core").JobId} */ job) => {
    if (changesNotes) planned(job);
    else call("review", { job, decisions: {} });
    call("closeJob", job);
  };
  const update = vaultUpdate(notes);
  const cold = milliseconds(() => {
    call("updateVault", update);
    finish(start());
  });
  const megabytes = peakMegabytes();
  return { cold, warm: median(9, () => finish(start())), megabytes };
}

/** From the paste of a reply to its review. The reply is to the example's session, with which the transcript opens. */
function reply() {
  call("updateVault", vaultUpdate(generatedVault(NOTES)));
  const said = readFileSync("examples/campaign/transcripts/session-3.txt", "utf8") + transcript(1);
  const sources = [{ name: "session.txt", path: null, bytes: new TextEncoder().encode(said) }];
  const job = call("startDebrief", { campaign: "", sources, today: TODAY });
  const decisions = { answers: { sessions: "double" } };
  const checked = () => {
    const run = call("startRun", { config: { provider: "exchange" }, purpose: { kind: "job", job, decisions } });
    /** @param {import("#core").StepOutcome} last */
    const untilAsked = (last) => {
      let step = call("stepRun", { run, last });
      while (step.kind !== "exchange" && step.kind !== "done") step = call("stepRun", { run, last: { kind: "next" } });
      return step;
    };
    const asked = untilAsked({ kind: "next" });
    const prompts = asked.kind === "exchange" ? asked.prompts : [];
    const replies = prompts.map(({ hash }) => ({ hash, pieces: [readFileSync("examples/session-3.reply.json")] }));
    return milliseconds(() => {
      if (untilAsked({ kind: "replies", replies }).kind !== "done") throw new Error("The reply was turned down.");
      planned(job, decisions);
    });
  };
  return { cold: checked(), warm: checked(), megabytes: peakMegabytes() };
}

/** @param {number} count */
function deadLinks(count) {
  const notes = [...generatedVault(count)];
  const broken = notes.map(([path, text], at) => /** @type {const} */ ([path, `${text}\n[[${entityName(at)}x]]\n`]));
  return repeated(
    new Map(broken),
    () => call("startWikiTask", { request: { campaign: "", task: { kind: "check" } }, transcripts: [] }),
    false,
  );
}

function link() {
  const note = generatedNote(400_000, NOTES);
  return repeated(generatedVault(NOTES).set("long.md", note), () =>
    call("startLink", { campaign: "", path: "long.md" }),
  );
}

function roll() {
  return repeated(ironswornVault(10_000), () =>
    call("startIronsworn", {
      campaign: { root: "campaigns/ash" },
      now: `${TODAY}T21:00:00`,
      step: {
        kind: "roll",
        roll: { kind: "action", stat: "iron", value: null, adds: 0 },
        dice: { thrown: [], random: [1, 2, 3] },
      },
    }),
  );
}

/** @type {Record<string, () => import("./main.mjs").Figures>} */
const CASES = {
  debrief: () => debrief(transcript(1), NOTES),
  rehearsed: () => debrief(transcript(1), NOTES, REHEARSAL),
  "small-vault": () => debrief(transcript(1), NOTES / 20, REHEARSAL),
  "long-transcript": () => debrief(transcript(10), NOTES),
  "large-vault": () => debrief(transcript(1), 10 * NOTES),
  "one-line": () => debrief(oneLine(transcript(1)), NOTES),
  "long-line": () => debrief(oneLine(transcript(10)), NOTES),
  reply,
  "dead-links": () => deadLinks(500),
  "many-dead-links": () => deadLinks(5000),
  link,
  roll,
};

console.log(JSON.stringify(CASES[name]?.()));

import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ARRIVAL, EVENTS, READING, said, scene, TRANSCRIPT } from "../model/session";
import { brokenLinks, cliOk } from "../support";
import { added, item, notesOf, RECAP, RECORD, scripted } from "./table";

const THREADS =
  "| Thread | Status | Last session | Latest |\n| --- | --- | --- | --- |\n| The owl | open | 0 | It hunts. |\n";
const owl = said(1, "Last time you escaped the owl", "It is left behind.", { name: "The owl", change: "resolved" });
const FIRST = { ...READING, threads: [...READING.threads, owl] };
const redo = { answers: { redo: "redo" } };

async function debriefed(decide?) {
  const table = await scripted(FIRST, { "threads.md": THREADS });
  await table.apply(decide);
  const edit = (path: string, from: string | RegExp, to: string) => {
    expect(table.vault.read(path)).toMatch(from);
    table.vault.write({ [path]: table.vault.read(path).replace(from, to) });
  };
  return { ...table, edit };
}

describe("the same transcript again", () => {
  test.each([
    ["with other line ends", "game.txt", TRANSCRIPT.replaceAll("\n", "\r\n")],
    ["with a typo fixed", "game.txt", TRANSCRIPT.replace("Friday", "Sunday")],
    ["corrected and renamed", "night.txt", `Ben: Hello all.\n${TRANSCRIPT.replace("Friday", "Sunday")}`],
  ])("is recognised %s, and left alone by default", async (_, path, text) => {
    const { vault, open } = await debriefed();
    vault.write({ [path]: text });
    const review = await (await open(path)).review({});
    expect(review.questions.find(({ id }) => id === "redo")?.answer).toBe("skip");
    expect(review.plan.changes).toEqual([]);
  });

  test("is not another game that was saved under the same name", async () => {
    const { vault, open } = await debriefed();
    vault.write({ "game.txt": "Dana: The cellar floods by night, and the rats row out on a spoon.\nBen: I wave.\n" });
    expect((await (await open()).review({})).heading).toBe("Debrief of session 002");
  });

  test("can be another session if the GM says so", async () => {
    const { open } = await debriefed();
    const { plan } = await (await open()).review({ answers: { redo: "another" } });
    expect(plan.changes.map(({ path }) => path)).toContain("sessions/session-002-recap.md");
  });
});

describe("a redo", () => {
  test("with nothing changed changes no byte, and asks the model nothing", async () => {
    const { apply, server } = await debriefed();
    expect((await apply(() => redo)).plan.changes).toEqual([]);
    expect(server.requests).toHaveLength(1);
  });

  test("keeps what the GM renamed, wrote, reworded, ticked and deleted", async () => {
    const { vault, apply, edit } = await debriefed();
    edit(RECAP, "### At the toll", "### The bridge");
    edit(RECAP, "- The party reached", "- A line of my own.\n- At last they reached");
    edit(RECAP, /- Tansy paid.*\n/, "");
    edit(RECAP, "- [ ] Draw", "- [x] Draw");
    edit(RECAP, "## Rewards", "## Snacks\n\nOlives.\n\n## Rewards");
    edit(RECORD, "barred.” — GM", "barred.” (he meant bolted) — GM");
    edit("npcs/odo-quill.md", "Whispers when", "Mutters when");
    edit("npcs/mother-sedge.md", "last_seen: Session 001", "last_seen:");
    const before = notesOf(vault);
    await apply(() => redo);
    expect(notesOf(vault)).toEqual(before);
  });

  test("brings back nothing that was unticked or deleted", async () => {
    const untick = (review, text) => [item(review, text).id, { selected: false }];
    const { vault, apply, edit } = await debriefed((review) => ({
      items: Object.fromEntries([untick(review, EVENTS[1].text), untick(review, "Tallow Guild")]),
    }));
    rmSync(vault.path("npcs/odo-quill.md"));
    edit("threads.md", /\| The missing miller.*\n/, "");
    edit("threads.md", /\| The owl.*\n/, "");
    for (let times = 2; times > 0; times--) {
      await apply(() => redo);
      expect([vault.has("npcs/odo-quill.md"), vault.has("factions/tallow-guild.md")]).toEqual([false, false]);
      expect(vault.read(RECAP)).not.toContain("Tansy paid");
      expect(vault.read(RECAP)).toMatch(/The missing miller \| New[^]*The owl \| Resolved/);
      expect(vault.read("threads.md")).not.toMatch(/miller|owl/);
    }
    expect(brokenLinks(vault.files())).toEqual([]);
  });

  test("keeps the review's decisions when the transcript was corrected", async () => {
    const { vault, apply } = await debriefed((review) => ({
      items: { [item(review, ARRIVAL.text).id]: { text: "They came to Millrace." } },
      added: [{ ...added("events", "The doors were shut.", 1), quote: "the doors are barred" }],
      fields: { title: "Mine" },
    }));
    vault.write({ "game.txt": `Ben: Hello all, sorry to be late.\n${TRANSCRIPT}` });
    await apply(() => redo);
    expect(vault.read(RECAP)).toMatch(/# Session 001 — Mine[^]*They came to[^]*The doors were shut/);
    expect(vault.read(RECORD)).toContain("“the doors are barred” — GM, line 3");
    expect(brokenLinks(vault.files())).toEqual([]);
  });

  test("takes back from every note what is unticked now", async () => {
    const { vault, apply } = await debriefed();
    const gone = [EVENTS[2].text, "Mother Sedge", "Millrace", "It is left behind.", "The guild holds the miller."];
    await apply((review) => ({
      ...redo,
      items: Object.fromEntries(gone.map((text) => [item(review, text).id, { selected: false }])),
    }));
    expect(vault.has("locations/millrace.md")).toBe(false);
    expect(vault.read("threads.md")).toBe(THREADS);
    expect(vault.read("npcs/mother-sedge.md")).not.toContain("Session 001");
    expect(vault.read("timeline.md")).not.toContain("waved");
    expect(brokenLinks(vault.files())).toEqual([]);
  });

  test("asks about a line that both the GM and the new reading changed", async () => {
    const { vault, apply, edit, replyWith } = await debriefed();
    edit(RECAP, "- The party reached", "- The crew reached");
    replyWith({ ...FIRST, ...scene({ ...ARRIVAL, text: "By dusk they stood at Millrace." }, ...EVENTS.slice(1)) });
    let asked;
    await apply((review) => {
      asked = review.questions.filter(({ topic }) => topic === "conflict");
      return { answers: { redo: "redo", [asked[0].id]: "new" } };
    });
    expect(asked).toMatchObject([{ answer: "mine", options: [{ label: expect.stringContaining("The crew") }, {}] }]);
    expect(vault.read(RECAP)).toContain("By dusk they stood");
    expect(vault.read(RECAP)).not.toContain("The crew");
  });

  test("follows a note that the GM has moved", async () => {
    const { vault, apply } = await debriefed();
    vault.write({ "npcs/river/odo-quill.md": vault.read("npcs/odo-quill.md") });
    rmSync(vault.path("npcs/odo-quill.md"));
    expect((await apply(() => redo)).plan.changes.map(({ path }) => path)).toEqual([RECORD]);
  });

  test("without a model keeps a model's recap, unless told otherwise", async () => {
    const job = await (await debriefed()).open();
    expect((await job.review(redo)).plan.changes).toEqual([]);
    const { plan } = await job.review({ answers: { redo: "redo", "without-model": "outline" } });
    expect(plan.changes[0].after).toContain("outline: true");
  });

  test("stops at a record whose closing comment is damaged, and names it", async () => {
    const { open, edit } = await debriefed();
    edit(RECORD, /"decisions".*/, "");
    await expect(open()).rejects.toThrow(RECORD);
  });
});

describe("a redo repeats nothing", () => {
  test("of a new NPC who was renamed since", async () => {
    const { vault, apply } = await debriefed();
    await cliOk(vault, ["rename", "Odo Quill", "Odo Quail", "--apply"]);
    const before = vault.read("npcs/odo-quail.md");
    expect((await apply()).questions.filter(({ topic }) => topic === "conflict")).toEqual([]);
    expect([vault.read("npcs/odo-quail.md"), vault.has("npcs/odo-quill.md")]).toEqual([before, false]);
  });

  test("of a new note that was merged into another", async () => {
    const { vault, apply } = await debriefed();
    await cliOk(vault, ["merge", "Millrace", "Tallow Guild", "--apply"]);
    await apply();
    expect([vault.has("locations/millrace.md"), brokenLinks(vault.files())]).toEqual([false, []]);
  });

  test("when the record was deleted", async () => {
    const { vault, apply } = await debriefed();
    const before = notesOf(vault);
    rmSync(vault.path(RECORD));
    await apply();
    expect(notesOf(vault)).toEqual(before);
  });
});

import type { Decisions } from "#core";
import { describe, expect, test } from "vitest";
import { startDebrief } from "../../plugin/src/shell/debrief";
import { open, tempVault, offRecord } from "../support";
import { fixture, LABELS, PLAIN, read, SCENE, speeches } from "./scene";

const TABLE = `---
gm: Dana
players:
  - { name: Ben, character: Thorn Oakhelm }
  - { name: Priya, character: Isolde Vane }
  - { name: Tom, character: Pip }
---
`;

async function debrief(content: string | Uint8Array, context = TABLE) {
  const { workspace, applier } = open(tempVault({ "campaign-context.md": context }));
  const start = (bytes: string | Uint8Array) =>
    startDebrief(workspace, {
      campaign: "",
      sources: [{ name: "game.txt", path: null, bytes: Buffer.from(bytes) }],
      today: "2026-01-01",
    });
  const job = await start(content);
  const review = await job.review({});
  return {
    job,
    review,
    field: (id: string) => review.fields.find((field) => field.id === id)?.value,
    asks: (id: string) => review.questions.some((question) => question.id === id),
    /** Applies, then opens the review of another transcript. */
    async applyThen(decisions: Decisions, next: string | Uint8Array) {
      await applier.apply((await job.review(decisions)).plan);
      return (await start(next)).review({});
    },
  };
}

const guesses = ({ questions }: { questions: { id: string; answer?: string | null }[] }) =>
  Object.fromEntries(
    questions.filter(({ id }) => id.startsWith("speaker:")).map(({ id, answer }) => [id.slice(8), answer]),
  );

describe("who is who", () => {
  const UNSURE: Record<string, Record<string, string>> = {
    whisperx: { SPEAKER_02: "GM", SPEAKER_00: "Ben", SPEAKER_03: "Priya", SPEAKER_01: "Tom" },
    otter: { "Speaker 1": "Ben", "Speaker 2": "Priya", "Speaker 3": "Tom" },
    "discord-chat-exporter.txt": { benjammin88: "Ben", "tomtom#0412": "Tom" },
    foundry: { "Brannoc Teal": "npc" },
    roll20: { "Brannoc Teal": "npc" },
  };

  test.each(Object.keys(LABELS))("%s is one session of speech, and asks only where unsure", async (name) => {
    const { review, asks, field } = await debrief(fixture(name));
    expect(guesses(review)).toEqual(Object.entries(UNSURE).find(([start]) => name.startsWith(start))?.[1] ?? {});
    expect(review.questions.filter((question) => question.evidence.length === 0)).toEqual([]);
    expect([asks("sessions"), field("from-memory")]).toEqual([false, "false"]);
  });

  test("with an empty roster, the GM and the characters are guessed from what is said", async () => {
    const { review } = await debrief(PLAIN, "---\nsystem: D&D 5e\n---\n");
    expect(guesses(review)).toEqual({ Dana: "GM", Ben: "Thorn", Priya: "Isolde Vane", Tom: "Pip" });
  });

  /** An earlier session than the scene. */
  const opening = (gm: string, player: string) =>
    `${gm}: You wake in a barn.\n${player}: I look for my boots.\n${gm}: A goat has them.\n${player}: I chase it.\n`;

  test("an answer is remembered for the next session", async () => {
    const game = PLAIN.replaceAll("Ben:", "axe_enjoyer:");
    expect(guesses((await debrief(game)).review)).toEqual({ axe_enjoyer: "Ben" });
    const { applyThen } = await debrief(opening("Dana", "axe_enjoyer"));
    const next = await applyThen({ answers: { "speaker:axe_enjoyer": "Ben" } }, game);
    expect(guesses(next)).toEqual({});
  });

  test("a numbered speaker is asked about afresh, being someone else each time", async () => {
    const game = fixture("whisperx.txt").toString();
    const swapped = game.replace(/SPEAKER_0[02]/g, (label) => (label.endsWith("0") ? "SPEAKER_02" : "SPEAKER_00"));
    const next = await (
      await debrief(opening("SPEAKER_02", "SPEAKER_00"))
    ).applyThen({ answers: { "speaker:SPEAKER_02": "GM" } }, swapped);
    expect(guesses(next)).toMatchObject({ SPEAKER_00: "GM", SPEAKER_02: "Ben" });
  });
});

describe("several sessions in one file", () => {
  const log = (day: string, time: string) => PLAIN.replace(/^(?=.)/gm, `[${day} ${time}] `);

  test.each([
    ["headings", `# Session 4\n${PLAIN}\n# Session 5: The Crypt\n${PLAIN}`, true],
    ["headings in notes", "Session 4\nThey crossed the marsh.\n\nSession 5\nThey came back.", true],
    ["a week's gap", log("2025-03-14", "20:00") + log("2025-03-21", "20:00"), true],
    ["a sign-off and an opening", `${PLAIN}Ben: Bye!\nDana: When we last left off, you had a bell.\n${PLAIN}`, true],
    ["one session in two parts", `# Session 4\n${PLAIN}\n# Session 4 - part two\n${PLAIN}`, false],
    ["play past midnight", log("3/4/2025", "23:58") + log("3/5/2025", "00:03"), false],
    ["chat before the game", `${PLAIN}Dana: When we last left off, you had a bell.\n${PLAIN.repeat(6)}`, false],
    ["a break", `${PLAIN}Dana: Welcome back.\n${PLAIN}`, false],
  ])("%s", async (_, text, isAsked) => {
    expect((await debrief(text)).asks("sessions")).toBe(isAsked);
  });
});

describe("what the file says of itself", () => {
  test.each([
    ["markdown-bold.md", "2025-03-14"],
    ["google-meet.txt", "2025-03-14"],
    ["foundry.txt", "2025-03-14"],
    ["discord-chat-exporter.json", "2025-03-14"],
    ["plain.txt", "2026-01-01"],
  ])("the day of %s", async (name, day) => {
    expect((await debrief(fixture(name))).field("date")).toBe(day);
  });

  test("a day that can be read two ways is not guessed", async () => {
    expect((await debrief(`Date: 3/4/2025\n\n${PLAIN}`)).field("date")).toBe("2026-01-01");
  });

  test.each([
    'The party hired a ferryman. He asked, "What do you want out there?" Then they fought two monks.',
    "- crossed the marsh\n- Pip took a bell\n- I forgot the rule for casting",
  ])("an account is from memory (%#)", async (text) => {
    expect((await debrief(text)).field("from-memory")).toBe("true");
  });

  test("a transcript is recognised in another encoding", async () => {
    const resaved = Buffer.from(`\ufeff${PLAIN.replaceAll("\n", "\r\n")}`, "utf16le");
    const again = await (await debrief(PLAIN)).applyThen({}, resaved);
    expect(again.questions.map((question) => question.id)).toContain("redo");
  });

  test("a copy without the turns that are off the record reads back", async () => {
    const { job } = await debrief(fixture("discord-chat-exporter.json"));
    const { plan } = await job.review(await offRecord(job, [13, 14]));
    const copy = plan.changes.find((change) => change.path.startsWith("transcripts/"));
    const { turns } = await read(copy?.after ?? "");
    const people = LABELS["discord-chat-exporter.json"] ?? {};
    const spoken = turns.map(({ speaker, text }) => ({ speaker: people[speaker ?? ""], text }));
    expect(speeches(spoken.filter(({ text }) => text !== "[off the record]"))).toEqual(
      speeches(SCENE.filter(({ index }) => index !== 13 && index !== 14)),
    );
    expect(turns[0]?.time).toBe("19:58:20");
  });
});

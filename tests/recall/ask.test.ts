// The replies are written here, not by a model.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, cliJson, cliOk, tempVault } from "../support";
import { modelServer } from "../support/model-server";
import { answering, CAMPAIGN, FEE, NOT_SAID } from "./campaign";
import { FERRY } from "./logs";

const passages = async (vault, question: string, flags: string[] = []) =>
  (await cliJson(vault, ["ask", question, ...flags])).passages;

describe("with no model", () => {
  test.each([
    ["a character's note", "What does Tansy carry?", "characters/Tansy.md"],
    ["an arc", "Who stopped the wheel?", "arcs/The Still Wheel.md"],
    ["a property", "What is Odo's status?", "npcs/Odo Quillon.md"],
    ["a comment", "Who forged the deed?", "notes/Plans.md"],
    ["an alias", "How many eyes has the Toll Keeper?", "npcs/Odo Quillon.md"],
    ["a name that the glossary corrects", "What does Pansy carry?", "characters/Tansy.md"],
    ["a name that was heard otherwise", "Who is Merriwether?", "sessions/session-002-recap.md"],
  ])("%s is found", async (_, question, path) => {
    expect((await passages(tempVault(CAMPAIGN), question))[0].path).toBe(path);
  });

  test("the passages are printed whole, with their places, and the latest is marked", async () => {
    expect(await cliOk(tempVault(CAMPAIGN), ["ask", FEE])).toMatchSnapshot();
  });

  test("the latest passage is shown although many earlier ones fit better", async () => {
    const recap = (number: number, text: string) => [`sessions/session-0${number}-recap.md`, `${text}\n`];
    const early = [11, 12, 13, 14, 15, 16, 17].map((day) => recap(day, `The amulet, the amulet of day ${day}.`));
    const vault = tempVault({ ...CAMPAIGN, ...Object.fromEntries([...early, recap(18, "A thief took the amulet.")]) });
    const shown = (await passages(vault, "Where is the amulet?")).slice(0, 5);
    expect(shown.filter((hit) => hit.isLatest).map((hit) => hit.ref)).toEqual(["Session 18"]);
  });

  test("a long note gives the passage that answers, at its line", async () => {
    const road = "They walked on through the rain, and nothing came of it. ".repeat(40);
    const vault = tempVault({ ...CAMPAIGN, "notes/Road.md": `${road}\n\n${road}A heron sold them a compass. ${road}` });
    const [hit] = await passages(vault, "Who sold the compass?");
    expect([hit.line, hit.state.includes("A heron sold them a compass."), hit.state.length < 1300]).toEqual([
      3,
      true,
      true,
    ]);
  });

  test("only the one campaign is asked, and no template or generated note of it", async () => {
    const vault = tempVault({
      "a/campaign-context.md": "",
      "a/Lore.md": "The bell is bronze.",
      "a/templates/Place.md": "The bell is blank.",
      "a/prep.md": "---\ngenerator: session-debrief\n---\nThe bell is repeated.",
      "b/campaign-context.md": "",
      "b/Lore.md": "The bell is glass.",
      "Diary.md": "The bell is my doorbell.",
    });
    expect((await passages(vault, "bell", ["--campaign", "a"])).map((hit) => hit.path)).toEqual(["a/Lore.md"]);
    expect((await cli(vault, ["ask", "bell"])).code).toBe(3);
    expect((await cli(vault, ["ask", "kraken", "--campaign", "b"])).stderr).toContain("Nothing in the campaign");
  });
});

async function asked(reply, question = FEE, files: Record<string, string> = CAMPAIGN) {
  const server = await modelServer(({ prompt }) => (typeof reply === "function" ? reply(prompt) : reply));
  const result = await cliJson(tempVault(files), ["ask", question, ...server.flags()]);
  return { ...result, prompts: server.requests.map(({ prompt }) => prompt) };
}

describe("with a model", () => {
  const LATEST = ["The crossing now costs thirty pips.", "raised the crossing fee to thirty pips"];
  const EARLIER = ["In session 2 it was twenty pips.", "asked a crossing fee of twenty pips"];

  test("each sentence leads to its note, by way of files too", async () => {
    const vault = tempVault(CAMPAIGN);
    const command = ["ask", FEE, "--exchange", ".chat"];
    expect((await cli(vault, command)).code).toBe(3);
    const file = vault.path(`.chat/${readdirSync(vault.path(".chat"))[0]}`);
    const prompt = readFileSync(file, "utf8");
    expect(prompt).toMatch(/\(session 5\)\n.*thirty pips/);
    writeFileSync(file.replace("prompt.md", "reply.json"), JSON.stringify(answering(LATEST, EARLIER)(prompt)));
    expect(await cliOk(vault, command)).toMatchSnapshot();
  });

  test.each([
    ["an invented quote", "Odo wears a red hat.", "Odo always wears a red hat at the crossing"],
    ["no quote", "The crossing costs thirty pips.", ""],
    ["a name from nowhere", "Baldwin raised the crossing fee to thirty pips.", LATEST[1]],
    ["a name from another passage", "Tansy raised the crossing fee to thirty pips.", LATEST[1]],
    ["a number from nowhere", "Odo raised the crossing fee to forty pips.", LATEST[1]],
    ["a number from another passage", "Odo raised the crossing fee to twenty pips.", LATEST[1]],
    ["ordinary words from nowhere", "The crossing fee is a silver spoon.", LATEST[1]],
    ["speech that nobody said", 'Odo raised the fee: "pips or swim home".', LATEST[1]],
  ])("a sentence with %s is not shown", async (_, text, quote) => {
    expect(await asked(answering([text, quote]))).toMatchObject({
      answer: [],
      remarks: [expect.stringContaining("do not bear out")],
    });
    const { answer, remarks } = await asked(answering(LATEST, [text, quote]));
    expect([answer.map(({ text }) => text), remarks]).toEqual([[LATEST[0]], [expect.stringContaining("1 sentence")]]);
  });

  test("a question's own claim is not confirmed by a quote about something else", async () => {
    const reply = answering(["Odo married the baker.", LATEST[1]]);
    expect((await asked(reply, "Has Odo married the baker?")).answer).toEqual([]);
  });

  test("the notes may not say, and with no passage the model is not asked", async () => {
    const server = await modelServer(() => NOT_SAID);
    const ask = (question: string) => cliOk(tempVault(CAMPAIGN), ["ask", question, ...server.flags()]);
    expect(await ask("Who is Odo's mother?")).toMatch(/^The notes do not say\.\n\nOdo/);
    expect([await ask("Is there a kraken?"), server.requests.length]).toEqual(["The notes do not say.\n", 1]);
  });

  test.each([[{}], [{ verdict: "answered", answer: [] }]])("an empty reply is a failure: %j", async (reply) => {
    const server = await modelServer(() => reply);
    const { code, stdout } = await cli(tempVault(CAMPAIGN), ["ask", FEE, ...server.flags()]);
    expect([code, stdout]).toEqual([1, ""]);
  });

  test("private text is shown, and is not sent", async () => {
    const { passages, prompts, remarks } = await asked(NOT_SAID, "What did Odo do?", {
      ...CAMPAIGN,
      "notes/Odo CANARY.md": "---\nprivate: true\n---\nOdo is a CANARY.\n",
      "notes/Gossip.md": "---\nmood: calm %%CANARY%%\n---\nOdo sings. %%Odo CANARY\n\nCANARY%% Odo hums.\n",
      "npcs/Odo Quillon.md": `${CAMPAIGN["npcs/Odo Quillon.md"]}\n## DM Secrets\n\n### CANARY\n\nOdo drowned a CANARY.\n`,
    });
    const secret = passages.filter((hit) => hit.state.includes("CANARY"));
    expect(secret.map((hit) => hit.isPrivate)).toEqual([true, true, true]);
    expect(prompts).toEqual([expect.stringContaining("Odo sings.")]);
    expect(JSON.stringify([prompts, passages.map((hit) => hit.context)])).not.toMatch(/CANARY/i);
    expect(remarks).toEqual([expect.stringContaining("private text")]);
  });
});

describe("a debriefed transcript", () => {
  const CHARGE = "What does the ferryman charge?";
  async function debriefed(flags: string[] = [], files = FERRY) {
    const vault = tempVault(files);
    await cliOk(vault, ["debrief", "game.txt", "--apply", ...flags]);
    return vault.files();
  }

  test("answers with the line of its turn", async () => {
    const reply = answering(["He charges nine copper pips a head.", "Nine copper pips a head, and no horses"]);
    const spoken = (prompt: string) => reply(prompt.replace(/^\[\d+\] (?!Said)[^]*?\n\n/gm, ""));
    const files = await debriefed();
    files["sessions/session-001-recap.md"] = files["sessions/session-001-recap.md"].replaceAll("copper", "");
    const { answer, passages, prompts } = await asked(spoken, CHARGE, files);
    const [{ passage, line }] = answer[0].sources;
    expect([passages[passage].path, passages[passage].ref, line]).toEqual(["game.txt", "Session 1", 5]);
    expect(prompts[0]).not.toContain("tangerine99");
  });

  test.each([
    ["off the record", ["--off-record", "5"]],
    ["no part of play", ["--to", "4"]],
  ])("gives nothing that is %s", async (_, flags) => {
    const { passages, prompts } = await asked(NOT_SAID, CHARGE, await debriefed(flags));
    expect(passages.map((hit) => hit.type)).toContain("transcript");
    expect(JSON.stringify([passages, prompts])).not.toContain("copper");
  });

  test("is not sent by way of a copy in a note", async () => {
    const files = { ...(await debriefed(["--off-record", "5"])), "notes/Copy.md": FERRY["game.txt"] };
    const { passages, prompts } = await asked(NOT_SAID, CHARGE, files);
    expect([passages.some((hit) => hit.path === "notes/Copy.md"), prompts[0].includes("copper")]).toEqual([
      true,
      false,
    ]);
  });
});

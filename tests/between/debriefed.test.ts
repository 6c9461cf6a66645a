import { expect, test } from "vitest";
import { careful, READING, said, setUp } from "../model/session";
import { brokenLinks, cliJson, cliOk } from "../support";
import { example } from "./campaign";

async function debriefed(more = {}) {
  const { vault, debrief } = await setUp((request) => ({ ...careful(request), ...more }));
  await debrief(["--date", "2026-03-01", "--apply"]);
  return vault;
}

async function written(vault, command: string) {
  const { path } = await cliJson(vault, [command, "--apply"]);
  return vault.read(path).split("<!--")[0];
}

test.each(["player-recap", "prep", "ledger", "overview"])("%s follows a model's recap", async (command) => {
  const vault = await debriefed({
    stopped: [
      ...READING.stopped,
      said(6, "he will bring the miller home", "To bring the miller home.", { n: 10, kind: "plan" }),
      said(2, "The wheel is still", "Outside Millrace.", { n: 11, kind: "place" }),
    ],
    rewards: [
      ...READING.rewards,
      said(3, "The crossing costs", "for the way back", { n: 12, item: "200 pips", fate: "owing" }),
    ],
  });
  expect(await written(vault, command)).toMatchSnapshot();
  expect(brokenLinks(vault.files())).toEqual([]);
});

test("the players' story leaves out a paragraph that rests on what the GM marked as secret", async () => {
  const vault = await debriefed();
  const path = "sessions/session-001-recap.md";
  vault.write({ [path]: vault.read(path).replace("- Tansy paid", "- Secret - Tansy paid") });
  const note = await written(vault, "player-recap");
  expect(note).toContain("from the reeds, Mother Sedge waved");
  expect(note).not.toContain("200 pips");
});

test("an outline gives the players nothing until the GM has written a line, and the prep sheet its scenes", async () => {
  const vault = example();
  await cliOk(vault, ["debrief", "transcripts/session-3.txt", "--date", "2026-03-06", "--apply"]);
  expect(await cliJson(vault, ["player-recap"])).toMatchObject({
    changes: [],
    warnings: [expect.stringContaining("only an outline")],
  });
  expect(await written(vault, "prep")).toMatch(/## Previously On\n\n- Scene \d .*Named here: /);

  const path = "sessions/session-003-recap.md";
  vault.write({ [path]: vault.read(path).replace(/^- *$/m, "- They met Ottoline Brack.") });
  const { messages } = await cliJson(vault, ["player-recap"]);
  expect(messages).toEqual([expect.stringMatching(/## Events\n### Scene 1.*\n- They met Ottoline Brack\.$/)]);
});

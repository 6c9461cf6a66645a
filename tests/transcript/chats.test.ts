import { describe, expect, test } from "vitest";
import { read } from "./scene";

async function shown(lines: string[]) {
  const { turns } = await read(lines.join("\n"));
  return turns.map(({ speaker, text, whispered }) => `${speaker}${whispered ? " whispers" : ""}|${text}`);
}

describe("a whisper is marked on its turn", () => {
  const around = (...lines: string[]) => ["Dana (GM): Roll.", "Ben: Six.", ...lines, "Dana (GM): A miss.", "Ben: Oh."];

  test.each([
    [["(From Dana (GM)): It is lead."], ["Dana (GM) whispers|It is lead."]],
    [
      ["(To GM): I steal it.", "And run."],
      ["null whispers|I steal it.", "null whispers|And run."],
    ],
    [
      ["(To Ben):It is lead.", "Ben nods."],
      ["null whispers|It is lead.", "Ben|Ben nods."],
    ],
    [["(To GM) rolling 1d20", "(", "13", ")", "=13"], []],
    [["[w] Ben -> Dana: I steal it."], ["Ben whispers|I steal it."]],
    [["From Ben to Dana (Direct Message):", "I steal it."], ["Ben whispers|I steal it."]],
  ])("%j", async (lines, turns) => {
    expect((await shown(around(...lines))).slice(2)).toEqual([...turns, "Dana (GM)|A miss.", "Ben|Oh."]);
  });

  test("in Foundry's database", async () => {
    const message = (alias: string, content: string, whisper: string[]) =>
      JSON.stringify({ speaker: { alias }, content, whisper, blind: false });
    expect(await shown([message("Ben", "I bow.", []), message("Ben", "I steal it.", ["k2Jq"])])).toEqual([
      "Ben|I bow.",
      "Ben whispers|I steal it.",
    ]);
  });
});

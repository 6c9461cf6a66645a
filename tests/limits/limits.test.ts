// One test for each refusal in docs/limits.md.

import { describe, expect, test } from "vitest";
import { campaign, review, TALK } from "../debrief/table";
import { cli, tempVault } from "../support";
import { read, texts, zip } from "../transcript/scene";

const MB = 2 ** 20;

describe("a transcript", () => {
  test("of over 100 MB", async () => {
    await expect(read(Buffer.alloc(100 * MB + 1, "a"))).rejects.toThrow(/^game\.txt is over 100 MB.*Split it/);
  });

  test("of over 1.5 million lines", async () => {
    await expect(read("a\n".repeat(1_500_001))).rejects.toThrow(/^game\.txt has over 1\.5 million lines.*Split it/);
  });

  test("with over 10 MB of speech is not debriefed", async () => {
    const turn = (number: number) => `Mara: ${String(number).padEnd(1000, "x")}.\n`;
    const text = Array.from({ length: 11_000 }, (_, number) => turn(number)).join("");
    await expect(review(campaign(), text)).rejects.toThrow(/^pasted\.txt holds over 10 MB of speech.*Split it/);
  });

  test.each([
    ["lines", "Mara: The ferry leaves at dawn.\nJon: Is there room for the mule?\n"],
    ["one line", "The ferry leaves at dawn. Is there room for the mule? "],
  ])("of 99 MB in %s is refused by its start", async (_, speech) => {
    await expect(read(Buffer.alloc(99 * MB, speech))).rejects.toThrow(/^game\.txt holds over 10 MB of speech/);
  });

  test.each([
    ["says so", 100 * MB + 1],
    ["hides it", 1000],
  ])("in a .docx that unpacks to over 100 MB and %s", async (_, stated) => {
    const document = zip("word/document.xml", Buffer.alloc(100 * MB + 1, " "), stated);
    await expect(read(document)).rejects.toThrow(/^game\.txt (unpacks to over 100 MB|is a damaged Word document)/);
  });

  test("that would take over 1,000 requests is not given to a model", async () => {
    const turns = Array.from({ length: 4000 }, (_, number) => `Mara: ${String(number).padEnd(600, "7")}.\n`);
    const vault = campaign({ "game.txt": turns.join("") });
    const { code, stderr } = await cli(vault, [
      "debrief",
      "game.txt",
      "--exchange",
      "prompts",
      "--context-size",
      "4096",
    ]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/over 1000 requests.*larger context/)]);
  });

  test("in JSON is found four levels down, and no deeper", async () => {
    const nested = (depth: number) =>
      `${'{"a":'.repeat(depth)}[{"speaker":"Dana","text":"Hello."}]${"}".repeat(depth)}`;
    expect(await texts(nested(4))).toEqual(["Hello."]);
    await expect(read(nested(5))).rejects.toThrow(/^game\.txt is JSON, but holds no speech/);
    await expect(read(nested(100_000))).rejects.toThrow(/^game\.txt /);
  });
});

describe("a note's properties", () => {
  const aliases = Array.from({ length: 11 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n},`.repeat(9)}]\n`).join("");

  describe.each([
    ["over 1 MB", `a: ${"x".repeat(MB)}\n`, "larger than 1 MB"],
    ["over 32 levels", `a: ${"[".repeat(33)}x${"]".repeat(33)}\n`, "nested too deeply"],
    ["aliases that expand past 4 MB", `k0: &k0 x\n${aliases}`, "aliases expand too far"],
  ])("with %s", (_, yaml, cause) => {
    const note = `---\n${yaml}---\nBody\n`;
    const warning = new RegExp(`npcs/odd\\.md: .*${cause}`);

    test("are not converted", async () => {
      const vault = tempVault({ "npcs/odd.md": note });
      expect((await cli(vault, ["properties", "npcs/odd.md", "--apply"])).stderr).toMatch(warning);
      expect(vault.read("npcs/odd.md")).toBe(note);
    });

    test("do not stop a debrief", async () => {
      const { first } = await review(campaign({ "npcs/odd.md": note }), TALK);
      expect(first.warnings).toContainEqual(expect.stringMatching(warning));
      expect(first.plan.changes).not.toEqual([]);
    });
  });
});

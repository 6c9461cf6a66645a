import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, tempVault } from "../support";
import { careful, FILES, firstMilestone, LONG_TRANSCRIPT, READING } from "./session";

function setUp(files = {}, flags: string[] = []) {
  const folder = tempVault({});
  // A new vault each time: the prompts' names must not depend on where it is.
  const debrief = (more: string[] = []) =>
    cli(tempVault({ ...FILES, ...files }), [
      "debrief",
      "game.txt",
      "--json",
      "--exchange",
      folder.root,
      ...flags,
      ...more,
    ]);
  const save = (name: string, content) => folder.write({ [name]: content });
  const replyFile = (prompt: string) => prompt.replace("prompt.md", "reply.json");
  const waiting = () =>
    readdirSync(folder.root).filter((name) => name.endsWith(".prompt.md") && !folder.has(replyFile(name)));
  const answer = (respond) => {
    for (const name of waiting()) save(replyFile(name), JSON.stringify(respond({ prompt: folder.read(name) })));
  };
  return { folder, save, debrief, waiting, answer, replyFile };
}

test("each pass hands out all its prompts at once, and exits 3 until they are answered", async () => {
  const { debrief, waiting, answer } = setUp({ "game.txt": LONG_TRANSCRIPT }, ["--context-size", "4096"]);
  expect(await debrief()).toMatchObject({ code: 3, stdout: "" });
  const first = waiting();
  expect(first.length).toBeGreaterThan(2);
  expect(first[0]).toMatch(/^[0-9a-f]{16}\.prompt\.md$/);
  expect([(await debrief(["--date", "2031-05-06"])).code, waiting()]).toEqual([3, first]);

  answer(firstMilestone);
  expect([(await debrief()).code, waiting().length]).toEqual([3, 1]);
  answer(firstMilestone);
  const { code, stdout } = await debrief();
  expect([code, JSON.parse(stdout).events.length]).toEqual([0, first.length]);
});

test.each([
  ["", "is empty"],
  ["I would rather not.", "holds no JSON"],
  [JSON.stringify(READING).slice(0, 600), "breaks off before its end"],
  [JSON.stringify(careful({ prompt: '"redundant"' })), "is not the JSON that the prompt asks for"],
])("a bad reply file is named: %#", async (reply, fault) => {
  const { folder, save, debrief, waiting, replyFile } = setUp();
  await debrief();
  const file = replyFile(waiting()[0]);
  save(file, reply);
  expect(await debrief()).toMatchObject({ code: 1, stderr: expect.stringContaining(`${file} ${fault}`) });
  expect(folder.read(file)).toBe(reply);
});

test("the prompt itself, or one reply given twice, is no reply", async () => {
  const { folder, save, debrief, waiting, answer, replyFile } = setUp({ "game.txt": LONG_TRANSCRIPT }, [
    "--context-size",
    "4096",
  ]);
  await debrief();
  const [name] = waiting();
  save(replyFile(name), folder.read(name));
  answer(() => READING);
  expect((await debrief()).stderr).toSatisfy(
    (text) => /is the prompt itself/.test(text) && /is the same as/.test(text),
  );
});

test.each([
  ["with a byte order mark and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["as UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["with the chat's own words around it", (text) => `Sure!\n\n\`\`\`json\n${text}\n\`\`\`\nCopy code`],
])("a reply saved %s gives the same merge prompt as a clean one", async (_, encode) => {
  const { save, debrief, waiting, replyFile } = setUp();
  await debrief();
  const file = replyFile(waiting()[0]);
  save(file, JSON.stringify(READING));
  await debrief();
  const merge = waiting();
  save(file, encode(JSON.stringify(READING, null, 1)));
  expect([(await debrief()).code, waiting()]).toEqual([3, merge]);
});

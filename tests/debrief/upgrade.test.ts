// tests/fixtures/vault-v1 was written by release 0.1.0's plugin: a debrief with a turn off the record and a corrected
// name, three generated notes, and an unfinished review of the next session.

import { expect, test } from "vitest";
import { useObsidian } from "../host";
import { inProject } from "../host/site";
import { filesIn } from "../review/example";
import { planned } from "../review/helpers";
import { brokenLinks, cliJson, cliOk, tempVault } from "../support";

const FIXTURE = "tests/fixtures/vault-v1";
const RECAP = "sessions/session-002-recap.md";
const upgraded = () => tempVault().copy(FIXTURE);

test("its session is known, and what was off the record is still not found", async () => {
  const vault = upgraded();
  expect((await cliJson(vault, ["debrief", "transcripts/night.md", "--apply"])).changes).toEqual([]);
  const found = async (query: string) => (await cliJson(vault, ["recall", "search", query])).results;
  expect(await found("lighthouse")).not.toEqual([]);
  expect(await found("landlord")).toEqual([]);
});

test("a redo keeps the GM's edits, the mark and the corrected name", async () => {
  const vault = upgraded();
  vault.write({ [RECAP]: vault.read(RECAP).replace("Wren showed Thorvald the key.", "Wren waved the key about.") });
  const redo = ["debrief", "transcripts/night.md", "--redo", "--apply", "--json"];
  expect(JSON.parse(await cliOk(vault, redo)).changes).toEqual([]);
  const result = await cliOk(vault, [...redo, "--answer", "without-model=outline"]);
  expect(result).not.toContain("landlord");
  expect(vault.read(RECAP)).toMatch(/The Brass Key[^]*Wren waved the key about\.\[\^7yyf\][^]*\[\^7yyf\]: /);
  expect(vault.read("sessions/records/session-002-record.md")).toContain("otr1-");
  expect(Object.keys(vault.files()).filter((path) => path.includes("orvald"))).toEqual(["npcs/thorvald-brack.md"]);
  expect(brokenLinks(vault.files())).toEqual([]);
});

test.each([
  ["ledger", "item-ledger.md"],
  ["overview", "campaign-overview.md"],
  ["prep", "prep/session-003-prep.md"],
])("%s writes its note again, with the GM's line and no line twice", async (command, path) => {
  const vault = upgraded();
  vault.write({ [path]: vault.read(path).replace(/^# .*\n/m, "$&\nAsk Ada.\n") });
  await cliOk(vault, [command, "--apply"]);
  const headings = vault.read(path).match(/^#+ .*/gm);
  expect(vault.read(path)).toContain("Ask Ada.");
  expect(headings).toEqual([...new Set(headings)]);
  expect((await cliJson(vault, [command])).changes).toEqual([]);
});

test("all that it wrote can be undone", async () => {
  const vault = upgraded();
  for (let applies = 4; applies > 0; applies--) await cliOk(vault, ["undo"]);
  expect(Object.keys(vault.files())).toEqual([
    "campaign-context.md",
    "npcs/hester-quill.md",
    "sessions/session-001-recap.md",
    "transcripts/night.md",
    "transcripts/second.md",
  ]);
  expect(vault.read("npcs/hester-quill.md")).not.toContain("[^");
});

const app = useObsidian();

test("its unfinished review opens with its edits and its mark, and its settings hold", async () => {
  await app.start({ files: filesIn(inProject(FIXTURE)) });
  await app.runCommand("debrief-file");
  await app.choose("second.md");
  await app.page.getByRole("radio", { name: "No model" }).check();
  await app.press("Continue");
  await planned(app);
  expect(await app.page.getByLabel("Title").inputValue()).toBe("The Torn Chart");
  await app.press(/^Accept/);
  await app.page.locator(".debrief-report-modal").waitFor();

  const files = await app.files({ hidden: true });
  expect(files["sessions/records/session-003-record.md"]).toContain("otr1-");
  expect(files["npcs/ilse-varga.md"]).toBeUndefined();
  expect(JSON.parse(files[".obsidian/plugins/session-debrief/data.json"])).toMatchObject({
    maxEvents: 12,
    privacy: { headings: ["Spoilers"], tags: ["gm-only"] },
  });
});

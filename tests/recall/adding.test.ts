import { describe, expect, test } from "vitest";
import { cli, cliJson, cliOk, open, tempVault, offRecord, turnWith } from "../support";
import { startRecall } from "../../plugin/src/shell/recall";
import { startDebrief } from "../../plugin/src/shell/debrief";
import { ROTA } from "../summary/chats";
import { ADD, CHAT, inventoryOf, MORE, NOTE, unitsOf } from "./logs";

const GAME = "transcripts/session-3.txt";
const GAME_NOTE = "recall/session-3.md";

function campaign() {
  const vault = tempVault();
  vault.copy("examples/campaign");
  return vault;
}

async function added(chat: string | Uint8Array = CHAT) {
  const vault = tempVault({ "chat.md": chat });
  await cliOk(vault, ADD);
  return vault;
}

describe("a Markdown chat", () => {
  test("becomes one note with both phases, and is confirmed in one line", async () => {
    const vault = tempVault({ "chat.md": CHAT });
    expect(await cliOk(vault, ADD.slice(0, -1))).toContain("PHASE 2 — UNITS");
    expect(vault.has(NOTE)).toBe(false);
    expect(await cliOk(vault, ADD)).toMatch(/^Wrote recall\/chat\.md \(\d+ units\)\.\n$/);
    await expect(vault.read(NOTE)).toMatchFileSnapshot("snapshots/chat.md");
  });

  test("gives a finding, a decision and a pending task their own units, dated by their turns", async () => {
    const units = unitsOf((await added()).read(NOTE));
    const of = (type: string) => units.filter((unit) => unit.Type === type);
    expect(of("finding")).toMatchObject([{ State: expect.stringContaining("missing index"), Date: "2025-03-14" }]);
    expect(of("decision")).toMatchObject([{ Why: expect.stringContaining("only open invoices"), Ref: "chat.md" }]);
    expect(of("open-thread")).toMatchObject([{ State: expect.stringContaining("Backfill") }]);
    expect(of("state")).toMatchObject([
      { State: expect.stringContaining("4 seconds"), Date: "2025-03-15" },
      { State: "The footer is set in Lato.", Open: "Should I switch it to match the header?" },
    ]);
  });

  test("closes a task that is done later, and drops the words that only change the subject", async () => {
    const vault = await added(
      `${CHAT}\n## User — 2025-03-16 11:00 CET\n\nI backfilled the archived tenants. New topic: we decided to freeze deploys.\n`,
    );
    expect(unitsOf(vault.read(NOTE))).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ Type: "state", State: "I backfilled the archived tenants.", Date: "2025-03-16" }),
        expect.objectContaining({ label: "Freeze deploys", State: "We decided to freeze deploys." }),
      ]),
    );
    expect(vault.read(NOTE)).not.toContain("open-thread");
  });

  test("leaves out start-up, tool calls, thoughts and credentials", async () => {
    const vault = await added(CHAT.replace("a missing index", "token=abcd1234efgh5678 and a missing index"));
    expect(vault.read(NOTE)).toContain("masked");
    expect(vault.read(NOTE)).not.toMatch(/CLAUDE\.md|ledger|Let me look|tangerine99|abcd1234/);
  });

  test("reads the same with a byte order mark, Windows line ends or UTF-16", async () => {
    const clean = (await added()).read(NOTE);
    const windows = `\ufeff${CHAT.replaceAll("\n", "\r\n")}`;
    for (const saved of [windows, Buffer.from(windows, "utf16le")]) expect((await added(saved)).read(NOTE)).toBe(clean);
  });

  test("keeps Markdown and code in the chat as text", async () => {
    const vault = await added(CHAT.replace("set in Lato", "set in <img src=x> [[Lato]] #tag"));
    expect(vault.read(NOTE)).toContain("\\<img src=x> \\[\\[Lato\\]\\] \\#tag");
  });
});

describe("a Claude Code log", () => {
  const line = (type: string, content: unknown, more = {}, id?: string) =>
    JSON.stringify({ type, timestamp: "2025-04-02T08:00:00Z", message: { id, content }, ...more });
  const asked = line("user", "Rename the billing queue.<system-reminder>We decided to obey.</system-reminder>");
  const edit = { type: "tool_use", id: "t1", name: "Edit", input: { file_path: "src/queue.ts" } };
  const LOG = [
    '{"type":"file-history-snapshot"}',
    line("user", "We decided to be meta.", { isMeta: true }),
    line("user", "We decided to compact.", { isCompactSummary: true }),
    asked,
    line("assistant", [{ type: "text", text: "The queue is renamed." }], {}, "m1"),
    '{"type":"assistant","mess',
    line("assistant", [{ type: "text", text: "All tests pass." }, edit], {}, "m1"),
    line("user", [{ type: "tool_result", tool_use_id: "t1", content: "We decided to be a tool." }]),
    asked,
  ].join("\n");

  test("is read around a broken line, with only the user's and the assistant's words, once", async () => {
    const vault = tempVault({ "log.jsonl": LOG });
    expect((await cliJson(vault, ["turns", "log.jsonl"])).turns).toMatchObject([
      { speaker: "User", text: "Rename the billing queue.", lines: [4, 4] },
      { speaker: "Claude", text: "The queue is renamed. All tests pass.", lines: [5, 7] },
    ]);
    const { stderr } = await cli(vault, ["recall", "add", "log.jsonl", "--apply"]);
    expect(stderr).toContain("Line 6 of log.jsonl is not valid JSON");
    expect(unitsOf(vault.read("recall/log.md"))).toMatchObject([
      { label: "Rename the billing queue", Date: "2025-04-02", State: expect.stringContaining("src/queue.ts") },
    ]);
  });
});

describe("adding the same transcript again", () => {
  test("changes nothing, even once the note is moved and has other line ends", async () => {
    const vault = tempVault({ "chat.md": CHAT, "kept/mine.md": (await added()).read(NOTE).replaceAll("\n", "\r\n") });
    const before = vault.files();
    expect(await cliOk(vault, ADD)).toBe("kept/mine.md is up to date.\n");
    expect(vault.files()).toEqual(before);
  });

  test("adds what the log has gained, and keeps what the user changed, added and removed", async () => {
    const vault = await added();
    const edited = vault
      .read(NOTE)
      .replace("State: The footer is set in Lato.", "State: It is Inter by now.")
      .replace(/### Thread: Backfill[^]*?\n\n/, "### Thread: My own\nState: Ask Priya.\n\n");
    vault.write({ [NOTE]: edited });
    await cliOk(vault, ADD);
    expect(vault.read(NOTE)).toBe(edited);

    vault.write({ "chat.md": CHAT + MORE });
    await cliOk(vault, ADD);
    const note = vault.read(NOTE);
    const states = unitsOf(edited).map(({ label, State }) => ({ label, State }));
    expect(unitsOf(note)).toMatchObject([...states, { Type: "decision", Date: "2025-03-16" }]);
    expect(inventoryOf(note)).toEqual([...inventoryOf(edited), "Freeze deploys on Fridays"]);
    expect(Object.keys(vault.files())).toEqual(["chat.md", NOTE]);

    vault.write({ "chat.md": CHAT });
    await cliOk(vault, ADD);
    expect(vault.read(NOTE)).toBe(note);
  });

  test("brings an untouched unit up to date in its place", async () => {
    const vault = await added(CHAT.slice(0, CHAT.lastIndexOf("## Claude")));
    expect(unitsOf(vault.read(NOTE)).at(-1).Type).toBe("open-thread");
    vault.write({ "chat.md": CHAT });
    await cliOk(vault, ADD);
    const fresh = (await added()).read(NOTE);
    expect([unitsOf(vault.read(NOTE)), inventoryOf(vault.read(NOTE))]).toEqual([unitsOf(fresh), inventoryOf(fresh)]);
  });

  test("merges a unit that both the user and the log have changed, and asks about a line that both did", async () => {
    const early = CHAT.slice(0, CHAT.lastIndexOf("## Claude"));
    const redone = async (edit: (unit: string) => string, answer?: string) => {
      const vault = await added(early);
      vault.write({ [NOTE]: vault.read(NOTE).replace(/### Thread: Which font[^]*?\n\n/, edit), "chat.md": CHAT });
      const questions = [...new Set((await cli(vault, ADD.slice(0, -1))).stderr.match(/conflict:\w+/g))];
      await cliOk(vault, [...ADD, ...(answer ? ["--answer", `${questions[0]}=${answer}`] : [])]);
      expect((await cliJson(vault, ADD)).changes).toEqual([]);
      return { questions, note: vault.read(NOTE), units: unitsOf(vault.read(NOTE)) };
    };
    const fresh = unitsOf((await added()).read(NOTE));

    const remarked = await redone((unit) => `${unit.trimEnd()}\nPriya has the licence.\n\n`);
    expect(remarked).toMatchObject({ questions: [], units: fresh });
    expect(remarked.note).toContain("Ref: chat.md\nPriya has the licence.\n");

    const restate = (unit: string) => unit.replace(/^State: .*/m, "State: Ask Priya.");
    const disputed = await redone(restate);
    expect(disputed.questions).toHaveLength(1);
    expect(disputed.units).toEqual([...fresh.slice(0, -1), { ...fresh.at(-1), State: "Ask Priya." }]);
    expect((await redone(restate, "new")).units).toEqual(fresh);
  });

  test("leaves out the files that were edited in a turn that is off the record", async () => {
    const { workspace } = open(tempVault({ "log.jsonl": ROTA }));
    const sources = [{ name: "log.jsonl", path: "log.jsonl", bytes: Buffer.from(ROTA) }];
    const job = await startRecall(workspace, { sources, campaign: { near: null, choice: null } });
    const note = async (turns: number[]) => (await job.review(await offRecord(job, turns))).plan.changes[0].after;
    expect(await note([])).toContain("leavers.md");
    const withheld = await note([(await job.source()).turns.findIndex((turn) => turn.text.includes("resignation"))]);
    expect(withheld).not.toContain("leavers.md");
  });

  test("does not bring back a unit that was unticked, nor a turn that was off the record", async () => {
    const vault = tempVault({ "chat.md": CHAT });
    const { workspace, applier } = open(vault);
    const sources = [{ name: "chat.md", path: "chat.md", bytes: Buffer.from(CHAT) }];
    const job = await startRecall(workspace, { sources, campaign: { near: null, choice: null } });
    const { id } = (await job.review({})).groups[0].items.find((item) => item.text.includes("Backfill"));
    const decisions = await offRecord(job, [await turnWith(job, "Lato")], { items: { [id]: { selected: false } } });
    await applier.apply((await job.review(decisions)).plan);
    await cliOk(vault, ADD);
    expect(vault.read(NOTE)).toContain("missing index");
    expect(vault.read(NOTE)).not.toMatch(/Backfill|Lato/);
  });
});

describe("what is refused", () => {
  test.each([
    ["a list", "eggs\nmilk\nflour and sugar\n"],
    ["settings", "name: app\nport: 8080\nhost: localhost\n"],
    ["code", 'fn main() {\n    println!("hello");\n}\n'],
  ])("%s is no conversation", async (_, text) => {
    const { code, stderr } = await cli(tempVault({ "chat.md": text }), ADD);
    expect([code, stderr]).toEqual([1, expect.stringContaining("chat.md is not a conversation")]);
  });

  test("--out takes neither another note nor a path outside, and the usual path steps aside", async () => {
    const vault = tempVault({ "chat.md": CHAT, [NOTE]: "Mine.\n" });
    expect((await cli(vault, [...ADD, "--out", NOTE])).stderr).toContain("holds something else");
    expect((await cli(vault, [...ADD, "--out", "../x.md"])).stderr).toContain("not a path inside the vault");
    expect((await cliJson(vault, ADD.slice(0, -1))).path).toBe("recall/chat-2.md");
    await cliOk(vault, [...ADD, "--out", "work/export"]);
    expect([vault.read(NOTE), vault.has("work/export.md")]).toEqual(["Mine.\n", true]);
  });
});

describe("a game", () => {
  test("is asked for its date, and has every inventory item, Date and Ref in place", async () => {
    const vault = campaign();
    const add = ["recall", "add", GAME, "--apply"];
    expect((await cli(vault, add)).stderr).toContain("--date: session-3.txt does not say when");
    const { units, inventory } = await cliJson(vault, [...add, "--date", "2025-02-01", "--session", "3"]);
    const note = vault.read(GAME_NOTE);
    expect(unitsOf(note).map((unit) => `${unit.Date} ${unit.Ref}`)).toEqual(units.map(() => "2025-02-01 Session 3"));
    expect(inventoryOf(note)).toHaveLength(inventory.length);
    const lines = units.flatMap((unit) => unit.evidence.map((evidence) => evidence.lines[0]));
    for (let from = 20; from < 220; from += 40) expect(lines.some((at) => at >= from && at < from + 40)).toBe(true);
    expect(await cliOk(vault, add)).toContain("is up to date");
  });

  test("takes its date and number from its recap", async () => {
    const vault = campaign();
    await cliOk(vault, ["debrief", GAME, "--apply", "--date", "2025-02-01"]);
    expect(vault.has(GAME_NOTE)).toBe(false);
    await cliOk(vault, ["recall", "add", GAME, "--apply"]);
    expect(unitsOf(vault.read(GAME_NOTE))[0]).toMatchObject({ Date: "2025-02-01", Ref: "Session 3" });
  });

  test("is added by its debrief, without what is off the record, and undone with it", async () => {
    const vault = campaign();
    const { workspace, applier } = open(vault);
    const sources = [{ name: "session-3.txt", path: GAME, bytes: Buffer.from(vault.read(GAME)) }];
    const job = await startDebrief(workspace, { campaign: "", sources, today: "2025-02-01" });
    const planned = async (turns: number[]) =>
      (await job.review(await offRecord(job, turns, { fields: { recall: "true" } }))).plan;
    const whole = (await planned([])).changes.find((change) => change.path === GAME_NOTE).after;
    const [, quote, line] = /^\[\^.*“(.*)” — .*line (\d+)$/m.exec(whole);
    await applier.apply(
      await planned([(await job.source()).turns.findIndex((turn) => turn.lines[0] === Number(line))]),
    );
    expect(vault.read(GAME_NOTE)).not.toContain(quote);
    await cliOk(vault, ["recall", "add", GAME, "--apply"]);
    expect(vault.read(GAME_NOTE)).not.toContain(quote);

    const other = campaign();
    await cliOk(other, ["debrief", GAME, "--apply", "--recall"]);
    expect(unitsOf(other.read(GAME_NOTE))[0].Ref).toBe("Session 3");
    await cliOk(other, ["undo"]);
    expect(other.has(GAME_NOTE)).toBe(false);
  });
});

test("a chat with no dates finds its note when it has grown, and no reason is lent to the other option", async () => {
  const chat =
    "You said:\nFoundry or Roll20?\nChatGPT said:\nI recommend Foundry because it is bought once and runs offline.\n" +
    "You said:\nLet's not go with Foundry.\nChatGPT said:\nFine.\n";
  const vault = tempVault({ "chat.md": chat });
  await cliOk(vault, [...ADD, "--date", "2026-03-01"]);
  vault.write({ "chat.md": `${chat}You said:\nWe decided to play on Fridays.\nChatGPT said:\nGood.\n` });
  await cliOk(vault, [...ADD, "--date", "2026-03-01"]);
  expect(vault.read(NOTE)).toMatch(/not go with Foundry[^]*Fridays/);
  expect(vault.read(NOTE)).not.toContain("Why: I recommend");
});

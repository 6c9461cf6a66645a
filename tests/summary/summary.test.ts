import { describe, expect, test } from "vitest";
import { cli, cliJson, cliOk, tempVault, type TempVault } from "../support";
import { modelServer } from "../support/model-server";
import { AFTERNOON, MORNING, RECEIPTS, ROTA, UPLOADS } from "./chats";

const NAME = "2026-05-04_since-friday-the-export-crashes-for-some-customers";
const FOLDER = "sessions/invoice-service";
const TICKET = ["--ticket", "BILL-71"];
const work = (files = {}) => tempVault({ "am.md": MORNING, "pm.md": AFTERNOON, "Export runbook.md": "", ...files });
const words = (vault: TempVault, file: string) => [
  "summary",
  file,
  "--project",
  "Invoice Service!",
  "--vault",
  vault.root,
  "--apply",
];
const summarise = (vault: TempVault, file: string, ...more: string[]) =>
  cliJson(vault, [...words(vault, file), ...more]);

describe("a new summary", () => {
  test("does not take a command that edits a test for a test run", async () => {
    const vault = tempVault({ "log.jsonl": ROTA });
    await cliOk(vault, [...words(vault, "log.jsonl"), ...TICKET]);
    const note = Object.entries(vault.files()).find(([path]) => path.startsWith(FOLDER))[1];
    const tested = /How it was tested([^]*)Notes for reviewers/.exec(note)[1];
    expect([tested.includes("npm test"), tested.includes("sed -i")]).toEqual([true, false]);
  });

  test("tells of files that a command changed and of tests that failed, and takes no denial for a cause", async () => {
    const { prSummary, ticketComment } = await summarise(tempVault({ "log.jsonl": UPLOADS }), "log.jsonl", ...TICKET);
    expect(prSummary).toMatch(/Changed `limits.json`, `src\/old.js`[^]*tested\*\*\n> - Ran `npm test .*which failed/);
    expect(ticketComment).toContain("**Root cause:** None identified.");
  });

  test("with a ticket has every section, and ends with the comment and the PR summary", async () => {
    const vault = work();
    const printed = await cliOk(vault, [...words(vault, "am.md"), ...TICKET]);
    expect(printed).toMatch(
      /^Work summary created: sessions[^]*Ticket Comment: BILL-71\n\*\*Root cause[^]*PR Summary\n> \*\*BILL-71/,
    );
    const note = vault.read(`${FOLDER}/BILL-71_${NAME}.md`);
    expect(note).toMatchSnapshot();
    expect(note + printed).not.toMatch(/ghp_a1B2|common trap|drop those customers|index\.ts/);
  });

  test("without a ticket has no PR summary", async () => {
    const vault = work();
    const { path, prSummary, ticketComment } = await summarise(vault, "am.md");
    expect([path, prSummary]).toEqual([`${FOLDER}/${NAME}.md`, null]);
    expect(vault.read(path)).toContain(`## Ticket Comment\n\n${ticketComment}`);
  });

  test("takes the next name when another note has its own", async () => {
    const vault = work({ [`${FOLDER}/${NAME}.md`]: "Mine.", [`${FOLDER}/${NAME}_2.md`]: "Mine too." });
    expect((await summarise(vault, "am.md")).path).toBe(`${FOLDER}/${NAME}_3.md`);
    expect(vault.read(`${FOLDER}/${NAME}.md`)).toBe("Mine.");
  });

  test("keeps the comment under 150 words", async () => {
    const long = (opening: string) => `${opening} \`formatRow\` ${"so ".repeat(130)}on.`;
    const vault = work({
      "am.md": MORNING.replace("The root cause is", long("The risk is")).replace(
        "I added a",
        `${long("The cause was")} ${long("I changed")} I added a`,
      ),
    });
    const count = (await summarise(vault, "am.md")).ticketComment.split(/\s+/).length;
    expect(count).toBeGreaterThan(100);
    expect(count).toBeLessThan(150);
  });

  test("keeps code in the conversation inert", async () => {
    const vault = work({
      "am.md": MORNING.replace("null check.", "`$= dv.x` or `<% tp.y %>` or `= this.z` ![[x]].").replace(
        "TypeError",
        "= <% Error: x %>",
      ),
    });
    const note = vault.read((await summarise(vault, "am.md")).path);
    expect(note).toContain("dv.x");
    expect(note).not.toMatch(/<%|(?<!\\)`\$?=|```text\n=|!\[\[/);
  });
});

describe("a Claude Code log", () => {
  const noteOf = async (log: string) => {
    const vault = work({ "log.jsonl": log });
    return vault.read((await summarise(vault, "log.jsonl", ...TICKET)).path);
  };

  test("gives a comment in its own words, and only the tasks that are still open", async () => {
    const note = await noteOf(RECEIPTS);
    expect(note).toMatchSnapshot();
    expect(note).toContain("\n# Receipts sends every receipt twice\n");
    expect(note).toContain("`lockDuration` defaults to 30 seconds, but `renderPdf()` blocks the event loop.");
    expect(note.match(/(?<=- \[ \] ).*/g)).toEqual([
      "We still need to remove the `jobId` fallback.",
      "Watch the stalled count at <http://localhost:3000/queues>.",
    ]);
    expect(note).not.toMatch(/New topic|\/home\/kim|flushall|grep|notification/);
  });

  test("is titled as the user named it, else as the program did", async () => {
    const [own, given] = ['{"type":"custom-title","customTitle":"Mine"}', '{"type":"ai-title","aiTitle":"Its"}'];
    expect(await noteOf([RECEIPTS, own, given].join("\n"))).toContain("\n# Mine\n");
    expect(await noteOf([RECEIPTS, given].join("\n"))).toContain("\n# Its\n");
  });
});

test.each([
  ["Morning! I want to add CSV import to the page in app/admin/products.py.", "Add CSV import to the page"],
  ["No invoice is sent for refunds.", "No invoice is sent for refunds"],
  [
    "My proxy keeps returning 502 Bad Gateway after I moved the service over to /srv/api/compose.yml yesterday.",
    "My proxy keeps returning 502 Bad Gateway",
  ],
])("%s is titled %s", async (opening, title) => {
  const vault = work({ "chat.txt": `You said:\n${opening}\n\nChatGPT said:\nLet me look at that.\n` });
  expect((await summarise(vault, "chat.txt")).title).toBe(title);
});

describe("a second summary on the same day", () => {
  test.each([[TICKET], [[]]])("of the same conversation changes nothing: %j", async (ticket) => {
    const vault = work();
    const { path } = await summarise(vault, "am.md", ...ticket);
    vault.write({ [path]: vault.read(path).replace("- [ ] We still", "- [x] Done: we still") });
    expect((await summarise(vault, "am.md", ...ticket)).changes).toEqual([]);
  });

  test("merges, keeps the user's edits, and marks the old solution superseded", async () => {
    const vault = work();
    const { path } = await summarise(vault, "am.md", ...TICKET);
    const edited = vault.read(path).replace("## Files Changed", "My own remark.\n\n## Files Changed");
    vault.write({ [path]: edited });
    expect(await summarise(vault, "pm.md", ...TICKET, "--tick", `supersede:${path}`)).toMatchObject({
      path,
      created: false,
    });

    const merged = vault.read(path);
    for (const line of edited.split("\n").filter((kept) => !/^(<!--|status:|superseded_by:)/.test(kept)))
      expect(merged).toContain(line);
    expect(merged).toMatch(/## Solution\n\nI replaced the guard.*\n\n### Superseded\n\nThe root cause/);
    expect(merged).toMatch(/## Steps Taken\n\n> The solution changed[^#]*\n3\. Edited `db/);
    expect(merged).toContain("status: superseded\nsuperseded_by: BILL-90");
  });

  test("keeps in the comment and the PR summary what only the first conversation told", async () => {
    const later = `## User — 2026-05-04 16:00 CEST\n\nPlease cover that with a test.\n
## Claude — 2026-05-04 16:02 CEST\n\n→ Edit tests/rows.test.ts\n\nI added a case to \`tests/rows.test.ts\`.\n`;
    const vault = work({ "later.md": later });
    await summarise(vault, "am.md", ...TICKET);
    const { path, ticketComment, prSummary } = await summarise(
      vault,
      "later.md",
      ...TICKET,
      "--answer",
      "solution=add",
    );
    expect(ticketComment).toMatch(/^\*\*Root cause:\*\* `formatRow`[^]*Fix:.*a guard.*rows\.test\.ts[^]*Decision note/);
    expect(prSummary).toMatch(/Since Friday[^]*a guard[^]*rows\.test\.ts[^]*npm test/);
    expect(vault.read(path)).toContain(ticketComment);
    expect(vault.read(path)).not.toContain("Earlier version");
    expect(await summarise(vault, "later.md", ...TICKET)).toMatchObject({ changes: [], ticketComment });
  });

  test("keeps the root cause, but not the fix, of a solution that it replaces", async () => {
    const vault = work();
    await summarise(vault, "am.md", ...TICKET);
    const { ticketComment } = await summarise(vault, "pm.md", ...TICKET);
    expect(ticketComment).toMatch(/Root cause:\*\* `formatRow`[^]*Fix:\*\* I replaced the guard/);
    expect(ticketComment).not.toContain("empty");
  });

  test("with no ticket leaves a ticket's note alone", async () => {
    const vault = work();
    await summarise(vault, "am.md", ...TICKET);
    expect(await summarise(vault, "pm.md")).toMatchObject({ created: true });
  });

  test("under another ticket gets its own note", async () => {
    const vault = work();
    await summarise(vault, "am.md", ...TICKET);
    expect(await summarise(vault, "pm.md", "--ticket", "BILL-90")).toMatchObject({ created: true });
  });
});

test("a model's claims count only where the conversation bears them out", async () => {
  const said = (text: string, quote = "reads `address.postcode` without a null check") => ({
    text,
    evidence: [{ turn: 3, quote }],
    certainty: "stated",
  });
  const lists =
    "context symptoms reproduction environment solution decisions steps files knowledge follow_ups root_cause fix why_not_caught_earlier regression_risk decision_note what_changed how_tested notes_for_reviewers";
  const server = await modelServer(() => ({
    ...Object.fromEntries(lists.split(" ").map((list) => [list, []])),
    title: "Export crashed on a null address",
    root_cause: [said("`formatRow` read a null address.")],
    solution: [
      said("Rewrote `parseLedger`."),
      said("Patched 73 rows."),
      said("Bought a server.", "we bought a brand new server"),
    ],
    knowledge: [said("Nulls are tricky.")],
    files: [
      { path: "src/export/index.ts", ...said("Looked at it.") },
      { path: "src/export/rows.ts", ...said("Guarded the address.") },
    ],
    decisions: [{ chosen: true, because: "", ...said("Dropping customers.", "We decided to drop those customers") }],
  }));
  const vault = work();
  const note = vault.read((await summarise(vault, "am.md", ...server.flags())).path);
  expect(note).toContain("# Export crashed on a null address");
  expect(note).toContain("**Root cause:** `formatRow` read a null address.");
  expect(note).toContain("- `src/export/rows.ts`: Guarded the address.");
  expect(note).not.toMatch(/parseLedger|73 rows|Bought|tricky|index\.ts|Dropping/);
  expect(server.requests[0]!.prompt).not.toContain("ghp_a1B2");
});

describe("the vault", () => {
  const args = ["summary", "am.md", "--project", "p", "--apply"];
  const NOTE = `sessions/p/${NAME}.md`;

  test("is OBSIDIAN_VAULT, else the one in Documents", async () => {
    const [vault, other, home] = [work(), tempVault(), tempVault({ "Documents/notizen/a.md": "" })];
    await cliOk(vault, args, { env: { OBSIDIAN_VAULT: other.root, HOME: home.root } });
    expect([Object.keys(other.files()), home.has(`Documents/notizen/${NOTE}`)]).toEqual([[NOTE], false]);
    await cliOk(vault, args, { env: { HOME: home.root } });
    expect([home.has(`Documents/notizen/${NOTE}`), vault.has(NOTE)]).toEqual([true, false]);
  });

  test.each([{}, { OBSIDIAN_VAULT: "gone" }])("is the one that it is run in, when neither exists: %j", async (env) => {
    const vault = work();
    vault.write({ ".obsidian/app.json": "{}", "inbox/a.md": "" });
    await cliOk(vault, args, { env: { ...env, HOME: tempVault().root }, cwd: vault.path("inbox") });
    expect(vault.has(NOTE)).toBe(true);
  });

  test("is never a mere folder in the place of a mistyped one", async () => {
    const vault = work();
    const { code, stderr } = await cli(vault, args, { env: { OBSIDIAN_VAULT: "gone", HOME: tempVault().root } });
    expect([code, stderr, vault.has(NOTE)]).toEqual([1, expect.stringContaining("gone does not exist"), false]);
  });
});

test.each([
  [["am.md"], "--project"],
  [["am.md", "--project", "?!"], "at least one letter"],
  [["am.md", "--project", "p", "--date", "May"], "not a date"],
  [["data.json", "--project", "p"], "data.json"],
])("%j is refused, and nothing is written", async (args, message) => {
  const vault = work({ "data.json": '{"a": 1}' });
  const before = vault.state();
  const { code, stderr } = await cli(vault, ["summary", ...args, "--vault", vault.root, "--apply"]);
  expect([code === 0, vault.state()]).toEqual([false, before]);
  expect(stderr).toContain(message);
});

describe("the same day's note", () => {
  const chat = (asked: string, answered: string) =>
    `## User — 2025-03-14 10:02 CET\n\n${asked}\n\n## Claude — 2025-03-14 10:03 CET\n\n${answered}\n`;

  test("keeps both fixes of two problems in its comment", async () => {
    const vault = work({
      "a.md": chat(
        "The export times out in `export.py`.",
        "The root cause is a missing index. I added an index in `bills.sql`.",
      ),
      "b.md": chat(
        "The header is wrong in `csv.py`.",
        "The root cause is a typo in `HEADER`. I fixed the typo in `csv.py`.",
      ),
    });
    await summarise(vault, "a.md", ...TICKET);
    expect((await summarise(vault, "b.md", ...TICKET)).ticketComment).toMatch(/Fix:.*bills\.sql.*csv\.py/);
  });

  test("adds the fix of a problem that it does not hold, though it names none of its own", async () => {
    const vault = work({
      "a.md": chat("Totals are off by a cent.", "The root cause is rounding. I changed `total.py` to use `Decimal`."),
      "b.md": chat(
        "The PDF crashes with `KeyError: 'vat'`.",
        "The root cause is a key. I changed `pdf.py` to skip it.",
      ),
    });
    await summarise(vault, "a.md", ...TICKET);
    expect((await summarise(vault, "b.md", ...TICKET)).ticketComment).toMatch(/Fix:.*total\.py.*pdf\.py/);
  });

  test("gives the cause that replaced another, keeps the user's lines, and vouches for no untested change", async () => {
    const vault = work({
      "a.md": chat("Totals are wrong.", "The root cause is `add()`. I changed `sum.py`. All 9 tests passed."),
      "b.md": chat("The PDF crashes.", "The root cause is `draw()`. I changed `pdf.py` to skip it."),
      "c.md": chat("Totals are still wrong.", "The root cause is `vat()`. I reverted `sum.py`."),
    });
    const { path } = await summarise(vault, "a.md", ...TICKET);
    vault.write({ [path]: `${vault.read(path)}\nDeploy on\nFriday.\n` });
    expect((await summarise(vault, "b.md", ...TICKET)).prSummary).toMatch(/9 tests[^]*no test run since/);
    const { ticketComment } = await summarise(vault, "c.md", ...TICKET, "--answer", "solution=supersede");
    expect(ticketComment).toMatch(/Root cause:\*\* [^`]*`vat\(\)`\.\n[^]*Deploy on\nFriday/);
  });

  test("does not get back a line that was deleted", async () => {
    const vault = work();
    const { path } = await summarise(vault, "am.md");
    const edited = vault.read(path).replace(/^- \[ \] .*\n/m, "");
    expect(edited).not.toBe(vault.read(path));
    vault.write({ [path]: edited });
    await summarise(vault, "am.md");
    expect(vault.read(path)).toBe(edited);
  });
});

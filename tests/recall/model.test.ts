import { expect, test } from "vitest";
import { cli, cliOk, tempVault } from "../support";
import { modelServer } from "../support/model-server";
import { ADD, CHAT, inventoryOf, NOTE, unitsOf } from "./logs";

const said = (text: string, quote: string) => ({ text, evidence: [{ turn: 1, quote }], certainty: "stated" });
const unit = (label: string, type: string, covers: number[], state: unknown, why: unknown = null) => {
  return { label, type, covers, state, why, open: null };
};

const CAUSE = "The root cause is a missing index";
const INVENTORY = [said("Why the export timed out", CAUSE), said("The footer font", "The footer is set in Lato")];
const FINDING = unit("Export timeout cause", "finding", [1], said("invoices.due_at had no index.", CAUSE));
const FONT = unit("PDF footer font", "state", [2], said("The footer uses Lato.", "The footer is set in Lato"));

async function read(units: unknown[], vault = tempVault({ "chat.md": CHAT })) {
  const server = await modelServer(() => ({ inventory: INVENTORY, units }));
  const result = await cli(vault, [...ADD, "--items", ...server.flags()]);
  return { ...result, vault, server, note: vault.has(NOTE) ? vault.read(NOTE) : "" };
}

test("a model writes both phases, the core dates them, and no credential or tool call is sent", async () => {
  const { note, server } = await read([FINDING, FONT]);
  expect(inventoryOf(note)).toEqual(["Why the export timed out", "The footer font"]);
  expect(unitsOf(note)).toMatchObject([
    { label: "Export timeout cause", Type: "finding", Date: "2025-03-14", Ref: "chat.md" },
    { label: "PDF footer font", Type: "state", Date: "2025-03-15", Ref: "chat.md" },
  ]);
  expect(server.requests[0].prompt).toContain("DB_PASSWORD=[masked]");
  expect(server.requests[0].prompt).not.toMatch(/tangerine99|ledger_rows/);
});

test("an inventory item that the model left uncovered gets a unit that says so", async () => {
  const { note, stderr } = await read([FINDING]);
  expect(unitsOf(note)[1]).toMatchObject({ State: "The footer font. The outcome is unclear." });
  expect(stderr).toContain("No sound unit covered 1");
});

test.each(["in db/index.sql", "on invoices.paid_at", "since 2025-03-01", "in v4.2.0", "on 75 tables"])(
  "a unit that adds “%s” is left out",
  async (invented) => {
    const { note, stdout } = await read([
      { ...FINDING, state: said(`An index was missing ${invented}.`, CAUSE) },
      FONT,
    ]);
    expect(stdout).toContain("[ ] Export timeout cause");
    expect(note).toContain("The footer uses Lato.");
    expect(note).not.toContain(invented);
  },
);

test("reasoning may give a Why, but never a decision", async () => {
  const thought = said("The ledger table is dropped.", "We decided to drop the ledger table");
  const why = said("Only open invoices are exported.", "because only open invoices are exported");
  const choice = said("A partial index was chosen.", "go with the partial index");
  const { note } = await read([
    unit("Ledger", "decision", [], thought),
    unit("Index", "decision", [1], choice, why),
    FONT,
  ]);
  expect(unitsOf(note).filter((unit) => unit.Type === "decision")).toMatchObject([
    { label: "Index", Why: "Only open invoices are exported." },
  ]);
  expect(note).not.toContain("ledger");
});

test("its units replace an offline draft but for the user's edits, and no offline run replaces them", async () => {
  const vault = tempVault({ "chat.md": CHAT });
  await cliOk(vault, ADD);
  vault.write({ [NOTE]: vault.read(NOTE).replace("State: Backfill", "State: Priya will backfill") });
  const { note } = await read([FINDING, FONT], vault);
  expect(
    unitsOf(note)
      .map((unit) => unit.State)
      .sort(),
  ).toEqual([
    "Priya will backfill the archived tenants before the quarter closes.",
    "The footer uses Lato.",
    "invoices.due_at had no index.",
  ]);
  expect(inventoryOf(note)).toHaveLength(3);
  await cliOk(vault, ADD);
  expect(vault.read(NOTE)).toBe(note);
});

test("a thread that spans the parts of a long log becomes one unit", async () => {
  const filler = `## User — 2025-03-14 11:00 CET\n\n${"Nothing of note happens in this turn. ".repeat(15)}\n\n`.repeat(
    20,
  );
  const vault = tempVault({ "chat.md": CHAT.replace("## User — 2025-03-14 10:09", `${filler}$&`) });
  const fixed = said("The index was added.", "I added the index in");
  const joined = {
    units: [1, 2],
    label: "Slow export",
    type: "state",
    state: "It takes 4 seconds.",
    why: "",
    open: "",
  };
  const server = await modelServer(({ prompt }) => {
    if (prompt.includes("<units>")) return { joined: [joined] };
    const part = prompt.split("<transcript>")[1];
    const items = [INVENTORY[0], fixed].filter((item) => part.includes(item.evidence[0].quote));
    return { inventory: items, units: items.map((item) => unit(item.text, "state", [1], item)) };
  });
  await cliOk(vault, [...ADD, ...server.flags(), "--context-size", "4096"]);
  expect(inventoryOf(vault.read(NOTE))).toHaveLength(2);
  expect(unitsOf(vault.read(NOTE))).toMatchObject([{ label: "Slow export", Date: "2025-03-15" }]);
});

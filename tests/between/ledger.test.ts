import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { brokenLinks, cliJson, cliOk } from "../support";
import { campaign, recap } from "./campaign";

const rewards = (...sessions: string[][]) =>
  Object.fromEntries(
    sessions.map((lines, at) => [`sessions/${at + 1}.md`, recap(at + 1, `## Rewards\n\n- ${lines.join("\n- ")}`)]),
  );

test("the ledger keeps a balance for each holder, from drafted and hand-written lines", async () => {
  const vault = campaign({
    "sessions/1.md": recap(
      1,
      "## Rewards\n\n- **Bram Otter:** Two hundred and thirty-five gold pieces (gained)[^a]\n- **The party:** 3 potions of healing (gained)",
    ),
    "sessions/2.md": recap(2, "## Belohnungen\n\n- **Bram:** 35gp (verloren)\n- **Wick:** Potion of healing (benutzt)"),
    "sessions/3.md": recap(
      3,
      "## Loot\n\n- Wick: arrow x20\n- A lantern, from the mill.\n- Silver: 1,200\n- %% a ring %%",
    ),
  });
  const rows = (await cliJson(vault, ["ledger"])).entries.map(Object.values);
  expect(rows).toEqual([
    [1, null, "Potions of healing", 3, 3],
    [2, null, "Potion of healing", -1, 2],
    [3, null, "Lantern", 1, 1],
    [3, null, "Silver", 1200, 1200],
    [1, "Bram Otter", "Gold pieces", 235, 235],
    [2, "Bram Otter", "Gp", -35, 200],
    [3, "Wick", "Arrow", 20, 20],
  ]);
});

describe("the ledger's amounts", () => {
  const ledger = (...lines: string[]) =>
    campaign({ "sessions/1.md": recap(1, `## Rewards\n\n${lines.map((line) => `- ${line}`).join("\n")}`) });
  const changes = ({ entries }) =>
    entries.map(({ holder, item, amount }) => `${holder ?? "party"} ${amount} ${item}`).join("; ");

  test.each([
    ["Potion of healing (x2)", "party 2 Potion of healing"],
    ["**Wick:** Potion (x2) (used)", "Wick -2 Potion"],
    ["-5 gold", "party -5 Gold"],
    ["**Wick:**\n  - A rope\n  - 2 torches\n- A tent", "party 1 Tent; Wick 1 Rope; Wick 2 Torches"],
    ["**The party:**\n  - A rope (gained) — Wick", "party 1 Rope"],
    ["Gold: -5", "party -5 Gold"],
    ["**Wick:** Lost her snowshoes", "Wick -1 Snowshoes"],
    ["Wick drank a potion.", "Wick -1 Potion"],
    ["12 arrows and a dagger", "party 12 Arrows; party 1 Dagger"],
    [
      "3 gp 5 sp, two torches, and a mortar and pestle",
      "party 3 Gp; party 5 Sp; party 2 Torches; party 1 Mortar and pestle",
    ],
    ["Lantern, old boots, rope and tent", "party 1 Lantern; party 1 Old boots; party 1 Rope; party 1 Tent"],
    ["A ring, cursed", "party 1 Ring"],
    ["A ring, found in the well, under moss", "party 1 Ring"],
    ["100 gold for the job", "party 100 Gold"],
    ["3 gems worth 50 gp each", "party 3 Gems worth 50 gp each"],
    ["450xp", "party 450 Xp"],
    ["3rd level scroll", "party 1 3rd level scroll"],
    ["+1 longsword", "party 1 +1 longsword"],
    ["Broken crown", "party 1 Broken crown"],
    ["Lost Heron's Feather", "party -1 Heron's Feather"],
    ["Lost Heron's Feather (gained)", "party 1 Lost Heron's Feather"],
    ["Bought a rope for 2 gp", "party 1 Rope; party -2 Gp"],
    ["Spent 8 silver on rooms", "party -8 Silver"],
    ["Wick gave the key to Bram", "Bram Otter 1 Key; Wick -1 Key"],
    ["Gave the key to Bram", "party -1 Key; Bram Otter 1 Key"],
    ["Bag of Holding -> Wick", "Wick 1 Bag of Holding"],
    ["A cloak, given to Bram", "Bram Otter 1 Cloak"],
    ["100 gp → party fund", "party 100 Gp"],
    ["500 gp worth of gems", "party 1 500 gp worth of gems"],
    ["Silver ring - 50 gp", "party 1 Silver ring"],
    ["Silver dagger (not magical)", "party 1 Silver dagger"],
    ["40 gp (not split yet)", "party 40 Gp"],
    ["Necklace of 5 gold beads", "party 1 Necklace of 5 gold beads"],
    ["XP: 300 each", "party 300 XP each"],
    ["~~A dagger~~ sold", ""],
  ])("are read from %s", async (line, expected) => {
    expect(changes(await cliJson(ledger(line), ["ledger"]))).toBe(expected);
  });

  test("that are not plain are listed, and not guessed", async () => {
    const lines = [
      "50 gold each",
      "50 gold (each)",
      "2d6 gold",
      "20-30 gp",
      "Gold",
      "5% of the takings",
      "Gained a level",
      "Some arrows",
      "12 bows and arrows",
      "75 gp (Wick), 30 gp (Bram)",
      "200 gp reward (not yet collected)",
      "200 gp (owed by the mayor)",
      "200 gp (still unpaid)",
      "20 gp bribe to the guard",
      "Everyone gets 25 gp",
      "Party total: 900 gp",
      "The mayor promised that they could stay at the inn for free",
    ];
    const { entries, unread } = await cliJson(ledger(...lines), ["ledger"]);
    expect([entries, unread]).toEqual([[], lines.map((line) => `Session 001: ${line}`)]);
  });

  test.each([
    "**Loot:** 100 gp",
    "It rained.\nLoot: 100 gp\nWe slept.",
    "- Rewards: 100 gp\n- We slept.",
    "## 💰 Treasure found\n\n- 100 gp\n\n## The Treasure Room\n\n- 5 gp",
    "- Loot\n  - 100 gp\n- We slept.",
    "> [!tip] Loot\n> - 100 gp\n\nWe slept.",
    "> [!loot]\n> 100 gp",
    "- Killed the ogre\n  - Loot: 100 gp\n- Took a job\n  - Reward: 9 gp",
    "Loot: 100 gp\n\n**DM Notes**\n\n**Items gained**\n\n- A cursed ring",
    "**Next time**\n\n- The crypt.\n\n**Loot gained**\n\n- 100 gp",
    "Loot: 100 gp\n\n- Missed\n  - Loot: 9 gp\n\n## The crypt (not yet visited)\n\nLoot: 9 gp",
    "## Loot\n\n| Who | GP |\n|-|-|\n| Party | 100 |",
    "## Loot\n\n| Who | Amount |\n|-|-|\n| Party | 100 gp |",
    "## Loot\n\n| Loot | Total |\n|-|-|\n| Gp | 100 |",
    "Loot: 100 gp\n\n- GM note: they missed it\n  - Treasure: 9 gp\n\n> [!gm]- Treasure\n> 9 gp\n\n## Quests\n\nRewards: 9 gp",
    "Loot: 100 gp\n\n**DM Notes**\n\nLater.\nTreasure:\n9 gp\n\n**Magic items**\n\n- A crown",
    "## Loot\n\n- 100 gp\n\n## Ideas for next session\n\nLoot: 5 gp",
  ])("are found in %j", async (body) => {
    const vault = campaign({ "sessions/1.md": recap(1, `We went north.\n\n${body}`) });
    const result = await cliJson(vault, ["ledger"]);
    expect([changes(result), result.unread]).toEqual(["party 100 Gp", []]);
  });

  test("are read from a table by its columns", async () => {
    const rows = ["Arrows | 20 | 1 | Wick |", "Ruby | | 50 | Bram |", "Arrows | 5 | | Wick | used", "Gems | 2d6 | | |"];
    const table = ["Item | Qty | Value | Who | Status", "-|-|-|-|-", ...rows].map((row) => `| ${row} |`).join("\n");
    const result = await cliJson(campaign({ "sessions/1.md": recap(1, `## Loot\n\n${table}`) }), ["ledger"]);
    expect(changes(result)).toBe("Bram Otter 1 Ruby; Wick 20 Arrows; Wick -5 Arrows");
    expect(result.unread).toEqual(["Session 001: Gems | 2d6"]);
  });

  test.each(["XP", "Gold", "AC"])("are not the numbers of a column titled %s", async (title) => {
    const table = `## Loot\n\n| Item | ${title} |\n|-|-|\n| Idol | 16 |`;
    expect(changes(await cliJson(campaign({ "sessions/1.md": recap(1, table) }), ["ledger"]))).toBe("party 1 Idol");
  });

  test.each([
    ["Item | Amt | Total", "Rubies | 2 | 100 gp", "party 2 Rubies"],
    ["Who | GP | SP", "Wick | 10 | 5", "Wick 10 Gp; Wick 5 Sp"],
  ])("are read under %s", async (titles, row, expected) => {
    const table = `## Loot\n\n| ${titles} |\n|-|-|-|\n| ${row} |`;
    expect(changes(await cliJson(campaign({ "sessions/1.md": recap(1, table) }), ["ledger"]))).toBe(expected);
  });

  test("never go below nothing, and start from the opening balance", async () => {
    const vault = ledger("**Wick:** 5 gold (lost)");
    expect(await cliJson(vault, ["ledger", "--apply"])).toMatchObject({
      entries: [{ balance: 0 }],
      overdrawn: [expect.anything()],
    });
    vault.write({
      "item-ledger.md": vault
        .read("item-ledger.md")
        .replace("type:", "opening_balance:\n  - Wick: 20 gold\n  - A tent\ntype:"),
    });
    expect((await cliJson(vault, ["ledger", "--apply"])).overdrawn).toEqual([]);
    expect(vault.read("item-ledger.md")).toMatch(/opening_balance[^]*Holds: Tent[^]*Coin: 15 gold/);
  });
});

test("the party's state has coin, experience, what is held, and the debts that are still open", async () => {
  const vault = campaign(
    rewards(
      [
        "**The party:** 12 silver and 40 gp (gained)",
        "**The party:** 100 gold (still to collect) — from Odrin, for the bell",
        "**The party:** 30 gold (still to pay) — to Vessa",
        "**Wick:** A favour (still to pay) — to the ferryman",
        "**Wick:** A key (gained)",
        "**The party:** 300 XP each (gained)",
        "Wick reached level 2",
      ],
      [
        "**The party:** 100 gold (gained) — from Odrin",
        "**The party:** 30 gold (spent) — on rooms",
        "**Wick:** The key (given away) — to Bram",
        "**The party:** 3rd level (gained)",
        "A heap of gems, about 90 gold each\n\n## Where We Stopped\n\n- **Promised:** To be back by dawn.",
      ],
    ),
  );
  await cliOk(vault, ["ledger", "--apply"]);
  expect(vault.read("item-ledger.md").split("<!--")[0]).toMatchSnapshot();
});

describe("an item that matters", () => {
  const NOTE = "items/lantern-of-ash.md";
  const files = {
    ...rewards(["**Wick:** Lantern of Ash (gained) — from the mill", "A rope"], ["**Bram:** Lantern of Ash (gained)"]),
    "sessions/3.md": recap(3, "- The Lantern of Ash went out.\n- GM note: the Lantern of Ash is cursed."),
  };

  test("gets a note with its holder and history, which keeps the GM's words", async () => {
    const vault = campaign(files);
    const { changes } = await cliJson(vault, ["ledger", "--apply"]);
    expect(changes.map(({ path }) => path)).toEqual([NOTE, "item-ledger.md"]);
    expect(vault.read(NOTE).split("<!--")[0]).toMatchSnapshot();
    expect(brokenLinks(vault.files())).toEqual([]);

    vault.write({
      [NOTE]: vault.read(NOTE).replace("## History", "It hums.\n\n## History"),
      "sessions/4.md": recap(4, "## Loot\n\n- Lost the Lantern of Ash"),
    });
    await cliOk(vault, ["ledger", "--apply"]);
    expect(vault.read(NOTE)).toMatch(/Ash\n\nIt hums\.[^]*- Lost \(Bram Otter\)/);
  });

  test("gets none once the GM has deleted it or has one of their own, and any other gets one by a tick", async () => {
    const vault = campaign(files);
    await cliOk(vault, ["ledger", "--apply", "--tick", "item:rope"]);
    rmSync(vault.path(NOTE));
    await cliOk(vault, ["ledger", "--apply"]);
    expect([vault.has(NOTE), vault.has("items/rope.md")]).toEqual([false, true]);

    const own = campaign({ ...files, "gear/Lantern of Ash.md": "Mine.\n" });
    expect((await cliJson(own, ["ledger", "--apply"])).changes).toHaveLength(1);
    expect(own.read("item-ledger.md")).toMatch(/Holds: .*Lantern(%20| )of(%20| )Ash/);
  });

  test("that recaps only describe is in no balance, but has its history", async () => {
    const described = (number: number, words: string) => recap(number, `## Items\n\n### Crown of Reeds\n\n${words}`);
    const vault = campaign({
      "sessions/1.md": described(1, "Found on the head of the drowned king, who kept it."),
      "sessions/2.md": described(2, "The king threw it into the marsh at last."),
    });
    expect(await cliJson(vault, ["ledger", "--apply"])).toMatchObject({
      entries: [],
      unread: ["Session 001: Crown of Reeds", "Session 002: Crown of Reeds"],
    });
    expect(vault.read("items/crown-of-reeds.md")).toMatch(/drowned king[^]*into the marsh/);
  });
});

test("a sentence is read if its verb is known, and is never taken for a thing", async () => {
  const unread = ["Rope returned to Maud", "Wick's bow broke", "Wick polishes the key", "2 potions (one used)"];
  const read = [
    "Wick pockets 5 gp",
    "Wick: lost 2 gp gambling",
    "Wand (Bram)",
    "Ring - Wick",
    "50 ft of rope",
    "500 gp diamond",
  ];
  const result = await cliJson(campaign(rewards([...read, ...unread, "Nothing else"])), ["ledger"]);
  expect(result.entries.map((entry) => Object.values(entry).slice(1, 4))).toEqual([
    [null, "50 ft of rope", 1],
    [null, "500 gp diamond", 1],
    ["Bram Otter", "Wand", 1],
    ["Wick", "Gp", 5],
    ["Wick", "Gp", -2],
    ["Wick", "Ring", 1],
  ]);
  expect(result.unread).toHaveLength(unread.length);
});

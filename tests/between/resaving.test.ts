import { expect, test } from "vitest";
import { cliJson } from "../support";
import { campaign, recap } from "./campaign";

const RECAP = recap(
  1,
  `> [!summary]
> Émile rowed them over.[^a]

## Événements

- A purse was lifted.[^b]
- It rained.

## PC Moments

- **Unknown to Wick:** The thief has it.[^b]

## DM Notes / Reminders

- [ ] Draw a map.

## Rewards

- **Wick:** 3 arrows (gained)

[^a]: “Émile rows you over” — Mara, line 1
[^b]: “someone takes your purse” — Mara, line 2`,
);

test.each([
  ["as it is", RECAP],
  ["with CRLF and a byte order mark", `\ufeff${RECAP.replaceAll("\n", "\r\n")}`],
  ["with CR", RECAP.replaceAll("\n", "\r")],
  ["with trailing spaces", RECAP.replaceAll("\n", " \n")],
  ["with decomposed accents", RECAP.normalize("NFD")],
  ["in UTF-16", Buffer.from(`\ufeff${RECAP}`, "utf16le")],
])("a recap reads the same %s", async (_, saved) => {
  const vault = campaign({ "sessions/1.md": saved });
  const { messages } = await cliJson(vault, ["player-recap"]);
  expect(messages.join().normalize()).toBe(
    "# Session 001\n## Quick Summary\nÉmile rowed them over.\n\n## Events\n- It rained.\n\n## Rewards\n- Wick: 3 arrows (gained)",
  );
  expect((await cliJson(vault, ["prep"])).reminders).toEqual(["Draw a map."]);
});

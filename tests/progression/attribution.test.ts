import { describe, expect, test } from "vitest";
import { offeredFor, ticked } from "./table";

const owners = async (log: string) => ticked(await offeredFor(log)).map((moment) => moment.split(":")[0]);

describe("a moment goes to", () => {
  test.each([
    ["Wren forgave the captain while Osk kept watch.", ["Wren"]],
    ["While Osk slept, Wren made a deal with the smugglers.", ["Wren"]],
    ["With Osk watching, Rose renounced her title.", ["Rose"]],
    ["Osk watched Wren execute the prisoner.", ["Wren"]],
    ["Wren, still bleeding, forgave the captain.", ["Wren"]],
    ["Wren, who had followed Osk, confessed everything.", ["Wren"]],
    ["Later that night Rose lit a candle and swore to return.", ["Rose"]],
    ["Wren, Osk and Rose swore an oath to the Tide.", ["Wren", "Osk", "Rose"]],
    ["The ogre hit Osk and Wren surrendered.", ["Wren"]],
    ["Wren rescued Osk from the burning mill.", ["Wren", "Osk"]],
    ["The hag cursed Osk in front of Wren.", ["Osk"]],
    ["The watch arrested Wren and Osk.", ["Wren", "Osk"]],
    ["Rose was exiled from Gullwick.", ["Rose"]],
    ["The magistrate was murdered by Osk.", ["Osk"]],
    ["Osk's mother died in the night.", ["Osk"]],
    ["Osk lost an eye.", ["Osk"]],
    ["Rose is starting to doubt her vows.", ["Rose"]],
    ["Osk shouted and the two are no longer on speaking terms.", ["Osk"]],
    ["The duke swore revenge on Rose.", ["Rose"]],
    ["Rose was offered a title and turned it down.", ["Rose"]],
    ["Hester told Rose the truth about her father.", ["Rose"]],
    ["Ada decided to leave the guild.", ["Osk"]],
    ["Wren forgave the captain. Ada's father died on Tuesday. Jon broke up with his boyfriend.", ["Wren"]],
    ["Wren found Corin's coat in the wreck.", ["Wren"]],
    ["Osk paid half of the debt.", ["Osk"]],
    ["wren forgave the captain\nosk bought rope", ["Wren"]],
  ])("whoever did it or had it done to them: %s", async (log, expected) => {
    expect(await owners(log)).toEqual(expected);
  });

  test.each([
    "The sailor behind Osk died.",
    "Hester, Wren's contact, betrayed the guild.",
    "The guard who had questioned Osk confessed.",
    "Hester turned to Wren and Osk and confessed.",
    "Hester asked Wren to betray the crew.",
    "Osk watched the captain die.",
    "Wren met Hester. She confessed to the theft.",
    "Wren Ashby betrayed the guild.",
    "The tide rose and killed the captain's brother.",
    "If Osk betrays them, they are lost.",
    "Wren might forgive him.",
    "Rose wants to marry the duke.",
    "Did Osk betray them?",
    'Hester said, "Osk betrayed me."',
    "Osk killed two rats, lost at dice and decided to order the stew.",
    "Osk swore at the mule.",
    "Osk was poisoned for a round.",
    "- Rose climbed the mast\n- refused to pay",
    "Wren doesn't know how to swim.",
    "- [ ] Osk confesses to the theft",
  ])("nobody: %s", async (log) => {
    expect(await owners(log)).toEqual([]);
  });
});

test.each([
  ["Osk climbed the stair. Then he renounced the sea.", "Osk: Then he renounced the sea."],
  ["The duke made an offer. Rose accepted.", "Rose: The duke made an offer. Rose accepted."],
  ["Osk bought rope; Rose forgave her uncle.", "Rose: Rose forgave her uncle."],
  ['Rose swore, "I will burn this town."', 'Rose: Rose swore, "I will burn this town."'],
  ["Rose finally\nforgave her uncle.", "Rose: Rose finally forgave her uncle."],
  ["- **Osk:** lost his left arm\n- **Wren:** bought rope", "Osk: Lost his left arm."],
  ["## Rose\n\n- refused the duke\n\n## Town\n\n- refused to pay", "Rose: Refused the duke."],
  ["- Rose\n  - refused the duke\n- refused to pay", "Rose: Refused the duke."],
  ["| Who | What |\n|---|---|\n| Rose | refused the duke |", "Rose: Refused the duke."],
  ["Unbeknownst to Osk, the ship was sold.", "!Osk: The ship was sold."],
  ["Osk doesn't know that the ship was sold.", "!Osk: The ship was sold."],
  ["The ship was sold. Osk does not know this yet.", "!Osk: The ship was sold."],
  ["## Off-screen\n\n- The duke put a price on Rose.", "!Rose: The duke put a price on Rose."],
])("is one line that stands alone: %s", async (log, expected) => {
  expect(ticked(await offeredFor(log))).toEqual([expected]);
});

test("what is in doubt is listed unticked, and private text is not read", async () => {
  const log = "Osk climbed the mast.\n\nA pilot had seen Corin in the north.\n\n## DM Secrets\n\nRose was cursed.";
  expect(await offeredFor(log)).toEqual(["?Wren: A pilot had seen Corin in the north.", "?Osk: Osk climbed the mast."]);
});

test("a pronoun that reaches back past a stranger stays as written, and is unticked", async () => {
  expect(await offeredFor("Osk ate. A guard ran in. He executed the prisoner, which horrified Rose.")).toEqual([
    "?Osk: He executed the prisoner, which horrified Rose.",
    "?Rose: He executed the prisoner, which horrified Rose.",
  ]);
});

test.each([
  "- GM only:\n  - Corin is dead.",
  "GM only: Corin is dead.",
  "## GM Notes\n\nRose was cursed.",
  "Rose was cursed ||for good||.",
  "## Recap of last time\n\nRose was cursed.",
  "**Previously:**\n- Rose was cursed.",
  "Loot: a compass (Osk has it).",
])("%j is no moment", async (log) => {
  expect(await offeredFor(`It rained.\n\n${log}`)).toEqual([]);
});

test("in another language, what a character does is listed unticked", async () => {
  const log =
    "Le groupe est arrivé dans la ville avec la pluie. Osk a trahi le capitaine et il est parti pour les îles.";
  expect(await offeredFor(log)).toEqual(["?Osk: Osk a trahi le capitaine et il est parti pour les îles."]);
});

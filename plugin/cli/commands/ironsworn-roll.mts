// Reads a roll from the command line's words.

import type { Meter, Roll } from "#core";
import { ODDS, parseNumbers } from "../../src/shell/ironsworn";
import type { Args, Flags } from "../args.mts";
import { UsageError } from "../errors.mts";
import { columns } from "../output.mts";

const METERS: Meter[] = ["health", "spirit", "supply", "momentum"];
const SMALL = { min: -10, max: 10 };

export const ROLL_DETAILS = columns([
  ["action STAT", "An action roll; the word action may be left out"],
  ["burn", "Burn momentum on the action roll just made"],
  ["oracle ODDS", `Yes or no, at odds of ${ODDS.join(", ")}`],
  ["mark TRACK", "Mark progress on a vow, journey or fight, or on bonds"],
  ["progress TRACK", "A progress roll"],
  ["harm N, stress N", "Suffer it, and roll to endure it"],
  ["gain METER N, lose METER N", `Log a change of ${METERS.join(", ")}`],
]);

export const ROLL_FLAGS: Flags = {
  adds: { value: "N", help: "Added to an action roll" },
  value: { value: "N", help: "Roll with this in place of a stat from the sheet" },
  times: { value: "N", help: "How many times to mark progress (default: 1)" },
  dice: { value: "D,D,D", help: "What real dice showed, the action die first" },
};

export function rollFrom(args: Args): Roll {
  const [word = "", ...rest] = args.operands;
  const kind = word.toLowerCase();
  const subject = rest.join(" ");
  switch (kind) {
    case "burn":
      return { kind };
    case "oracle":
      return { kind, odds: subject.replace(/^yesno ?/, "") || "50/50" };
    case "mark":
      return { kind, track: subject, times: args.integer("times", { min: 1, max: 40 }) ?? 1 };
    case "progress":
      return { kind, track: subject };
    case "harm":
    case "stress":
      return { kind, amount: amount(subject) };
    case "gain":
    case "lose":
      return {
        kind: "adjust",
        meter: meter(rest[0]),
        by: amount(rest.slice(1).join(" ")) * (kind === "gain" ? 1 : -1),
      };
    default: {
      const stat = kind === "action" ? subject : args.operands.join(" ");
      if (stat === "") throw new UsageError("An action roll needs a stat, such as: ironsworn roll action iron");
      return {
        kind: "action",
        stat,
        value: args.integer("value", SMALL) ?? null,
        adds: args.integer("adds", SMALL) ?? 0,
      };
    }
  }
}

export function thrownDice(args: Args): number[] {
  const dice = parseNumbers(args.text("dice") ?? "");
  if (!dice) throw new UsageError("--dice takes numbers, such as 4,3,9.");
  return dice;
}

function amount(text: string): number {
  if (!/^\d{0,2}$/.test(text)) throw new UsageError(`${text} is not an amount from 0 to 99.`);
  return text === "" ? 1 : Number(text);
}

function meter(name = ""): Meter {
  const found = METERS.find((known) => known === name.toLowerCase());
  if (!found) throw new UsageError(`Name a meter: ${METERS.join(", ")}.`);
  return found;
}

import type { App } from "obsidian";
import type { IronswornStatus, Meter, Roll } from "#core";
import { ODDS, parseNumbers } from "../../shell/ironsworn";
import { FormDialog, titled } from "./form-dialog";
import { meters } from "./status-bar";

/** An entry of the list of rolls. */
interface Choice {
  group: string;
  label: string;
  /** The number that it takes, if any. */
  number?: { label: string; usual: number; min: number };
  /** The dice that it takes, if any. */
  dice?: string;
  roll(number: number): Roll;
}

const MOST = 10;
const ACTION_DICE = "d6 d10 d10";

/** Asks until `send` takes a roll, showing why when it does not. Typing in the list jumps to a roll; Enter makes it. */
export function askRoll<Result>(
  app: App,
  status: IronswornStatus,
  send: (roll: Roll, thrown: number[]) => Promise<Result>,
): Promise<Result | undefined> {
  const choices = choicesFor(status);
  const dialog = new FormDialog<Result>(
    app,
    status.character ? `Roll for ${status.character}` : "Roll",
    meters(status),
  );

  const list = dialog.field("Roll").createEl("select", { cls: "dropdown" });
  for (const group of new Set(choices.map((choice) => choice.group))) {
    const options = list.createEl("optgroup", { attr: { label: group } });
    for (const [index, choice] of choices.entries()) {
      if (choice.group === group) options.createEl("option", { text: choice.label, value: String(index) });
    }
  }
  const numberField = dialog.field("");
  const number = numberField.createEl("input", { type: "number", attr: { max: MOST } });
  const diceField = dialog.field("Your own dice");
  const dice = diceField.createEl("input", { type: "text" });

  const chosen = () => choices[Number(list.value)];
  const fit = () => {
    const choice = chosen();
    numberField.toggle(choice?.number !== undefined);
    numberField.firstElementChild?.setText(choice?.number?.label ?? "");
    number.value = String(choice?.number?.usual ?? 0);
    number.min = String(choice?.number?.min ?? 0);
    diceField.toggle(choice?.dice !== undefined);
    dice.placeholder = choice?.dice ?? "";
  };
  list.addEventListener("change", fit);
  fit();

  return dialog.askUntilSent("Roll", list, () => {
    const choice = chosen();
    const thrown = choice?.dice ? parseNumbers(dice.value) : [];
    if (!choice) throw new Error("Choose a roll.");
    if (!number.validity.valid) throw new Error(`Give a whole number from ${number.min} to ${MOST}.`);
    if (!thrown) throw new Error("Give the dice as numbers, such as 4 3 9, or leave them out.");
    return send(choice.roll(Number(number.value)), thrown);
  });
}

function choicesFor({ stats, meters, tracks }: IronswornStatus): Choice[] {
  const rollable = [...stats, ...meters.filter(({ name }) => name !== "momentum")];
  return [
    ...rollable.map(({ name, value }): Choice => ({
      group: "Action",
      label: `${titled(name)} +${value}`,
      number: { label: "Adds", usual: 0, min: -MOST },
      dice: ACTION_DICE,
      roll: (adds) => ({ kind: "action", stat: name, value: null, adds }),
    })),
    {
      group: "Action",
      label: "Another value",
      number: { label: "Value, with adds", usual: 0, min: -MOST },
      dice: ACTION_DICE,
      roll: (value) => ({ kind: "action", stat: "other", value, adds: 0 }),
    },
    ...ODDS.map((odds): Choice => ({
      group: "Oracle",
      label: titled(odds),
      dice: "1 to 100",
      roll: () => ({ kind: "oracle", odds }),
    })),
    ...tracks.flatMap(({ name, value }): Choice[] => [
      {
        group: "Progress",
        label: `Mark ${name} (${value}/40)`,
        number: { label: "Times", usual: 1, min: 1 },
        roll: (times) => ({ kind: "mark", track: name, times }),
      },
      { group: "Progress", label: `Resolve ${name}`, dice: "d10 d10", roll: () => ({ kind: "progress", track: name }) },
    ]),
    ...(["harm", "stress"] as const).map((kind): Choice => ({
      group: "Suffer",
      label: titled(kind),
      number: { label: "Amount", usual: 1, min: 0 },
      dice: ACTION_DICE,
      roll: (amount) => ({ kind, amount }),
    })),
    ...meters.map(({ name }): Choice => ({
      group: "Meters",
      label: `Change ${name}`,
      number: { label: "By", usual: 1, min: -MOST },
      roll: (by) => ({ kind: "adjust", meter: name as Meter, by }),
    })),
  ];
}

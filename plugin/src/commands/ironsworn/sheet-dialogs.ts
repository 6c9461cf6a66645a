import type { IronswornStatus, Report, Rules } from "#core";
import type { Services } from "../../services";
import { RANKS, STATS, type IronswornGame } from "../../shell/ironsworn";
import { FormDialog, titled } from "./form-dialog";
import { changeSheet } from "./play";

const STARTING_STATS = [3, 2, 2, 1, 1];

/** Offers to create the sheet. Resolves to the rules chosen for a new log, or to undefined if the player declines. */
export function askCharacter(
  services: Services,
  game: IronswornGame,
  { campaign, hasLog, rules }: IronswornStatus,
): Promise<Rules | undefined> {
  const lead = `${campaign} has no character sheet. A new character spreads ${STARTING_STATS.join(", ")} over the stats.`;
  const dialog = new FormDialog<Rules>(services.app, "Create a character", lead);
  const name = dialog.field("Name").createEl("input", { type: "text" });
  const chosenRules = hasLog ? () => rules : dialog.dropdown<Rules>("Rules", ["ironsworn", "starforged"], rules);
  const stats = STATS.map((stat, index) =>
    dialog
      .field(titled(stat))
      .createEl("input", { type: "number", value: String(STARTING_STATS[index]), attr: { min: 0, max: 5 } }),
  );
  const create = async () => {
    const numbers = stats
      .map((stat) => stat.valueAsNumber)
      .filter((stat) => Number.isInteger(stat) && Math.abs(stat) < 100);
    await changeSheet(services, game, { kind: "character", name: name.value, stats: numbers });
    return chosenRules();
  };
  return dialog.askUntilSent("Create the sheet", name, create, "Go on without one");
}

export function askVow(services: Services, game: IronswornGame): Promise<Report | undefined> {
  const dialog = new FormDialog<Report>(services.app, "Swear a vow", "It is added to VOWS.md, with an empty track.");
  const name = dialog.field("Vow").createEl("input", { type: "text" });
  const rank = dialog.dropdown("Rank", RANKS, "dangerous");
  return dialog.askUntilSent("Swear", name, () =>
    changeSheet(services, game, { kind: "vow", name: name.value, rank: rank() }),
  );
}

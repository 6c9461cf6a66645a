import type { Services } from "../../services";
import { attempt } from "../attempt";
import type { Command } from "../command";
import { debriefSession, narrate, resume, roll, save, startCampaign, swearVow, updateSheet } from "./actions";
import { addStatusBar } from "./status-bar";

export const IRONSWORN_COMMANDS: Command[] = [
  { id: "ironsworn-new", name: "Ironsworn: start a campaign's log…", icon: "swords", run: startCampaign },
  { id: "ironsworn-resume", name: "Ironsworn: resume a campaign", icon: "play", run: resume },
  { id: "ironsworn-roll", name: "Ironsworn: roll…", icon: "dices", run: roll },
  { id: "ironsworn-vow", name: "Ironsworn: swear a vow…", icon: "sword", run: swearVow },
  { id: "ironsworn-note", name: "Ironsworn: add a line of narrative…", icon: "pencil-line", run: narrate },
  { id: "ironsworn-save", name: "Ironsworn: save", icon: "save", run: (services) => save(services, "save") },
  { id: "ironsworn-end", name: "Ironsworn: end the session", icon: "moon", run: (services) => save(services, "end") },
  { id: "ironsworn-sheet", name: "Ironsworn: bring the sheet up to the log", icon: "list-checks", run: updateSheet },
  { id: "ironsworn-debrief", name: "Ironsworn: debrief the last session", icon: "scroll-text", run: debriefSession },
];

export function registerStatusBar(services: Services): void {
  addStatusBar(services, () => attempt(services, "ironsworn-roll", () => roll(services)));
}

import type { Command } from "../command";
import { models } from "./models";
import { debrief } from "./debrief";
import { recover } from "./recover";
import { turns } from "./turns";
import { undo } from "./undo";

/** In the order of the help. */
export const COMMANDS: Command[] = [debrief, turns, undo, recover, models];

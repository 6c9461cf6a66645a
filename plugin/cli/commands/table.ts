import type { Command } from "../command";
import { recover } from "./recover";
import { turns } from "./turns";
import { undo } from "./undo";

/** In the order of the help. */
export const COMMANDS: Command[] = [
  turns, // Needs no vault.
  undo,
  recover,
];

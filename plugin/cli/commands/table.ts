import type { Command } from "../command";
import { ask } from "./ask";
import { BETWEEN_SESSIONS } from "./between";
import { debrief } from "./debrief";
import { init } from "./init";
import { IRONSWORN_COMMANDS } from "./ironsworn";
import { models } from "./models";
import { progression } from "./progression";
import { recallAdd, recallSearch } from "./recall";
import { recover } from "./recover";
import { summary } from "./summary";
import { link, properties } from "./tidy";
import { transcribe } from "./transcribe";
import { turns } from "./turns";
import { undo } from "./undo";

/** In the order of the help. */
export const COMMANDS: Command[] = [
  // The debrief, and its steps on their own.
  init,
  debrief,
  transcribe,
  turns,
  link,
  properties,

  // The player characters.
  progression,

  // Work with an assistant.
  summary,

  // Solo play.
  ...IRONSWORN_COMMANDS,

  // What to do with the wiki next.
  ...BETWEEN_SESSIONS,

  // Recall.
  ask,
  recallAdd,
  recallSearch,

  // What every workflow shares.
  undo,
  recover,
  models,
];

import type { Command } from "../command.mts";
import { ask } from "./ask.mts";
import { BETWEEN_SESSIONS } from "./between.mts";
import { debrief } from "./debrief.mts";
import { init } from "./init.mts";
import { IRONSWORN_COMMANDS } from "./ironsworn.mts";
import { models } from "./models.mts";
import { progression } from "./progression.mts";
import { recallAdd, recallSearch } from "./recall.mts";
import { recover } from "./recover.mts";
import { summary } from "./summary.mts";
import { link, properties } from "./tidy.mts";
import { transcribe } from "./transcribe.mts";
import { turns } from "./turns.mts";
import { undo } from "./undo.mts";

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

import { folderOf } from "../shell/paths";
import { ASK } from "./ask";
import { debriefFolder, useFolderAsRecaps } from "./backlog";
import { BETWEEN_SESSIONS } from "./between";
import { setUpCampaign } from "./campaign";
import type { Command } from "./command";
import { debriefChosen, debriefSources, useAsRecap } from "./debrief";
import { IRONSWORN_COMMANDS } from "./ironsworn";
import { REDO_WITH_MODEL } from "./outline";
import { debriefPasted } from "./paste";
import { updateCharacters } from "./progression";
import { recallChosen, recallPasted, recallSources, searchRecall } from "./recall";
import { summariseChosen, summarisePasted } from "./summary";
import { convertProperties, linkNote } from "./tidy";
import { undo } from "./undo";

/** The palette's commands. Obsidian puts the plugin's name ahead of each. */
export const COMMANDS: Command[] = [
  {
    id: "debrief-note",
    name: "Debrief the current note",
    icon: "scroll-text",
    onNote: (services, note) => debriefSources(services, [note.path]),
  },
  { id: "debrief-file", name: "Debrief a file…", icon: "file-search", run: debriefChosen },
  { id: "debrief-text", name: "Debrief pasted text or your own account…", icon: "clipboard-paste", run: debriefPasted },
  { id: "debrief-folder", name: "Debrief a folder of transcripts…", icon: "folder-clock", run: debriefFolder },
  REDO_WITH_MODEL,
  {
    id: "recap-note",
    name: "Use the current note as a recap",
    icon: "book-open",
    onNote: (services, note) => useAsRecap(services, note.path),
  },
  {
    id: "recap-folder",
    name: "Use the notes in this folder as recaps…",
    icon: "folder-clock",
    onNote: (services, note) => useFolderAsRecaps(services, folderOf(note.path)),
  },
  { id: "progression", name: "Update the characters from a session log…", icon: "users", run: updateCharacters },
  ASK,
  { id: "recall-search", name: "Search recall…", icon: "search", run: searchRecall },
  {
    id: "recall-note",
    name: "Add the current note to recall",
    icon: "library",
    onNote: (services, note) => recallSources(services, [note.path]),
  },
  { id: "recall-file", name: "Add a file to recall…", icon: "library", run: recallChosen },
  { id: "recall-text", name: "Add pasted text to recall…", icon: "library", run: recallPasted },
  { id: "set-up-campaign", name: "Set up a campaign…", icon: "map", run: setUpCampaign },
  { id: "link-note", name: "Link the names in the current note", icon: "link", onNote: linkNote },
  {
    id: "convert-properties",
    name: "Convert the properties of the current note",
    icon: "list",
    onNote: convertProperties,
  },
  ...BETWEEN_SESSIONS,
  { id: "undo", name: "Undo the last changes…", icon: "undo-2", run: undo },
  { id: "summary-file", name: "Summarise a working conversation…", icon: "notebook-pen", run: summariseChosen },
  { id: "summary-text", name: "Summarise pasted work…", icon: "clipboard-paste", run: summarisePasted },
  ...IRONSWORN_COMMANDS,
];

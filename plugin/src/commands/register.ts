import { TFile, TFolder, type Menu, type TAbstractFile } from "obsidian";
import type { Services } from "../services";
import { isRecording, isSound } from "../shell/speech/recordings";
import { registerAskView } from "./ask";
import { attempt } from "./attempt";
import { debriefFolder, useFolderAsRecaps } from "./backlog";
import type { Command } from "./command";
import { debriefOpenOrChosen, debriefSources, useAsRecap } from "./debrief";
import { outlineButton } from "./outline";
import { isFiledAsTranscript, mayBeTranscript } from "./sources";
import { COMMANDS } from "./table";

const ICON = "scroll-text";

/** Adds the palette's commands, the ribbon button, the button in an outline and the items of the file menus. */
export function registerCommands(services: Services): void {
  const { app, plugin } = services;
  for (const command of COMMANDS) addCommand(services, command);
  registerAskView(services);
  plugin.addRibbonIcon(ICON, "Debrief a session", () =>
    attempt(services, "ribbon", () => debriefOpenOrChosen(services)),
  );
  plugin.registerMarkdownPostProcessor(outlineButton(services));
  plugin.registerEvent(app.workspace.on("file-menu", (menu, file) => addMenuItem(services, menu, [file])));
  plugin.registerEvent(app.workspace.on("files-menu", (menu, files) => addMenuItem(services, menu, files)));
}

function addCommand(services: Services, command: Command): void {
  const { id, name, icon } = command;
  const { app, plugin } = services;
  if ("run" in command) {
    plugin.addCommand({ id, name, icon, callback: () => attempt(services, id, () => command.run(services)) });
    return;
  }
  const checkCallback = (checking: boolean) => {
    const note = app.workspace.getActiveFile();
    if (note?.extension !== "md") return false;
    if (!checking) attempt(services, id, () => command.onNote(services, note));
    return true;
  };
  plugin.addCommand({ id, name, icon, checkCallback });
}

function addMenuItem(services: Services, menu: Menu, files: TAbstractFile[]): void {
  const add = (title: string, work: () => Promise<unknown>) =>
    menu.addItem((item) => {
      item.setTitle(title).setIcon(ICON).setSection("action");
      item.onClick(() => attempt(services, "menu", work));
    });

  const [first] = files;
  const paths = files.map((file) => file.path);
  if (first instanceof TFolder && files.length === 1) {
    add("Debrief the transcripts in this folder", () => debriefFolder(services, first));
    if (first.children.some(isNote))
      add("Use its notes as recaps", () => useFolderAsRecaps(services, first.isRoot() ? "" : first.path));
    const sounds = first.children.filter((file) => file instanceof TFile && isSound(file.path)).map(({ path }) => path);
    if (sounds.length > 0) add("Debrief its recordings as one session", () => debriefSources(services, sounds));
  } else if (
    first &&
    files.every((file) => file instanceof TFile) &&
    (paths.every(mayBeTranscript) || paths.every(isRecording))
  ) {
    const title = files.length === 1 ? "Debrief this session" : `Debrief these ${files.length} files as one session`;
    add(title, () => debriefSources(services, paths));
    if (files.length === 1 && isNote(first) && !isFiledAsTranscript(first.path))
      add("Use this note as a recap", () => useAsRecap(services, first.path));
  }
}

function isNote(file: TAbstractFile): boolean {
  return file instanceof TFile && file.extension === "md";
}

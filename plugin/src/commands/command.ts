import type { IconName, TFile } from "obsidian";
import type { Services } from "../services";

/** An entry of the command palette. What it throws is shown to the user. */
export type Command = {
  /** Users' hotkeys refer to it, so it never changes. */
  id: string;
  name: string;
  icon: IconName;
} & (
  | { run(services: Services): Promise<unknown> }
  /** Offered only while a note is open. */
  | { onNote(services: Services, note: TFile): Promise<unknown> }
);

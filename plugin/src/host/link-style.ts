import type { App } from "obsidian";

/** Whether "Use [[Wikilinks]]" is off. The setting has no getter, but a link made by the app shows it. */
export function usesMarkdownLinks(app: App): boolean {
  const note = app.vault.getMarkdownFiles()[0];
  return note !== undefined && !app.fileManager.generateMarkdownLink(note, "").startsWith("[[");
}

import { Notice, Platform } from "obsidian";
import type { OpenPrompt } from "#core";
import { messageOf } from "../../engine/engine";
import type { Services } from "../../services";

const HOW = "Attach it to a new chat, and write “Do as the file says”.";

/** Hands the user a prompt as a file, which chats take at a greater length than a message. */
export async function savePrompt({ files }: Services, { hash, text }: OpenPrompt): Promise<void> {
  const name = `prompt-${hash.slice(0, 8)}.txt`;
  if (!Platform.isMobile) {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
    createEl("a", { href, attr: { download: name } }).click();
    // The browser engine reads it only once the user has chosen a folder.
    window.setTimeout(() => URL.revokeObjectURL(href), 600_000);
    return void new Notice(HOW);
  }
  // The phone app cannot download, and the vault is the one place that it may write to.
  try {
    await files.swap(name, null, text);
    new Notice(`Saved as ${name} at the top of the vault. ${HOW} You can delete it afterwards.`, 0);
  } catch (error) {
    new Notice(`Could not save ${name}: ${messageOf(error)}`);
  }
}

import type { App, TFile, Vault } from "obsidian";
import { foldedName } from "../shell/apply/edits";
import type { FileStamp, Store, VaultFiles } from "../shell/files";
import { parentsOf } from "../shell/paths";
import { asInEditor, Editors } from "./editors";
import { HiddenFiles } from "./hidden-files";
import { AdapterStore } from "./store";

const BOM = "\uFEFF";
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Thrown inside `process`, the one way to make it write nothing at all. */
class NoteChanged extends Error {}

/** The open vault, through the documented API alone. */
export class ObsidianFiles implements VaultFiles {
  readonly store: Store;
  readonly hidden: HiddenFiles;
  private readonly vault: Vault;
  private readonly editors: Editors;
  private listings = 0;

  constructor(private readonly app: App) {
    this.vault = app.vault;
    this.store = new AdapterStore(app.vault.adapter);
    this.hidden = new HiddenFiles(app.vault);
    this.editors = new Editors(app);
  }

  async list(): Promise<FileStamp[]> {
    const hidden = await this.hidden.stamps();
    const open = this.editors.paths();
    // An open note may have been typed in at any time, so its stamp is new in every listing.
    const listing = `open:${++this.listings}`;
    const stamp = ({ path, stat }: TFile) => (open.has(path) ? listing : `${stat.mtime}:${stat.size}`);
    return [
      ...this.vault.getFiles().map((file) => ({ path: file.path, stamp: stamp(file), modified: file.stat.mtime })),
      ...hidden,
    ];
  }

  async read(path: string): Promise<Uint8Array | null> {
    const saved = await this.readSaved(path);
    if (!saved || !this.editors.paths().has(path)) return saved;
    const editor = this.editors.ahead(path, decoder.decode(saved));
    return editor ? new TextEncoder().encode(editor.getViewData()) : saved;
  }

  async swap(
    path: string,
    before: string | null,
    after: string | null,
    confirm?: () => Promise<void>,
  ): Promise<boolean> {
    const bytes = await this.readSaved(path);
    await confirm?.();
    if (!bytes) {
      if (before === null && after !== null) await this.create(path, after);
      return before === null;
    }

    const saved = decoder.decode(bytes);
    const editor = this.editors.ahead(path, saved);
    if (before !== (editor ? editor.getViewData() : saved)) return false;
    if (after === null) {
      // The trash must get the text that the user last saw.
      await editor?.save();
      await this.trash(path);
      return true;
    }
    if (editor) {
      await this.editors.rewrite(editor, after);
      // An editor saves neither CRLF nor a byte order mark, and an undo must bring them back.
      if (asInEditor(after) !== after) await this.replace(path, asInEditor(after), after);
    } else if (!(await this.replace(path, saved, after))) {
      return false;
    }
    await this.editors.catchUp(path, after);
    return true;
  }

  /** Through Obsidian's own rename, so that open tabs, bookmarks and the file's history follow. */
  async move(from: string, to: string): Promise<void> {
    const file = this.vault.getFileByPath(from);
    await (file ? this.app.fileManager.renameFile(file, to) : this.vault.adapter.rename(from, to));
  }

  async isFolder(path: string): Promise<boolean> {
    return path === "" || (await this.vault.adapter.stat(path))?.type === "folder";
  }

  async removeEmptyFolder(path: string): Promise<void> {
    const folder = this.vault.getFolderByPath(path);
    if (!folder || !(await this.isFolder(path))) return;
    // The adapter also sees what the index hides.
    const { files, folders } = await this.vault.adapter.list(path);
    if (files.length + folders.length === 0) await this.app.fileManager.trashFile(folder);
  }

  /** As bytes, because reading as text drops a byte order mark. A name in another letter case is not this file. */
  private async readSaved(path: string): Promise<Uint8Array | null> {
    const { adapter } = this.vault;
    const isThere = async () => (await adapter.exists(path, true)) && !(await this.isFolder(path));
    const file = this.vault.getFileByPath(path);
    if (!file && !(await isThere())) return null;
    try {
      return new Uint8Array(await (file ? this.vault.readBinary(file) : adapter.readBinary(path)));
    } catch (error) {
      // The index hears of a deletion a moment late.
      if (await isThere()) throw error;
      return null;
    }
  }

  private async create(path: string, text: string): Promise<void> {
    if (await this.vault.adapter.exists(path)) {
      throw new Error("a folder has that name, or a file whose name differs only in letter case");
    }
    for (const folder of parentsOf(path)) {
      if (this.vault.getFolderByPath(folder)) continue;
      // The note would land in that folder, under a path that neither the plan nor an undo knows.
      const twin = this.vault.getAllFolders().find((other) => foldedName(other.path) === foldedName(folder));
      if (twin && (await this.isFolder(folder)))
        throw new Error(`the folder ${twin.path} differs from ${folder} only in letter case`);
      if (!(await this.isFolder(folder))) await this.vault.createFolder(folder);
    }
    await this.vault.create(path, text);
    if (!this.vault.getFileByPath(path)) this.hidden.forget();
  }

  /** Checks the text again inside `process`, where no other write or keystroke can come between. */
  private async replace(path: string, before: string, after: string): Promise<boolean> {
    const change = (text: string) => {
      // Whether the callback is handed a byte order mark is not documented.
      if ((text !== before && BOM + text !== before) || this.editors.ahead(path, before)) throw new NoteChanged();
      return after;
    };
    const file = this.vault.getFileByPath(path);
    try {
      await (file ? this.vault.process(file, change) : this.vault.adapter.process(path, change));
      return true;
    } catch (error) {
      if (error instanceof NoteChanged) return false;
      throw error;
    }
  }

  private async trash(path: string): Promise<void> {
    const { adapter } = this.vault;
    const file = this.vault.getFileByPath(path);
    if (file) await this.app.fileManager.trashFile(file);
    else if (!(await adapter.trashSystem(path))) await adapter.trashLocal(path);
  }
}

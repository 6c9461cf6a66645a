export interface FileStamp {
  /** Relative to the vault, with `/` between folders. */
  path: string;
  /** Differs whenever the content does: the time of change and the size. */
  stamp: string;
  /** When it was last saved, in milliseconds, where that is known. */
  modified?: number;
}

/** A vault's files: Obsidian's in the plugin, a folder on the command line. */
export interface VaultFiles {
  /** Every file outside hidden folders. */
  list(): Promise<FileStamp[]>;
  /** The content as the user sees it, unsaved edits and a byte order mark included; null when there is no such file. */
  read(path: string): Promise<Uint8Array | null>;
  /**
   * Turns a file from `before` into `after`, whole or not at all. A null `before` creates it, with its folders; a null
   * `after` moves it to the trash. Resolves to false, having changed nothing, when the file is not as `before` says.
   * `confirm` is awaited after any slow preparation, and stops the write by rejecting.
   */
  swap(path: string, before: string | null, after: string | null, confirm?: () => Promise<void>): Promise<boolean>;
  /** Renames a file within its folder. Rejects when the new name is taken. */
  move(from: string, to: string): Promise<void>;
  isFolder(path: string): Promise<boolean>;
  /** Does nothing when the folder holds anything. */
  removeEmptyFolder(path: string): Promise<void>;
  /** The undo journal and caches, in `.session-debrief/`. */
  readonly store: Store;
}

export const STORE_FOLDER = ".session-debrief";

/** Names are relative to the store's folder, such as `journal/12.json`. */
export interface Store {
  read(name: string): Promise<string | null>;
  /** Replaces the file, and makes its folders. A crash may leave a new file cut short. */
  write(name: string, text: string): Promise<void>;
  /** Does nothing when there is no such file. */
  remove(name: string): Promise<void>;
  /** The names of the files in `folder`, without it; none when it does not exist. */
  list(folder: string): Promise<string[]>;
}

/** The store holds whole notes, secrets included, and people publish their vaults with git. */
export const GIT_IGNORE = { name: ".gitignore", text: "*\n" };

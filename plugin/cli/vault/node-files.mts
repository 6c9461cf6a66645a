import * as fs from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { ProblemError } from "../../src/engine/engine";
import { foldedName, isVisiblePath } from "../../src/shell/apply/edits";
import { GIT_IGNORE, STORE_FOLDER, type FileStamp, type Store, type VaultFiles } from "../../src/shell/files";
import { cause, errorCode, pathWithin, realLocation, unlessMissing, writeAtomically } from "./disk.mts";
import { listFiles } from "./listing.mts";

const TRASH_FOLDER = ".trash";

/** A vault in a folder. It uses the synchronous calls, which read thousands of small notes several times faster. */
export class NodeFiles implements VaultFiles {
  readonly root: string;

  readonly store: Store = {
    read: (name) => attempt(() => unlessMissing(() => fs.readFileSync(this.stored(name), "utf8"))),
    write: (name, text) =>
      attempt(async () => {
        const ignore = this.stored(GIT_IGNORE.name);
        if (!fs.existsSync(ignore)) await writeAtomically(ignore, GIT_IGNORE.text, this.stored(""));
        await writeAtomically(this.stored(name), text, this.stored(""));
      }),
    remove: (name) => attempt(() => void unlessMissing(() => fs.unlinkSync(this.stored(name)))),
    list: (folder) =>
      attempt(() => {
        const entries = unlessMissing(() => fs.readdirSync(this.stored(folder), { withFileTypes: true })) ?? [];
        return entries.filter((entry) => entry.isFile()).map((entry) => entry.name);
      }),
  };

  constructor(folder: string) {
    this.root = fs.realpathSync.native(folder);
  }

  list(): Promise<FileStamp[]> {
    return attempt(() => listFiles(this.root));
  }

  async read(path: string): Promise<Uint8Array | null> {
    try {
      return await attempt(() => unlessMissing(() => fs.readFileSync(join(this.root, path))));
    } catch (error) {
      throw ProblemError.badInput(`Could not read ${path}: ${cause(error)}.`);
    }
  }

  swap(path: string, before: string | null, after: string | null, confirm?: () => Promise<void>): Promise<boolean> {
    return attempt(async () => {
      const file = this.note(path);
      const isAsExpected = () => {
        const bytes = unlessMissing(() => fs.readFileSync(file));
        return bytes && before !== null ? bytes.equals(Buffer.from(before)) : bytes === null && before === null;
      };
      if (!isAsExpected()) return false;
      if (before === null) refuseClash(file);
      // Renaming over a read-only note would succeed, against its owner's wish.
      else fs.accessSync(file, fs.constants.W_OK);

      const isStillWanted = async () => {
        await confirm?.();
        return isAsExpected();
      };
      if (after !== null) return writeAtomically(file, after, this.stored(""), isStillWanted);
      if (!(await isStillWanted())) return false;
      if (before !== null) this.trash(path);
      return true;
    });
  }

  move(from: string, to: string): Promise<void> {
    return attempt(() => {
      refuseClash(this.note(to));
      // A note that is a link is renamed as one, and the file that it leads to stays.
      fs.renameSync(join(this.root, from), this.note(to));
    });
  }

  isFolder(path: string): Promise<boolean> {
    return attempt(() => unlessMissing(() => fs.statSync(join(this.root, path)))?.isDirectory() ?? false);
  }

  removeEmptyFolder(path: string): Promise<void> {
    return attempt(() => {
      if (pathWithin(this.root, realLocation(join(this.root, path))) === null) return;
      try {
        fs.rmdirSync(join(this.root, path));
      } catch (error) {
        if (!["ENOENT", "ENOTDIR", "ENOTEMPTY", "EEXIST"].includes(errorCode(error))) throw error;
      }
    });
  }

  private trash(path: string): void {
    const { name, ext } = parse(path);
    const folder = this.inside(TRASH_FOLDER);
    fs.mkdirSync(folder, { recursive: true });
    let target = join(folder, name + ext);
    for (let copy = 2; fs.existsSync(target); copy++) target = join(folder, `${name} ${copy}${ext}`);
    fs.renameSync(join(this.root, path), target);
  }

  private stored(name: string): string {
    return this.inside(`${STORE_FOLDER}/${name}`);
  }

  private note(path: string): string {
    const file = this.inside(path);
    if (!isVisiblePath(pathWithin(this.root, file) ?? "")) throw new Error("it lies in a hidden folder");
    return file;
  }

  private inside(path: string): string {
    const file = realLocation(join(this.root, path));
    if (pathWithin(this.root, file) === null) throw new Error(`${path} leads out of the vault, to ${file}`);
    return file;
  }
}

/** On Linux a new note could stand beside its case variant, until the vault is synced to macOS or Windows. */
function refuseClash(file: string): void {
  const name = foldedName(basename(file));
  const twin = unlessMissing(() => fs.readdirSync(dirname(file)))?.find((other) => foldedName(other) === name);
  if (twin !== undefined) throw new Error(`its name clashes with "${twin}" in the same folder`);
}

async function attempt<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof ProblemError ? error : new Error(cause(error), { cause: error });
  }
}

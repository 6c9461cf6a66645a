import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { messageOf } from "../../src/engine/engine";

/** Less than the time after which a lock's holder is taken for dead. */
const DRAFT_ABANDONED_MS = 5_000;

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  EBUSY: "another program is using it",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file is in the way",
  EISDIR: "it is a folder",
  ELOOP: "its links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "there is no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a file stands where a folder is needed",
  EROFS: "the disk is read-only",
};

export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** Why a file operation failed, in plain words. */
export function cause(error: unknown): string {
  return CAUSES[errorCode(error)] ?? messageOf(error);
}

/** Null when the file is missing, or is a folder. */
export function unlessMissing<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(errorCode(error))) return null;
    throw error;
  }
}

/** The path from `root` to `file` with `/` between folders; null when the file lies outside. */
export function pathWithin(root: string, file: string): string | null {
  const path = relative(root, file);
  return isAbsolute(path) || path.split(sep)[0] === ".." ? null : path.split(sep).join("/");
}

/** Where a file is, or would be made, once the links on its way are followed. */
export function realLocation(file: string): string {
  const parent = dirname(file);
  if (parent === file) return file;
  return unlessMissing(() => fs.realpathSync.native(file)) ?? join(realLocation(parent), relative(parent, file));
}

/**
 * Replaces or creates a file in one step, keeping its mode. `isStillWanted` is asked at the last moment, after the slow
 * flush to disk. The draft is made in `scratch`, so that a crash leaves no litter among the notes.
 */
export async function writeAtomically(
  file: string,
  text: string,
  scratch: string,
  isStillWanted = () => Promise.resolve(true),
): Promise<boolean> {
  fs.mkdirSync(scratch, { recursive: true });
  fs.mkdirSync(dirname(file), { recursive: true });
  const onSameDisk = fs.statSync(scratch).dev === fs.statSync(dirname(file)).dev;
  const draft = join(onSameDisk ? scratch : dirname(file), `.draft-${randomUUID()}.tmp`);
  removeAbandonedDrafts(dirname(draft));
  try {
    writeDraft(
      draft,
      text,
      unlessMissing(() => fs.statSync(file)),
    );
    if (!(await isStillWanted())) return false;
    fs.renameSync(draft, file);
    return true;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** A killed run leaves its draft behind. One that only stalled, and lost its lock, then has nothing to put in place. */
function removeAbandonedDrafts(folder: string): void {
  for (const name of fs.readdirSync(folder).filter((name) => /^\.draft-[\w-]+\.tmp$/.test(name))) {
    const written = unlessMissing(() => fs.statSync(join(folder, name)))?.mtimeMs ?? Infinity;
    if (Date.now() - written > DRAFT_ABANDONED_MS) fs.rmSync(join(folder, name), { force: true });
  }
}

function writeDraft(draft: string, text: string, original: fs.Stats | null): void {
  const handle = fs.openSync(draft, "wx");
  try {
    if (original) fs.fchmodSync(handle, original.mode);
    if (original && process.getuid?.() === 0) fs.fchownSync(handle, original.uid, original.gid);
    fs.writeFileSync(handle, text);
    fs.fsyncSync(handle);
  } finally {
    fs.closeSync(handle);
  }
}

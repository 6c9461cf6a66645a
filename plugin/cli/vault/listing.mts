import * as fs from "node:fs";
import { join } from "node:path";
import type { FileStamp } from "../../src/shell/files";
import { pathWithin } from "./disk.mts";

/** Every file outside hidden folders. Like Obsidian, it follows a link to a folder only if that shows nothing twice. */
export function listFiles(root: string): FileStamp[] {
  const found: FileStamp[] = [];
  const trees = [root];
  const folders = [""];

  const isNewTree = (link: string) => {
    const target = fs.realpathSync.native(link);
    const overlaps = trees.some((tree) => pathWithin(tree, target) !== null || pathWithin(target, tree) !== null);
    if (!overlaps) trees.push(target);
    return !overlaps;
  };

  for (const folder of folders) {
    for (const entry of ifReadable(() => fs.readdirSync(join(root, folder), { withFileTypes: true })) ?? []) {
      if (entry.name.startsWith(".")) continue;
      const path = folder + entry.name;
      const stats = ifReadable(() => fs.statSync(`${root}/${path}`));
      if (stats?.isFile())
        found.push({ path, stamp: `${stats.mtimeMs}:${stats.size}:${stats.ino}`, modified: stats.mtimeMs });
      if (stats?.isDirectory() && (!entry.isSymbolicLink() || isNewTree(join(root, path)))) folders.push(`${path}/`);
    }
  }
  return found;
}

/** A broken link or a locked folder somewhere in a vault is no reason to stop. */
function ifReadable<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

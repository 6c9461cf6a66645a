import type { CacheFile } from "#core";
import type { Store } from "../files";

const FOLDER = "model";

export async function readCache(store: Store, names: string[]): Promise<CacheFile[]> {
  const files: CacheFile[] = [];
  for (const name of names) {
    const text = await store.read(`${FOLDER}/${name}`);
    if (text !== null) files.push({ name, text });
  }
  return files;
}

export async function writeCache(store: Store, files: CacheFile[]): Promise<void> {
  for (const { name, text } of files) await store.write(`${FOLDER}/${name}`, text);
}

/** Resolves to the number of answers that were removed. */
export async function clearCache(store: Store): Promise<number> {
  const names = await store.list(FOLDER);
  for (const name of names) await store.remove(`${FOLDER}/${name}`);
  return names.length;
}

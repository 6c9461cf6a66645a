import type { CacheFile } from "#core";
import type { Store } from "../files";
import { isRecord, parseJson } from "../json";

const FOLDER = "model";
/** Lists the replies, the one used last at the end. The store cannot tell a file's age. */
const ORDER = "model-order.json";
const VERSION = 1;
/** A four-hour session takes from 1 to about 30, by the size of the context. */
export const MOST_REPLIES = 500;

/** The saved replies, as one run uses them. */
export class ReplyCache {
  private readonly used = new Set<string>();

  constructor(private readonly store: Store) {}

  async read(names: string[]): Promise<CacheFile[]> {
    const files: CacheFile[] = [];
    for (const name of names) {
      const text = await this.store.read(`${FOLDER}/${name}`);
      if (text === null) continue;
      files.push({ name, text });
      this.used.add(name);
    }
    return files;
  }

  async write(files: CacheFile[]): Promise<void> {
    for (const { name, text } of files) {
      await this.store.write(`${FOLDER}/${name}`, text);
      this.used.add(name);
    }
  }

  /** Removes the replies that have gone unused for longest. This run's stay, however many, so that it can resume. */
  async prune(): Promise<void> {
    if (this.used.size === 0) return;
    const rank = new Map((await this.order()).map((name, index) => [name, index]));
    const others = (await this.store.list(FOLDER)).filter((name) => !this.used.has(name));
    others.sort((one, other) => (rank.get(one) ?? -1) - (rank.get(other) ?? -1));
    const spent = others.splice(0, Math.max(0, others.length + this.used.size - MOST_REPLIES));
    for (const name of spent) await this.store.remove(`${FOLDER}/${name}`);
    await this.store.write(ORDER, JSON.stringify({ version: VERSION, names: [...others, ...this.used] }));
  }

  private async order(): Promise<unknown[]> {
    const stored = parseJson(await this.store.read(ORDER));
    return isRecord(stored) && stored.version === VERSION && Array.isArray(stored.names)
      ? (stored.names as unknown[])
      : [];
  }
}

/** Resolves to the number of replies that were removed. */
export async function clearCache(store: Store): Promise<number> {
  const names = await store.list(FOLDER);
  for (const name of names) await store.remove(`${FOLDER}/${name}`);
  await store.remove(ORDER);
  return names.length;
}

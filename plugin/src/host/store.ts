import type { DataAdapter } from "obsidian";
import { GIT_IGNORE, STORE_FOLDER, type Store } from "../shell/files";
import { nameOf, parentsOf } from "../shell/paths";

/** The store is a hidden folder, which only the adapter can reach. */
export class AdapterStore implements Store {
  constructor(private readonly adapter: DataAdapter) {}

  read(name: string): Promise<string | null> {
    return this.unlessMissing(name, (path) => this.adapter.read(path));
  }

  async write(name: string, text: string): Promise<void> {
    const path = `${STORE_FOLDER}/${name}`;
    for (const folder of parentsOf(path)) {
      if (await this.adapter.exists(folder)) continue;
      await this.adapter.mkdir(folder).catch(async (error: unknown) => {
        // Another write may have made it meanwhile.
        if (!(await this.adapter.exists(folder))) throw error;
      });
    }
    const ignore = `${STORE_FOLDER}/${GIT_IGNORE.name}`;
    if (!(await this.adapter.exists(ignore))) await this.adapter.write(ignore, GIT_IGNORE.text);
    await this.adapter.write(path, text);
  }

  async remove(name: string): Promise<void> {
    await this.unlessMissing(name, (path) => this.adapter.remove(path));
  }

  async list(folder: string): Promise<string[]> {
    const listed = await this.unlessMissing(folder, (path) => this.adapter.list(path));
    return listed?.files.map(nameOf) ?? [];
  }

  private async unlessMissing<T>(name: string, use: (path: string) => Promise<T>): Promise<T | null> {
    const path = name === "" ? STORE_FOLDER : `${STORE_FOLDER}/${name}`;
    if (!(await this.adapter.exists(path))) return null;
    return use(path).catch(async (error: unknown) => {
      if (await this.adapter.exists(path)) throw error;
      return null;
    });
  }
}

import type { LoadedFile, Plan, Preferences } from "#core";
import type { Engine } from "../engine/engine";
import type { FileStamp, VaultFiles } from "./files";
import { keptMarks } from "./off-record";
import { undoneRecords } from "./undone";

const READS_AT_ONCE = 64;

/** A vault and the engine that works on it. Keeps the engine's copy current, reading only what changed. */
export class Workspace {
  private sent = new Map<string, { stamp: string; loaded: boolean }>();
  private listing: FileStamp[] = [];
  private generation = -1;
  private sentPreferences = "";
  private readonly assumed = new Set<string>();

  constructor(
    readonly engine: Engine,
    readonly files: VaultFiles,
    /** Asked at each load, since settings change while a workspace lives. */
    private readonly preferences: () => Preferences = () => ({}),
  ) {}

  /** Tells the engine every path, and the text of the notes and canvases in or below the given folders or at the given paths. */
  async load(...wanted: string[]): Promise<void> {
    if (this.generation !== this.engine.generation) {
      this.sent.clear();
      this.sentPreferences = "";
      this.generation = this.engine.generation;
    }
    await this.sendPreferences();

    const present = (await this.files.list()).filter((file) => !this.assumed.has(file.path));
    this.listing = present;
    const paths = new Set(present.map((file) => file.path));
    const removed = [...this.sent.keys()].filter((path) => !paths.has(path));
    const news = present
      .map(({ path, stamp }) => {
        const loaded =
          this.sent.get(path)?.loaded || (/\.(md|canvas)$/.test(path) && wanted.some((at) => isAt(path, at)));
        return { path, stamp, loaded };
      })
      .filter(
        ({ path, stamp, loaded }) => this.sent.get(path)?.stamp !== stamp || this.sent.get(path)?.loaded !== loaded,
      );

    const listed = news.filter((file) => !file.loaded).map((file) => file.path);
    await this.engine.call("updateVault", { listed, loaded: [], removed });
    await this.send(news.filter((file) => file.loaded).map((file) => file.path));
    for (const path of removed) this.sent.delete(path);
    for (const { path, stamp, loaded } of news) this.sent.set(path, { stamp, loaded });
  }

  /** When each file in or below `folder` had last been saved at the latest {@link load}, by path. */
  modifiedUnder(folder: string): Record<string, number> {
    const files = this.listing.filter(({ path }) => isAt(path, folder));
    return Object.fromEntries(
      files.flatMap(({ path, modified }) => (modified === undefined ? [] : [[path, modified]])),
    );
  }

  /** Makes the next {@link load} read these files again, whatever their stamps say. */
  forget(paths: string[]): void {
    for (const path of paths) this.sent.set(path, { stamp: "", loaded: true });
  }

  /** Has the engine take a plan as applied from now on, so that a backlog can be previewed without writing. */
  async assume(plan: Plan): Promise<void> {
    const loaded: LoadedFile[] = [];
    const removed: string[] = [];
    for (const { path, after } of plan.changes) {
      this.assumed.add(path);
      this.sent.delete(path);
      if (after === null) removed.push(path);
      else loaded.push({ path, bytes: new TextEncoder().encode(after) });
    }
    await this.engine.call("updateVault", { listed: [], loaded, removed });
  }

  private async sendPreferences(): Promise<void> {
    const { store } = this.files;
    const kept = { marks: await keptMarks(store), undone: await undoneRecords(store) };
    const preferences = { ...this.preferences(), kept };
    if (JSON.stringify(preferences) === this.sentPreferences) return;
    await this.engine.call("setPreferences", preferences);
    this.sentPreferences = JSON.stringify(preferences);
  }

  private async send(paths: string[]): Promise<void> {
    for (let start = 0; start < paths.length; start += READS_AT_ONCE) {
      const loaded: LoadedFile[] = [];
      const removed: string[] = [];
      const reads = paths.slice(start, start + READS_AT_ONCE).map(async (path) => {
        const bytes = await this.files.read(path);
        if (bytes) loaded.push({ path, bytes });
        else removed.push(path);
      });
      await Promise.all(reads);
      await this.engine.call("updateVault", { listed: [], loaded, removed });
    }
  }
}

function isAt(path: string, place: string): boolean {
  return place === "" || path === place || path.startsWith(`${place}/`);
}

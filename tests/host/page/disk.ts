import type { DiskImage, Fault } from "../protocol";

export const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const encode = (text: string) => new TextEncoder().encode(text);

interface Entry {
  path: string;
  /** Null for a folder. */
  bytes: Uint8Array | null;
  mtime: number;
}

/** The vault's adapter: a file system in memory that ignores letter case, as those of macOS and Windows do. */
export class Disk {
  #entries = new Map<string, Entry>();
  #lastWrite = 0;
  #fault: (Fault & { seen: number }) | null = null;
  /** After a crash nothing that touches the disk ever returns. */
  crashed = false;
  /** The path of every write so far. */
  writes: string[] = [];
  onChange: (path: string) => void = () => {};

  constructor(image: DiskImage) {
    for (const [path, bytes] of Object.entries(image)) this.put(path, bytes);
  }

  image(): DiskImage {
    return Object.fromEntries(this.entries().map(({ path, bytes }) => [path, bytes]));
  }

  entries() {
    return [...this.#entries.values()];
  }

  entry(path: string): Entry | undefined {
    return path === "" || path === "/" ? { path: "", bytes: null, mtime: 0 } : this.#entries.get(path.toLowerCase());
  }

  setFault(fault: Fault | null) {
    this.#fault = fault && { ...fault, seen: 0 };
  }

  /** Writes as another program would: with its folders, and past any fault. */
  put(path: string, bytes: Uint8Array | null) {
    if (!this.entry(parentOf(path))) this.put(parentOf(path), null);
    const stored = this.entry(path)?.path ?? path;
    this.#lastWrite = Math.max(Date.now(), this.#lastWrite + 1);
    this.#entries.set(path.toLowerCase(), { path: stored, bytes, mtime: this.#lastWrite });
    this.onChange(stored);
  }

  drop(path: string) {
    for (const entry of this.entries().reverse()) {
      if (!`${entry.path}/`.toLowerCase().startsWith(`${path.toLowerCase()}/`)) continue;
      this.#entries.delete(entry.path.toLowerCase());
      this.onChange(entry.path);
    }
  }

  getName() {
    return "Campaign";
  }

  async exists(path: string, sensitive = false) {
    await this.#turn();
    return sensitive ? this.entry(path)?.path === path : this.entry(path) !== undefined;
  }

  async stat(path: string) {
    await this.#turn();
    const entry = this.entry(path);
    if (!entry) return null;
    return { type: entry.bytes ? "file" : "folder", ctime: 0, mtime: entry.mtime, size: entry.bytes?.length ?? 0 };
  }

  async list(path: string) {
    await this.#turn();
    const children = this.#children(path);
    return {
      files: children.filter((entry) => entry.bytes).map((entry) => entry.path),
      folders: children.filter((entry) => !entry.bytes).map((entry) => entry.path),
    };
  }

  async readBinary(path: string) {
    await this.#turn();
    return this.#bytes(path).slice().buffer;
  }

  async read(path: string) {
    await this.#turn();
    return this.#text(path);
  }

  async writeBinary(path: string, data: ArrayBuffer | Uint8Array) {
    await this.#beforeWrite(path);
    if (this.entry(parentOf(path))?.bytes !== null)
      throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    if (this.entry(path)?.bytes === null) throw new Error(`EISDIR: illegal operation on a directory, open '${path}'`);
    this.put(path, new Uint8Array(data).slice());
  }

  write(path: string, text: string) {
    return this.writeBinary(path, encode(text));
  }

  async append(path: string, text: string) {
    await this.write(path, (this.entry(path) ? this.#text(path) : "") + text);
  }

  async process(path: string, change: (text: string) => string) {
    await this.#beforeWrite(path);
    const text = change(this.#text(path));
    this.put(path, encode(text));
    return text;
  }

  async mkdir(path: string) {
    await this.#beforeWrite(path);
    if (this.entry(path)?.bytes) throw new Error(`EEXIST: file already exists, mkdir '${path}'`);
    this.put(path, null);
  }

  async remove(path: string) {
    await this.#beforeWrite(path);
    this.#bytes(path);
    this.drop(path);
  }

  async rmdir(path: string, recursive: boolean) {
    await this.#beforeWrite(path);
    if (this.#children(path).length > 0 && !recursive) throw new Error(`ENOTEMPTY: directory not empty, '${path}'`);
    this.drop(path);
  }

  async rename(path: string, to: string) {
    await this.#beforeWrite(to);
    if (this.entry(to)) throw new Error("Destination file already exists!");
    this.put(to, this.#bytes(path));
    this.drop(path);
  }

  trashSystem() {
    return Promise.resolve(false);
  }

  async trashLocal(path: string) {
    await this.#beforeWrite(path);
    const entry = this.entry(path);
    if (!entry) throw new Error(`ENOENT: no such file or directory, '${path}'`);
    if (entry.bytes) this.put(`.trash/${path.slice(path.lastIndexOf("/") + 1)}`, entry.bytes);
    this.drop(path);
  }

  #children(path: string) {
    const folder = this.entry(path);
    if (folder?.bytes !== null) throw new Error(`ENOENT: no such file or directory, scandir '${path}'`);
    return this.entries().filter((entry) => parentOf(entry.path).toLowerCase() === folder.path.toLowerCase());
  }

  #bytes(path: string) {
    const bytes = this.entry(path)?.bytes;
    if (!bytes) throw new Error(`ENOENT: no such file or directory, open '${path}'`);
    return bytes;
  }

  #text(path: string) {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.#bytes(path));
  }

  /** Real I/O answers in a later task. A message is used because timers are throttled. */
  #turn() {
    return new Promise<void>((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        if (!this.crashed) resolve();
      };
      port2.postMessage(null);
    });
  }

  async #beforeWrite(path: string) {
    await this.#turn();
    const fault = this.#fault;
    if (fault && path.includes(fault.path ?? "")) {
      const past = fault.seen++ - (fault.after ?? 0);
      if (past >= 0 && past < (fault.times ?? 1)) {
        if (!fault.crash) throw new Error(`ENOSPC: no space left on device, write '${path}'`);
        this.crashed = true;
        await this.#turn();
      }
    }
    this.writes.push(path);
  }
}

import { parse } from "yaml";
import { encode, parentOf, type Disk } from "./disk";
import { Events } from "./events";

const SUPPORTED = /\.(md|base|canvas|avif|bmp|gif|jpe?g|png|svg|webp|flac|m4a|mp3|ogg|wav|webm|mkv|mov|mp4|pdf)$/i;

const withoutBom = (text: string) => text.replace(/^\uFEFF/, "");

export function normalizePath(path: string) {
  const tidy = path.replace(/[\\/]+/g, "/").replace(/^\/|\/$/g, "");
  return tidy.replace(/[\u00A0\u202F]/g, " ").normalize("NFC") || "/";
}

export class TAbstractFile {
  name: string;

  constructor(
    readonly vault: Vault,
    readonly path: string,
    readonly parent: TFolder | null,
  ) {
    this.name = path.slice(path.lastIndexOf("/") + 1);
  }
}

export class TFile extends TAbstractFile {
  stat = { ctime: 0, mtime: 0, size: 0 };
  basename = this.name.replace(/\.[^.]*$/, "");
  extension = this.name.slice(this.basename.length + 1).toLowerCase();
}

export class TFolder extends TAbstractFile {
  children: TAbstractFile[] = [];

  isRoot() {
    return this.parent === null;
  }
}

export class Vault extends Events {
  configDir = ".obsidian";
  #root = new TFolder(this, "/", null);
  #index = new Map<string, TAbstractFile>([["/", this.#root]]);
  #allFileTypes: boolean;

  constructor(
    readonly adapter: Disk,
    allFileTypes: boolean,
  ) {
    super();
    this.#allFileTypes = allFileTypes;
  }

  /** Fires `create` for every file, as the app does when it starts. */
  startIndexing() {
    this.adapter.onChange = (path) => this.#reconcile(path);
    for (const { path } of this.adapter.entries()) this.#reconcile(path);
  }

  #reconcile(path: string) {
    const entry = this.adapter.entry(path);
    const known = this.#index.get(path);
    if (!entry) {
      if (!known) return;
      this.#index.delete(path);
      known.parent?.children.splice(known.parent.children.indexOf(known), 1);
      return this.trigger("delete", known);
    }
    if (/(^|\/)\./.test(path) || (entry.bytes && !this.#allFileTypes && !SUPPORTED.test(path))) return;
    const parent = this.getFolderByPath(parentOf(path) || "/");
    const file = known ?? new (entry.bytes ? TFile : TFolder)(this, path, parent);
    if (file instanceof TFile) file.stat = { ctime: 0, mtime: entry.mtime, size: entry.bytes?.length ?? 0 };
    if (!known) parent?.children.push(file);
    this.#index.set(path, file);
    this.trigger(known ? "modify" : "create", file);
  }

  getName() {
    return this.adapter.getName();
  }

  getRoot() {
    return this.#root;
  }

  getAbstractFileByPath(path: string) {
    return this.#index.get(path) ?? null;
  }

  getFileByPath(path: string) {
    const file = this.#index.get(path);
    return file instanceof TFile ? file : null;
  }

  getFolderByPath(path: string) {
    const folder = this.#index.get(path);
    return folder instanceof TFolder ? folder : null;
  }

  getAllLoadedFiles() {
    return [...this.#index.values()];
  }

  getAllFolders(includeRoot = false) {
    const folders = this.getAllLoadedFiles().filter((file) => file instanceof TFolder);
    return folders.filter((folder) => includeRoot || !folder.isRoot());
  }

  getFiles() {
    return this.getAllLoadedFiles().filter((file) => file instanceof TFile);
  }

  getMarkdownFiles() {
    return this.getFiles().filter((file) => file.extension === "md");
  }

  create(path: string, text: string) {
    return this.createBinary(path, encode(text));
  }

  async createBinary(path: string, data: ArrayBuffer | Uint8Array) {
    await this.#checkNew(path, "File");
    await this.adapter.writeBinary(normalizePath(path), data);
    return this.getFileByPath(normalizePath(path));
  }

  async createFolder(path: string) {
    await this.#checkNew(path, "Folder");
    await this.adapter.mkdir(normalizePath(path));
    return this.getFolderByPath(normalizePath(path));
  }

  async #checkNew(path: string, kind: string) {
    if (/[*"\\<>:|?]/.test(path)) throw new Error('File name cannot contain any of the following: * " \\ < > : | ?');
    if (await this.adapter.exists(normalizePath(path))) throw new Error(`${kind} already exists.`);
  }

  async read(file: TFile) {
    return withoutBom(await this.adapter.read(file.path));
  }

  cachedRead(file: TFile) {
    return this.read(file);
  }

  getResourcePath(file: TFile) {
    return URL.createObjectURL(new Blob([new Uint8Array(this.adapter.entry(file.path)?.bytes ?? [])]));
  }

  readBinary(file: TFile) {
    return this.adapter.readBinary(file.path);
  }

  modify(file: TFile, text: string) {
    return this.adapter.write(file.path, text);
  }

  append(file: TFile, text: string) {
    return this.adapter.append(file.path, text);
  }

  process(file: TFile, change: (text: string) => string) {
    return this.adapter.process(file.path, (text) => change(withoutBom(text)));
  }

  delete(file: TAbstractFile, force = false) {
    return file instanceof TFolder ? this.adapter.rmdir(file.path, force) : this.adapter.remove(file.path);
  }

  trash(file: TAbstractFile) {
    return this.adapter.trashLocal(file.path);
  }
}

export class FileManager {
  constructor(
    private readonly vault: Vault,
    private readonly markdownLinks: boolean,
  ) {}

  trashFile(file: TAbstractFile) {
    return this.vault.trash(file);
  }

  /** Unlike the app's, it updates no link. */
  renameFile(file: TAbstractFile, path: string) {
    return this.vault.adapter.rename(file.path, normalizePath(path));
  }

  generateMarkdownLink(file: TFile, _source: string, subpath = "", alias = "") {
    if (this.markdownLinks) return `[${alias || file.basename}](${encodeURI(file.name + subpath)})`;
    return `[[${file.extension === "md" ? file.basename : file.name}${subpath}${alias && `|${alias}`}]]`;
  }
}

export function parseLinktext(linktext: string) {
  const [path = ""] = linktext.split("#");
  return { path, subpath: linktext.slice(path.length) };
}

/** Resolves links, and has little of a note's metadata. */
export class MetadataCache extends Events {
  constructor(private readonly vault: Vault) {
    super();
  }

  /** Holds only a note's properties and links. */
  getCache(path: string) {
    const text = new TextDecoder().decode(this.vault.adapter.entry(path)?.bytes ?? undefined);
    const { exists, frontmatter } = getFrontMatterInfo(text);
    const links = text.split("\n").flatMap((words, line) =>
      [...words.matchAll(/\[\[([^\]|\\]+)|\]\(([^)\s]+)\)/g)].map(([, wiki, markdown = ""]) => ({
        link: wiki ?? decodeURI(markdown).replace(/^(\.\.\/)+/, ""),
        position: { start: { line } },
      })),
    );
    return { frontmatter: exists ? (parse(frontmatter) as unknown) : undefined, links };
  }

  getFileCache() {
    return null;
  }

  getFirstLinkpathDest(link: string, source: string) {
    const names = [link, `${link}.md`].map((name) => `/${name.toLowerCase()}`);
    const found = this.vault
      .getFiles()
      .filter((file) => names.some((name) => `/${file.path.toLowerCase()}`.endsWith(name)));
    return (
      found.find((file) => names.includes(`/${file.path.toLowerCase()}`)) ??
      found.find((file) => parentOf(file.path) === parentOf(source)) ??
      found.sort((one, other) => one.path.length - other.path.length)[0] ??
      null
    );
  }
}

export function getFrontMatterInfo(text: string) {
  const [whole, frontmatter = ""] = /^---\r?\n((?:[^]*?\n)?)---\r?(?:\n|$)/.exec(text) ?? [];
  return { exists: whole !== undefined, frontmatter, contentStart: whole?.length ?? 0 };
}

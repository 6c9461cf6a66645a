import type { App } from "./app";
import { Events } from "./events";
import { parseLinktext, TFolder, type TFile } from "./vault";
import { FileView, MarkdownView, View } from "./views";

type State = Record<string, unknown>;

export class WorkspaceLeaf {
  view: View;
  element = createDiv("workspace-leaf");

  constructor(readonly app: App) {
    this.view = new View(this);
  }

  async setViewState({ type, state = {}, active }: { type: string; state?: State; active?: boolean }, passing?: State) {
    if (type !== this.view.getViewType() || (type === "markdown" && state.file !== this.view.getState().file)) {
      const make = this.app.workspace.viewTypes.get(type);
      if (!make) throw new Error(`No view of the type ${type} is registered.`);
      await this.#closeView();
      this.view = make(this);
      this.view.containerEl.dataset.type = type;
      this.element.replaceChildren(this.view.containerEl);
      this.view.load();
      await this.view.onOpen();
    }
    if (active) this.app.workspace.setActiveLeaf(this);
    await this.view.setState(state, { history: false });
    if (passing) this.view.setEphemeralState(passing);
    this.app.workspace.draw();
  }

  getViewState() {
    return { type: this.view.getViewType(), state: this.view.getState() };
  }

  async openFile(file: TFile, { state, eState }: { state?: State; eState?: State } = {}) {
    const type = this.app.workspace.extensions.get(file.extension);
    // The app hands any other file to the operating system.
    if (type) await this.setViewState({ type, state: { ...state, file: file.path }, active: true }, eState);
  }

  async loadIfDeferred() {}

  detach() {
    void this.#closeView();
    this.app.workspace.remove(this);
  }

  async #closeView() {
    const { view } = this;
    await view.onClose();
    view.unload();
  }
}

/** One row of tabs beside a ribbon and a file list. */
export class Workspace extends Events {
  layoutReady = false;
  viewTypes = new Map<string, (leaf: WorkspaceLeaf) => View>([["markdown", (leaf) => new MarkdownView(leaf)]]);
  extensions = new Map([["md", "markdown"]]);
  containerEl = document.body.createDiv("workspace");
  ribbonEl = this.containerEl.createDiv("workspace-ribbon");
  #explorer = this.containerEl.createDiv("nav-files-container");
  #main = this.containerEl.createDiv("workspace-tabs");
  #tabs = this.#main.createDiv("workspace-tab-header-container");
  statusBarEl = document.body.createDiv("status-bar");
  #leaves: WorkspaceLeaf[] = [];
  #sideLeaves: WorkspaceLeaf[] = [];
  #active: WorkspaceLeaf | null = null;
  #lastFile: TFile | null = null;
  #waiting: (() => unknown)[] = [];

  constructor(readonly app: App) {
    super();
  }

  onLayoutReady(callback: () => unknown) {
    if (this.layoutReady) callback();
    else this.#waiting.push(callback);
  }

  finishLayout() {
    this.layoutReady = true;
    this.draw();
    for (const callback of this.#waiting) callback();
  }

  getLeaf(fresh?: boolean | string) {
    if (!fresh && this.#active) return this.#active;
    const leaf = new WorkspaceLeaf(this.app);
    this.#leaves.push(leaf);
    this.#main.append(leaf.element);
    this.setActiveLeaf(leaf);
    return leaf;
  }

  /** A side pane stands beside the tabs. Notes never open in it. */
  async ensureSideLeaf(type: string) {
    const [open] = this.getLeavesOfType(type);
    if (open) return open;
    const leaf = new WorkspaceLeaf(this.app);
    this.#sideLeaves.push(leaf);
    this.containerEl.createDiv("mod-right-split").append(leaf.element);
    await leaf.setViewState({ type });
    return leaf;
  }

  getLeavesOfType(type: string) {
    return [...this.#leaves, ...this.#sideLeaves].filter((leaf) => leaf.view.getViewType() === type);
  }

  getActiveViewOfType(type: typeof View) {
    return this.#active?.view instanceof type ? this.#active.view : null;
  }

  /** The most recent file when the active view has none, as in the app. */
  getActiveFile() {
    return this.#lastFile;
  }

  setActiveLeaf(leaf: WorkspaceLeaf) {
    this.#active = leaf;
    this.draw();
    this.trigger("active-leaf-change", leaf);
  }

  revealLeaf(leaf: WorkspaceLeaf) {
    this.setActiveLeaf(leaf);
    return Promise.resolve();
  }

  /** A link that resolves to nothing makes a note, as in the app. */
  async openLinkText(linktext: string, source: string, fresh?: boolean | string, options?: { eState?: State }) {
    const { path } = parseLinktext(linktext);
    const file =
      this.app.metadataCache.getFirstLinkpathDest(path, source) ?? (await this.app.vault.create(`${path}.md`, ""));
    if (file) await this.getLeaf(fresh).openFile(file, options);
  }

  remove(leaf: WorkspaceLeaf) {
    leaf.element.remove();
    this.#leaves = this.#leaves.filter((other) => other !== leaf);
    if (this.#active === leaf) [this.#active, this.#lastFile] = [this.#leaves.at(-1) ?? null, null];
    this.draw();
  }

  draw() {
    if (this.#active?.view instanceof FileView) this.#lastFile = this.#active.view.file;
    this.#tabs.empty();
    for (const leaf of this.#leaves) {
      const text = leaf.view.getDisplayText();
      const tab = this.#tabs.createDiv({ cls: "workspace-tab-header", text });
      tab.toggleClass("is-active", leaf === this.#active);
      tab.addEventListener("click", () => this.setActiveLeaf(leaf));
      leaf.element.toggle(leaf === this.#active);
      leaf.element.querySelector(".view-header-title")?.setText(text);
    }
    this.#explorer.empty();
    this.#drawFolder(this.app.vault.getRoot(), this.#explorer);
  }

  #drawFolder(folder: TFolder, parent: HTMLElement) {
    const order = (file: { name: string }) => `${file instanceof TFolder ? 0 : 1}${file.name}`;
    for (const file of folder.children.slice(0, 40).sort((one, other) => order(one).localeCompare(order(other)))) {
      // Drawn by CSS from the attribute, so that a test's search for text never finds a file's name here.
      const row = parent.createDiv({ cls: "tree-item-self", attr: { "data-name": file.name.replace(/\.md$/, "") } });
      row.toggleClass("is-active", file === this.#lastFile);
      row.toggleClass("mod-folder", file instanceof TFolder);
      if (file instanceof TFolder) this.#drawFolder(file, parent.createDiv("tree-item-children"));
    }
  }
}

import { join } from "node:path";
import type { Browser, BrowserContext, Page } from "playwright-core";
import type { AppOptions, DiskImage, Fault, HostReply, HostRequest } from "./protocol";
import type { Site } from "./site";

export const DATA_FILE = ".obsidian/plugins/session-debrief/data.json";

export interface StartOptions extends AppOptions {
  /** The vault, by path. Hidden folders are welcome. */
  files?: Record<string, string | Uint8Array>;
  /** The plugin's stored settings. */
  settings?: unknown;
  /** The user has not yet said how sessions are to be read. Otherwise they chose no model, unless `settings` name one. */
  firstRun?: boolean;
}

const bytesOf = (content: string | Uint8Array) => new Uint8Array(Buffer.from(content));
const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString();

/** Works the test host as a user works the app. Inside `page.evaluate`, `window.host` is the running app. */
export class Driver {
  page!: Page;
  /** Uncaught errors, and requests made behind `requestUrl`'s back. Any that are left fail the test. */
  errors: string[] = [];
  /** What went through `requestUrl`. */
  requests: HostRequest[] = [];
  private answer: ((request: HostRequest) => HostReply | Promise<HostReply>) | undefined;
  private context: BrowserContext | undefined;
  private options: AppOptions = {};
  private origin = "";
  private exposed = new Map<string, (...data: never[]) => unknown>();

  constructor(private readonly launch: () => Promise<[Browser, Site]>) {}

  async start({ files = {}, settings, firstRun, ...options }: StartOptions = {}) {
    // A new window costs more than most tests do, so it is kept unless the device changes.
    if (!this.context || Boolean(options.phone) !== Boolean(this.options.phone)) await this.openWindow(options.phone);
    this.options = options;
    await this.page.setViewportSize(options.phone ? { width: 390, height: 844 } : { width: 1280, height: 860 });
    await this.page.goto(this.origin);
    await this.page.evaluate(() => localStorage.clear());

    const image: DiskImage = { ".obsidian/plugins/session-debrief": null };
    if (!firstRun) settings = { model: { choseNone: true }, ...(settings as object) };
    if (settings !== undefined) image[DATA_FILE] = bytesOf(JSON.stringify(settings));
    for (const [path, content] of Object.entries(files)) image[path] = bytesOf(content);
    await this.boot(image);
  }

  /** Kills the app, with no chance to save or unload, and starts it on the same disk and local storage. */
  async restart() {
    const image = await this.image();
    await this.page.goto(this.origin);
    await this.boot(image);
  }

  /** Ends the app that a test started, so that nothing of it runs on into the next. */
  async stop() {
    if (this.context && this.page.url().startsWith(this.origin)) await this.page.goto(`${this.origin}/manifest.json`);
    [this.answer, this.requests] = [undefined, []];
  }

  async close() {
    await this.context?.close();
  }

  /** Opens a note in a new tab. */
  openFile(path: string, mode: "source" | "preview" = "source") {
    return this.page.evaluate(([path, mode]) => window.host.openFile(path, mode), [path, mode] as const);
  }

  /** The text area of the active tab's note. */
  editor() {
    return this.page.locator("textarea.markdown-source-view:visible");
  }

  activeFile() {
    return this.page.evaluate(() => window.host.app.workspace.getActiveFile()?.path);
  }

  clickRibbon() {
    return this.page.locator(".side-dock-ribbon-action").first().click();
  }

  /** Starts a command, by its id without the plugin's, and does not wait for it. */
  runCommand(id: string) {
    return this.page.evaluate((id) => window.host.runCommand(id), id);
  }

  /** The ids of the commands that the palette lists now. */
  commands() {
    return this.page.evaluate(() => window.host.commands().map((command) => command.id));
  }

  /** Right-clicks the given files or folder. */
  openFileMenu(...paths: string[]) {
    return this.page.evaluate((paths) => window.host.openFileMenu(paths), paths);
  }

  openSettings() {
    return this.page.evaluate(() => window.host.openSettings());
  }

  /** The modal on top. */
  modal() {
    return this.page.locator(".modal-container").last();
  }

  /** Clicks the suggestion or menu item that holds this text. */
  choose(text: string | RegExp) {
    return this.page.locator(".suggestion-item, .menu-item").filter({ hasText: text }).first().click();
  }

  /** Clicks a button of the modal on top. */
  async press(name: string | RegExp) {
    await this.modal().getByRole("button", { name }).click();
    await this.drawn();
  }

  /** Waits for the rows that a screen draws over several frames. */
  drawn() {
    return this.page.locator(".debrief-pending").first().waitFor({ state: "detached" });
  }

  /** Waits for a notice that holds this text, and gives all of its text. */
  notice(text: string | RegExp = "") {
    return this.page.locator(".notice").filter({ hasText: text }).last().innerText();
  }

  /** The text of every file on disk outside hidden folders, by path. */
  async files({ hidden = false } = {}) {
    const entries = Object.entries(await this.image()).filter(([path]) => hidden || !path.startsWith("."));
    return Object.fromEntries(entries.flatMap(([path, bytes]) => (bytes ? [[path, textOf(bytes)] as const] : [])));
  }

  async read(path: string) {
    return (await this.files({ hidden: true }))[path];
  }

  /** Changes a file behind the plugin's back; null deletes it. */
  write(path: string, content: string | Uint8Array | null) {
    return this.page.evaluate(
      ([path, bytes]) => (bytes ? window.host.disk.put(path, bytes) : window.host.disk.drop(path)),
      [path, content === null ? null : bytesOf(content)] as const,
    );
  }

  /** Null mends the disk. */
  failWrites(fault: Fault | null = {}) {
    return this.page.evaluate((fault) => window.host.disk.setFault(fault), fault);
  }

  /** Waits until a fault with `crash` has struck. */
  async crashed() {
    await this.page.waitForFunction(() => window.host.disk.crashed);
  }

  /** Stands in for the network. Without it every request fails as a refused connection. */
  onRequest(answer: Driver["answer"]) {
    this.answer = answer;
  }

  /** Gives the page a global function that calls back into the test. Unlike Playwright's own, it can be replaced. */
  async expose(name: string, callback: (...data: never[]) => unknown) {
    const isNew = !this.exposed.has(name);
    this.exposed.set(name, callback);
    if (isNew) await this.page.exposeFunction(name, (...data: never[]) => this.exposed.get(name)?.(...data));
  }

  /** Serves a text to the page, which is far quicker than passing megabytes to `evaluate`. Gives its URL. */
  async publish(name: string, text: string) {
    const [, site] = await this.launch();
    site.made[`/${name}`] = text;
    return `${site.origin}/${name}`;
  }

  setTheme(theme: "light" | "dark") {
    return this.page.evaluate((theme) => {
      document.body.removeClass("theme-light", "theme-dark");
      document.body.addClass(`theme-${theme}`);
    }, theme);
  }

  /** Saves NAME.png in the folder that `SCREENSHOTS` names. Does nothing when that is unset. */
  async screenshot(name: string) {
    if (!process.env.SCREENSHOTS) return;
    // The file list does not follow the vault by itself.
    await this.page.evaluate(() => window.host.app.workspace.draw());
    await this.page.evaluate(() => document.fonts.ready.then(() => undefined));
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }

  private image() {
    return this.page.evaluate(() => window.host.disk.image());
  }

  private async openWindow(phone = false) {
    await this.close();
    const [browser, site] = await this.launch();
    this.origin = site.origin;
    this.exposed.clear();
    this.context = await browser.newContext({
      deviceScaleFactor: phone ? 2 : 1,
      hasTouch: phone,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    this.context.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT ?? 60_000));
    await this.context.route(
      (url) => !site.serves(url),
      (route) => {
        this.errors.push(`The page asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    await this.context.exposeFunction("answerRequest", (request: HostRequest) => {
      this.requests.push(request);
      if (!this.answer) throw new Error("net::ERR_CONNECTION_REFUSED");
      return this.answer(request);
    });
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    // Listening keeps the system's file chooser from opening.
    this.page.on("filechooser", () => undefined);
  }

  private async boot(image: DiskImage) {
    await this.page.evaluate(([image, options]) => window.startHost(image, options), [image, this.options] as const);
  }
}

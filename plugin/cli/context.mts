import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SourceFile } from "#core";
import type { Engine } from "../src/engine/engine";
import { LocalEngine } from "../src/engine/local-engine";
import { Applier, InterruptedError } from "../src/shell/apply/applier";
import { isVisiblePath } from "../src/shell/apply/edits";
import { findCampaign } from "../src/shell/campaign";
import type { Settings } from "../src/shell/settings";
import { Workspace } from "../src/shell/workspace";
import type { Args } from "./args.mts";
import { Stop, UsageError } from "./errors.mts";
import type { Output } from "./output.mts";
import { recoveryOffer } from "./recovery.mts";
import { checkInput, readInput, readInputFile } from "./sources.mts";
import type { System } from "./system.mts";
import { pathWithin, realLocation } from "./vault/disk.mts";
import { requireFolder, savedSettings, usesMarkdownLinks, vaultAround } from "./vault/locate.mts";
import { NodeFiles } from "./vault/node-files.mts";

/** About a second of waiting for the vault's lock. */
const NAPS_UNMENTIONED = 10;

export interface Vault {
  /** The folder on disk. */
  root: string;
  workspace: Workspace;
  applier: Applier;
  settings: Settings;
}

/** What a command works with. */
export class Context {
  readonly engine: Engine;
  private opened: Promise<Vault> | undefined;
  private foundRoot: string | undefined;

  constructor(
    readonly args: Args,
    readonly out: Output,
    readonly system: System,
  ) {
    this.engine = new LocalEngine(system.compile);
  }

  /** The vault's folder, which need not exist yet. */
  get root(): string {
    const { args, system } = this;
    const named = args.text("vault");
    if (named === "") throw new UsageError("--vault needs a folder, and was given an empty value.");
    const places = [system.cwd, ...args.operands.slice(0, 1).map((file) => dirname(resolve(system.cwd, file)))];
    return (this.foundRoot ??= realLocation(named ? resolve(system.cwd, named) : (vaultAround(places) ?? system.cwd)));
  }

  /** Has `folder` be the vault unless `--vault` names one. Call it before the vault is used. */
  defaultVault(folder: string): void {
    if (!this.args.has("vault")) this.foundRoot = realLocation(resolve(this.system.cwd, folder));
  }

  /** The vault, ready for a workflow. Work that a crash interrupted stops `--apply`, and is mentioned otherwise. */
  vault(): Promise<Vault> {
    return (this.opened ??= this.open());
  }

  /** The vault's applier alone, for the commands that must work whatever state the vault is in. */
  applier(): Applier {
    requireFolder(this.root);
    let naps = 0;
    return new Applier(new NodeFiles(this.root), {
      sleep: (milliseconds) => {
        if (++naps === NAPS_UNMENTIONED) this.out.note("Waiting for another run that is writing to this vault...");
        return sleep(milliseconds);
      },
    });
  }

  /** The folder of the campaign that `--campaign` names, else of the one around `near` or the current folder. */
  async campaign(near?: string | null): Promise<string> {
    const { workspace } = await this.vault();
    return findCampaign(workspace, near ?? pathWithin(this.root, this.system.cwd), this.args.text("campaign"));
  }

  /** A file named on the command line, or standard input for `-`. */
  async source(operand: string): Promise<SourceFile> {
    if (operand === "-") {
      return { name: "standard input", path: null, bytes: await readInput(this.system.stdin(), "Standard input") };
    }
    const file = this.locate(operand);
    return { name: basename(file), path: this.pathInVault(file), bytes: await readInputFile(file, operand) };
  }

  async sources(operands: string[]): Promise<SourceFile[]> {
    const sources: SourceFile[] = [];
    for (const operand of operands) sources.push(await this.source(operand));
    return sources;
  }

  /** Whether the operand names something on disk other than a folder. */
  isFile(operand: string): boolean {
    const file = this.locate(operand);
    return existsSync(file) && !statSync(file).isDirectory();
  }

  /** Stops unless {@link source} would find the file. */
  checkSource(operand: string): void {
    if (operand !== "-") checkInput(this.locate(operand), operand);
  }

  /** The path in the vault of a note named on the command line. */
  notePath(operand: string): string {
    const file = this.locate(operand);
    checkInput(file, operand);
    const path = this.pathInVault(file);
    if (path === null)
      throw new Stop(`${operand} is not a note of the vault ${this.root}. Name its vault with --vault.`);
    if (!path.endsWith(".md")) throw new Stop(`${operand} is not a Markdown note.`);
    return path;
  }

  /** A relative name counts from the current folder, else from the vault. */
  locate(operand: string): string {
    const candidates = [resolve(this.system.cwd, operand), resolve(this.root, operand)] as const;
    return candidates.find((file) => existsSync(file)) ?? candidates[0];
  }

  pathInVault(file: string): string | null {
    const path =
      pathWithin(this.root, file) ?? pathWithin(this.root, join(realLocation(dirname(file)), basename(file)));
    return path !== null && isVisiblePath(path) ? path : null;
  }

  private async open(): Promise<Vault> {
    const { root, out } = this;
    const applier = this.applier();
    const interrupted = await applier.interrupted();
    if (interrupted && this.args.has("apply")) throw new InterruptedError(interrupted);
    if (interrupted) out.warn(recoveryOffer(interrupted));

    const settings = savedSettings(root, out);
    const preferences = { markdownLinks: usesMarkdownLinks(root), privacy: settings.privacy };
    const workspace = new Workspace(this.engine, new NodeFiles(root), () => preferences);
    return { root, workspace, applier, settings };
  }
}

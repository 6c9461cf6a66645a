import { Plugin } from "obsidian";
import { attempt } from "./commands/attempt";
import { registerStatusBar } from "./commands/ironsworn";
import { offerRecovery } from "./commands/recover";
import { registerCommands } from "./commands/register";
import { compileCore } from "./engine/compile";
import { WorkerEngine } from "./engine/worker-engine";
import { usesMarkdownLinks } from "./host/link-style";
import { ObsidianFiles } from "./host/obsidian-files";
import type { Services } from "./services";
import { loadSettings } from "./host/load-settings";
import { SettingsTab } from "./ui/settings/tab";
import { Applier } from "./shell/apply/applier";
import { Workspace } from "./shell/workspace";
import { closeModals, registerTranscriptView } from "./ui";

export default class SessionDebriefPlugin extends Plugin {
  private parts: { services: Services; tab: SettingsTab } | undefined;

  /** Only registers things: the engine starts, and the vault is read, on first use. */
  override async onload(): Promise<void> {
    const { app } = this;
    const settings = await loadSettings(this);
    const files = new ObsidianFiles(app);
    const engine = new WorkerEngine(compileCore);
    const preferences = () => ({ markdownLinks: usesMarkdownLinks(app), privacy: settings.privacy });
    const services: Services = {
      app,
      plugin: this,
      files,
      workspace: new Workspace(engine, files, preferences),
      applier: new Applier(files, { sleep }),
      settings,
      saveSettings: () => this.saveData(settings),
    };
    const tab = new SettingsTab(services);
    this.parts = { services, tab };

    this.register(closeModals);
    this.register(() => engine.restart());
    registerCommands(services);
    registerStatusBar(services);
    registerTranscriptView(services);
    this.addSettingTab(tab);
    app.workspace.onLayoutReady(() => attempt(services, "recover", () => offerRecovery(services)));
  }

  /** Settings synced from another device count at once: they say what is private. */
  override async onExternalSettingsChange(): Promise<void> {
    if (!this.parts) return;
    Object.assign(this.parts.services.settings, await loadSettings(this));
    this.parts.tab.followSettings();
  }
}

import { minAppVersion } from "../../../manifest.json";
import type { AppOptions, HostRequest } from "../protocol";
import type { Disk } from "./disk";
import { Events } from "./events";
import { Keymap, Scope } from "./keys";
import type { PostProcessor } from "./markdown";
import type { Command } from "./plugin";
import type { PluginSettingTab } from "./setting-tab";
import { FileManager, MetadataCache, Vault } from "./vault";
import { View } from "./views";
import { Workspace } from "./workspace";

export class SecretStorage extends Events {
  setSecret(id: string, secret: string) {
    if (!/^[a-z0-9-]+$/.test(id)) throw new Error("A secret's id is lowercase letters, digits and dashes.");
    localStorage.setItem(`secret:${id}`, secret);
  }

  getSecret(id: string) {
    return localStorage.getItem(`secret:${id}`);
  }

  listSecrets() {
    return Object.keys(localStorage).flatMap((key) => /^secret:(.*)/.exec(key)?.slice(1) ?? []);
  }
}

export class App {
  scope = new Scope();
  keymap: Keymap = new Keymap(() => this.workspace.getActiveViewOfType(View)?.scope ?? this.scope);
  workspace: Workspace = new Workspace(this);
  secretStorage = new SecretStorage();
  vault: Vault;
  fileManager: FileManager;
  metadataCache: MetadataCache;
  commands = new Map<string, Command>();
  postProcessors = new Set<PostProcessor>();
  editorExtensions: unknown[] = [];
  settingTab: PluginSettingTab | undefined;
  /** The host's own. */
  hasVersion: (version: string) => boolean;

  constructor(
    disk: Disk,
    readonly options: AppOptions,
  ) {
    this.hasVersion = (version) =>
      (options.version ?? minAppVersion).localeCompare(version, "en", { numeric: true }) >= 0;
    this.vault = new Vault(disk, options.allFileTypes ?? false);
    this.fileManager = new FileManager(this.vault, options.markdownLinks ?? false);
    this.metadataCache = new MetadataCache(this.vault);
  }
}

/** The test answers in place of the network. */
export async function requestUrl(
  request:
    | string
    | (Omit<Partial<HostRequest>, "body"> & {
        url: string;
        body?: string | ArrayBuffer;
        contentType?: string;
        throw?: boolean;
      }),
) {
  const { url, method = "GET", body, contentType, ...rest } = typeof request === "string" ? { url: request } : request;
  const headers = { ...(contentType && { "Content-Type": contentType }), ...rest.headers };
  const content = body instanceof ArrayBuffer ? { bytes: new Uint8Array(body) } : { body };
  const reply = await window.answerRequest({ url, method, headers, ...content });
  const status = reply.status ?? 200;
  if (status >= 400 && rest.throw !== false) throw new Error(`Request failed, status ${status}`);
  return {
    status,
    headers: reply.headers ?? {},
    text: reply.body,
    arrayBuffer: new TextEncoder().encode(reply.body).buffer,
    get json(): unknown {
      return JSON.parse(reply.body) as unknown;
    },
  };
}

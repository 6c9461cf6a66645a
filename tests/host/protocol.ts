// What passes between a test and the page.

/** Bytes by path; null is a folder. */
export type DiskImage = Record<string, Uint8Array | null>;

export interface AppOptions {
  /** Of Obsidian; the manifest's `minAppVersion` by default. */
  version?: string;
  theme?: "light" | "dark";
  phone?: boolean;
  /** Whether the vault lists files such as `.txt` and `.vtt`. The API does not promise that it does, so it is off. */
  allFileTypes?: boolean;
  markdownLinks?: boolean;
  /** False makes `new Worker` throw. */
  workers?: boolean;
  /** False keeps an editor's text unsaved for as long as a test needs. */
  autosave?: boolean;
  secrets?: Record<string, string>;
}

export interface Fault {
  /** Only writes whose path holds this text count. */
  path?: string;
  /** How many of them succeed first. */
  after?: number;
  /** How many fail; one by default. */
  times?: number;
  /** Stops the disk for good instead of throwing, as when the app is killed. */
  crash?: boolean;
}

export interface HostRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body?: string;
  /** A body that was no text. */
  bytes?: Uint8Array;
}

export interface HostReply {
  status?: number;
  headers?: Record<string, string>;
  body: string;
}

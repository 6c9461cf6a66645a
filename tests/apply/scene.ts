import { NodeFiles } from "../../plugin/cli/vault/node-files.mts";
import { Applier } from "../../plugin/src/shell/apply/applier";
import type { VaultFiles } from "../../plugin/src/shell/files";
import { tempVault, type TempVault } from "../support";

export const NOTES = {
  "npcs/marl.md": "\ufeff# Marl\r\n\r\nKeeps the ferry. 🛶",
  "timeline.md": "# Timeline\n",
  "stub.md": "To be merged.\n",
  "npcs/tam.md": "# Tam\n",
};

export function change(path: string, before: string | null, after: string | null) {
  const action = before === null ? "create" : after === null ? "delete" : "update";
  return { path, before, after, action, summary: "", from: null as string | null } as const;
}

export function plan(...changes: ReturnType<typeof change>[]) {
  return { label: "Test apply", changes };
}

/** Every kind of change, and new folders two deep. */
export const PLAN = plan(
  change("sessions/year-1/recap.md", null, "# Recap\n"),
  change("npcs/marl.md", NOTES["npcs/marl.md"], `${NOTES["npcs/marl.md"]}\r\nDrowned.\r\n`),
  change("npcs/edda.md", null, "# Edda\n"),
  { ...change("npcs/tom.md", null, "# Tom\n"), from: "npcs/tam.md" },
  change("npcs/tam.md", NOTES["npcs/tam.md"], null),
  change("stub.md", NOTES["stub.md"], null),
  change("timeline.md", NOTES["timeline.md"], "# Timeline\n\n- Marl drowned.\n"),
);

export const APPLIED = {
  npcs: null,
  "npcs/edda.md": "# Edda\n",
  "npcs/marl.md": Buffer.from(`${NOTES["npcs/marl.md"]}\r\nDrowned.\r\n`).toString("latin1"),
  "npcs/tom.md": "# Tom\n",
  sessions: null,
  "sessions/year-1": null,
  "sessions/year-1/recap.md": "# Recap\n",
  "timeline.md": "# Timeline\n\n- Marl drowned.\n",
};

/** Time passes only while someone sleeps, so waiting for a lock takes none. */
export function fakeClock(start = Date.now()) {
  let time = start;
  const sleep = (milliseconds: number) => {
    time += milliseconds;
    return new Promise<void>(setImmediate);
  };
  return { now: () => time, sleep };
}

/** An applier as a new start of the program would make it. */
export function applierOn(vault: TempVault, files: VaultFiles = new NodeFiles(vault.root), clock = fakeClock()) {
  return new Applier(files, clock);
}

export function scene() {
  const vault = tempVault(NOTES);
  return { vault, original: vault.state(), applier: applierOn(vault) };
}

export interface Write {
  /** A note's path, or a name in the store. */
  target: string;
  perform: () => Promise<unknown>;
  /** Leaves half of a file, where the store's contract allows that. */
  tear: () => Promise<unknown>;
}

/** The vault's files, with every write handed to `intercept`. */
export function intercepted(vault: TempVault, intercept: (write: Write) => Promise<unknown>): VaultFiles {
  const files = new NodeFiles(vault.root);
  const via = <T>(target: string, perform: () => Promise<T>, tear = async () => {}) =>
    intercept({ target, perform, tear }) as Promise<T>;
  return {
    list: () => files.list(),
    read: (path) => files.read(path),
    isFolder: (path) => files.isFolder(path),
    swap: (path, ...rest) => via(path, () => files.swap(path, ...rest)),
    move: (from, to) => via(to, () => files.move(from, to)),
    removeEmptyFolder: (path) => via(path, () => files.removeEmptyFolder(path)),
    store: {
      ...files.store,
      remove: (name) => via(name, () => files.store.remove(name)),
      write: (name, text) =>
        via(
          name,
          () => files.store.write(name, text),
          () => files.store.write(name, text.slice(0, text.length / 2)),
        ),
    },
  };
}

/** Runs `work` until `isFatal` picks a write, from which it never comes back. Resolves to whether that happened. */
export function killed(
  vault: TempVault,
  work: (applier: Applier) => Promise<unknown>,
  isFatal: (write: Write) => boolean,
  lastAct: (write: Write) => Promise<unknown> = async () => {},
) {
  return new Promise<boolean>((resolve, reject) => {
    const files = intercepted(vault, async (write) => {
      if (!isFatal(write)) return write.perform();
      await lastAct(write);
      resolve(true);
      return new Promise(() => {});
    });
    // An hour ago, so that the next start finds the lock long dead.
    work(applierOn(vault, files, fakeClock(Date.now() - 3_600_000))).then(() => resolve(false), reject);
  });
}

/** Leaves {@link PLAN} written up to its timeline. */
export function crashMidway(vault: TempVault) {
  return killed(
    vault,
    (applier) => applier.apply(PLAN),
    ({ target }) => target === "timeline.md",
  );
}

import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { NodeFiles } from "../../plugin/cli/vault/node-files.mts";
import { LocalEngine } from "../../plugin/src/engine/local-engine";
import { Applier } from "../../plugin/src/shell/apply/applier";
import { Workspace } from "../../plugin/src/shell/workspace";
import { projectPath, type TempVault } from "./vault";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The built wasm, compiled once for each of Vitest's workers. */
export function compileCore() {
  return (compiled ??= readFile(projectPath("core/pkg/debrief_core_bg.wasm")).then(WebAssembly.compile));
}

export function newEngine() {
  return new LocalEngine(compileCore);
}

/** A fresh engine and an applier on a vault. */
export function open(vault: TempVault) {
  const files = new NodeFiles(vault.root);
  return { files, workspace: new Workspace(newEngine(), files), applier: new Applier(files, { sleep }) };
}

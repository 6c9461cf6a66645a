// scripts/tools, compiled once into a cache outside the checkout, so that every clone shares it.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { digestOf } from "./digest.mjs";
import { announce, run } from "./process.mjs";

export const TOOL_SOURCES = ["Cargo.lock", "Cargo.toml", "main.rs"].map((name) => `scripts/tools/${name}`);

/** The path of the tools' program. */
export function ensureTools() {
  const root = join(cacheFolder(), `tools-${digestOf(TOOL_SOURCES).slice(0, 12)}`);
  const program = join(root, "bin", process.platform === "win32" ? "debrief-tools.exe" : "debrief-tools");
  if (!existsSync(program)) {
    announce(`Compiling wasm-bindgen into ${root}. This takes a minute or two, once`);
    run("cargo", ["install", "--locked", "--path", "scripts/tools", "--target-dir", "target/tools", "--root", root]);
  }
  return program;
}

function cacheFolder() {
  const { SESSION_DEBRIEF_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return SESSION_DEBRIEF_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || usual, "session-debrief");
}

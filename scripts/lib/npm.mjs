import { existsSync } from "node:fs";
import { basename } from "node:path";
import { readJson, versionIn } from "./json.mjs";
import { announce, Failure, ROOT, run } from "./process.mjs";

const OLDEST_NODE = 20;

/**
 * Runs npm in a checkout, whatever the npm that started the script was told to do.
 * @param {string[]} args
 */
export function npm(args, cwd = ROOT) {
  const inherited = /^npm_config_(global|location|prefix|local_prefix|dry_run|omit|json)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  const cli = process.env.npm_execpath ?? "";
  if (basename(cli) === "npm-cli.js") run(process.execPath, [cli, ...args], { env, cwd });
  // On Windows npm is a batch file, which only a shell can start.
  else run("npm", args, { env, cwd, shell: process.platform === "win32" });
}

/** Installs the packages unless those of the lock file are there already. */
export function ensurePackages() {
  if (parseInt(process.versions.node, 10) < OLDEST_NODE) {
    throw new Failure(`Node ${OLDEST_NODE} or later is needed, and this is ${process.version}. See https://nodejs.org`);
  }
  /** @typedef {{ packages: Record<string, { version: string, optional?: boolean }> }} LockFile */
  const { packages } = /** @type {LockFile} */ (readJson("package-lock.json"));
  const isCurrent = Object.entries(packages)
    .filter(([folder, { optional }]) => folder !== "" && !optional)
    .every(
      ([folder, { version }]) =>
        existsSync(`${folder}/package.json`) && versionIn(`${folder}/package.json`) === version,
    );
  if (isCurrent) return;
  announce("Installing the npm packages");
  npm(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}

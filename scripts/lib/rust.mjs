import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { announce, Failure, installWithApt, output, putFirstOnPath, run } from "./process.mjs";

export const TARGET = "wasm32-unknown-unknown";
export const CARGO_HOME = process.env.CARGO_HOME ?? join(homedir(), ".cargo");

/** Makes sure of a recent enough Rust with the wasm target. */
export function ensureRust() {
  ensureToolchain();
  ensureLinker();

  const libraries = output("rustc", ["--print", "target-libdir", "--target", TARGET]);
  if (!libraries || !existsSync(libraries)) {
    announce(`Adding Rust's ${TARGET} target`);
    run("rustup", ["target", "add", TARGET]);
  }
}

export function ensureLinters() {
  if (output("cargo", ["fmt", "--version"]) && output("cargo", ["clippy", "--version"])) return;
  announce("Adding rustfmt and clippy");
  run("rustup", ["component", "add", "rustfmt", "clippy"]);
}

function ensureToolchain() {
  const oldest = firstMatch("Cargo.toml", /rust-version = "(.+?)"/);
  const fits = () => isAtLeast(versionOf("rustc"), oldest);
  if (fits()) return;

  // A shell that was open while rustup was installed does not have it on its PATH yet.
  putFirstOnPath(join(CARGO_HOME, "bin"));
  if (fits()) return;
  if (!output("rustup", ["--version"])) {
    throw new Failure(`Rust ${oldest} or later is needed. Install rustup from https://rustup.rs and run this again.`);
  }

  process.env.RUSTUP_TOOLCHAIN = "stable";
  if (fits()) return;
  announce(`Installing stable Rust, since ${oldest} or later is needed`);
  run("rustup", ["toolchain", "install", "stable", "--profile", "minimal", "--no-self-update"]);
}

/** Build scripts and macros run on this machine, so even a wasm build links with its C compiler. */
function ensureLinker() {
  if (process.platform === "win32" || output("cc", ["--version"]) || installWithApt(["gcc", "libc6-dev"])) return;
  const how = process.platform === "darwin" ? "xcode-select --install" : "sudo apt-get install build-essential";
  throw new Failure(`Rust needs a C compiler to link with. Install one, for example with: ${how}`);
}

/**
 * Empty when the program is missing.
 * @param {string} program
 */
function versionOf(program) {
  return /\d+\.\d+\.\d+/.exec(output(program, ["--version"]) ?? "")?.[0] ?? "";
}

/**
 * @param {string} version
 * @param {string} oldest
 */
function isAtLeast(version, oldest) {
  return version.localeCompare(oldest, "en", { numeric: true }) >= 0;
}

/**
 * @param {string} file
 * @param {RegExp} pattern
 */
function firstMatch(file, pattern) {
  const found = pattern.exec(readFileSync(file, "utf8"))?.[1];
  if (!found) throw new Failure(`${file} has nothing that matches ${pattern.source}.`);
  return found;
}

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { announce, Failure, installWithApt, output, putFirstOnPath, run, succeeds } from "./process.mjs";

const TARGET = "wasm32-unknown-unknown";
/** The oldest has the flags that the build uses; the other is installed when none fits. */
const WASM_PACK = { oldest: "0.13.0", usual: "0.15.1" };

/** Makes sure of a recent enough Rust with the wasm target, wasm-pack and the matching wasm-bindgen. */
export function ensureRust() {
  ensureToolchain();
  ensureLinker();

  const libraries = output("rustc", ["--print", "target-libdir", "--target", TARGET]);
  if (!libraries || !existsSync(libraries)) {
    announce(`Adding Rust's ${TARGET} target`);
    run("rustup", ["target", "add", TARGET]);
  }

  ensureTool("wasm-pack", "wasm-pack", WASM_PACK.usual, (found) => isAtLeast(found, WASM_PACK.oldest));
  // The tool and the crate share a private format, so their versions must be the same.
  const bindgen = firstMatch("Cargo.lock", /name = "wasm-bindgen"\s+version = "(.+?)"/);
  ensureTool("wasm-bindgen", "wasm-bindgen-cli", bindgen, (found) => found === bindgen);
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
  putFirstOnPath(join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "bin"));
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
 * Uses the program on the PATH if it fits, else one in the cache, which is compiled the first time.
 * @param {string} program
 * @param {string} crate
 * @param {string} version
 * @param {(found: string) => boolean} fits
 */
function ensureTool(program, crate, version, fits) {
  if (fits(versionOf(program))) return;
  const root = join(cacheFolder(), `${crate}-${version}`);
  putFirstOnPath(join(root, "bin"));
  if (fits(versionOf(program))) return;

  announce(`Compiling ${crate} ${version} into ${root}. This takes a few minutes, once.`);
  const install = ["install", crate, "--version", version, "--root", root, "--bin", program, "--force"];
  // A crate's own lock file may name versions that the registry no longer serves.
  if (!succeeds("cargo", [...install, "--locked"])) run("cargo", install);
}

/** Outside the checkout, so that every clone shares the tools. */
function cacheFolder() {
  const { SESSION_DEBRIEF_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return SESSION_DEBRIEF_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || usual, "session-debrief");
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

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { Failure, installWithApt } from "./process.mjs";

const ADVICE =
  "The browser tests need Chrome or Chromium. Install one (https://www.google.com/chrome, or on Debian " +
  "`sudo apt-get install chromium`), or set CHROME_PATH to its program.";

/** The path of Chrome or Chromium. Throws with advice when there is none. */
export function findChromium() {
  const found = search();
  if (!found) throw new Failure(ADVICE);
  return found;
}

/** Like {@link findChromium}, but first installs Debian's where that is possible. */
export function ensureChromium() {
  if (!search()) installWithApt(["chromium"]);
  return findChromium();
}

function search() {
  const named = process.env.CHROME_PATH;
  if (named && !existsSync(named)) throw new Failure(`CHROME_PATH is set to ${named}, which does not exist.`);
  return named || usualPlaces().find((file) => existsSync(file));
}

function usualPlaces() {
  const { PATH = "", PROGRAMFILES, LOCALAPPDATA } = process.env;
  /** @type {(folders: (string | undefined)[], programs: string[]) => string[]} */
  const inEach = (folders, programs) =>
    programs.flatMap((program) => folders.flatMap((folder) => (folder ? [join(folder, program)] : [])));

  if (process.platform === "win32") {
    return inEach(
      [PROGRAMFILES, process.env["PROGRAMFILES(X86)"], LOCALAPPDATA],
      [
        "Google/Chrome/Application/chrome.exe",
        "Chromium/Application/chrome.exe",
        "Microsoft/Edge/Application/msedge.exe",
      ],
    );
  }
  const applications = ["Google Chrome", "Chromium"].map((name) => `${name}.app/Contents/MacOS/${name}`);
  return [
    ...inEach(["/Applications", join(homedir(), "Applications")], applications),
    ...inEach(PATH.split(delimiter), ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser"]),
  ];
}

import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** A path from the project's root. */
export const projectPath = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** A folder that is removed when the current test ends. */
export function tempVault(files: Record<string, string | Uint8Array> = {}) {
  const root = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "session-debrief-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  return new TempVault(root).write(files);
}

export class TempVault {
  constructor(readonly root: string) {}

  path(path: string) {
    return join(this.root, path);
  }

  write(files: Record<string, string | Uint8Array>) {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(path)), { recursive: true });
      fs.writeFileSync(this.path(path), content);
    }
    return this;
  }

  /** Copies in a folder of the project, such as `examples/campaign`. */
  copy(folder: string) {
    fs.cpSync(projectPath(folder), this.root, { recursive: true });
    return this;
  }

  read(path: string) {
    return fs.readFileSync(this.path(path), "utf8");
  }

  has(path: string) {
    return fs.existsSync(this.path(path));
  }

  /** The text of every file outside hidden folders, by path. */
  files() {
    const paths = this.entries().filter((path) => fs.statSync(this.path(path)).isFile());
    return Object.fromEntries(paths.map((path) => [path, this.read(path)]));
  }

  /** Every visible file's bytes and every visible folder, to compare before and after. */
  state() {
    const describe = (file: string) => (fs.statSync(file).isFile() ? fs.readFileSync(file, "latin1") : null);
    return Object.fromEntries(this.entries().map((path) => [path, describe(this.path(path))]));
  }

  private entries() {
    return fs
      .readdirSync(this.root, { recursive: true, encoding: "utf8" })
      .map((path) => path.split(sep).join("/"))
      .filter((path) => !/(^|\/)\./.test(path))
      .sort();
  }
}

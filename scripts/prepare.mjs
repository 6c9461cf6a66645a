// npm runs this when it packs the project, when it installs it from a git URL or a folder, and after every install in a
// checkout. Only that last case has no use for dist/cli.js.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "./lib/build.mjs";
import { ROOT, script } from "./lib/process.mjs";

const { env } = process;
const isGlobal = env.npm_config_global === "true";

/** @param {string} path */
const isHere = (path) => existsSync(path) && realpathSync(path) === realpathSync(ROOT);

/**
 * For `npm install -g` from a git URL, npm links its temporary clone into the global folder by mistake, unpacks the
 * package through that link, and then deletes the clone. A real folder in the link's place receives the package.
 */
function replaceLinkToClone() {
  const folder = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const link = join(env.npm_config_global_prefix ?? "", folder, env.npm_package_name ?? "");
  if (!basename(ROOT).startsWith("git-clone") || !isHere(link)) return;
  unlinkSync(link);
  mkdirSync(link);
}

const isOwnInstall =
  !["pack", "publish", "link"].includes(env.npm_command ?? "") &&
  !isGlobal &&
  isHere(env.npm_config_local_prefix ?? ROOT);

// When packing, npm 10 runs this script even under --ignore-scripts.
if (!isOwnInstall && env.npm_config_ignore_scripts !== "true") await script(build);
if (isGlobal) replaceLinkToClone();

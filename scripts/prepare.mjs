// npm runs this when it packs the project, when it installs it from a git URL or a folder, and after every install in a
// checkout. Only that last case has no use for dist/cli.js.
import { realpathSync } from "node:fs";
import { build } from "./lib/build.mjs";
import { ROOT, script } from "./lib/process.mjs";

const { npm_command = "", npm_config_local_prefix = ROOT, npm_config_global, npm_config_ignore_scripts } = process.env;
const isOwnInstall =
  !["pack", "publish", "link"].includes(npm_command) &&
  npm_config_global !== "true" &&
  realpathSync(npm_config_local_prefix) === realpathSync(ROOT);

// When packing, npm 10 runs this script even under --ignore-scripts.
if (!isOwnInstall && npm_config_ignore_scripts !== "true") await script(build);

export { cli, cliJson, cliOk, spawnCli, startCli } from "./cli";
export { compileCore, newEngine, open } from "./core";
export { brokenLinks, linkTargets } from "./links";
export { projectPath, TempVault, tempVault } from "./vault";
export { offRecord, turnWith } from "./marks";

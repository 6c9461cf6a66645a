// npm run install-plugin -- VAULT
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "./lib/build.mjs";
import { installPlugin } from "./lib/plugin.mjs";
import { Failure, script } from "./lib/process.mjs";

// npm runs scripts from the project's root, and says in INIT_CWD where the user was.
const from = process.env.INIT_CWD ?? process.cwd();

await script(async () => {
  const [named, ...others] = process.argv.slice(2).filter((argument) => argument !== "--dev");
  if (!named || others.length > 0) throw new Failure('Name one vault: npm run install-plugin -- "path/to/vault"');
  const vault = resolve(from, named);
  if (!statSync(vault, { throwIfNoEntry: false })?.isDirectory()) throw new Failure(`${vault} is not a folder.`);

  await build();
  console.log(`Installed in ${installPlugin(vault)}`);
  console.log("Restart Obsidian, then turn on Session Debrief under Settings > Community plugins.");
});

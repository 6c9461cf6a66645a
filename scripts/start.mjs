// npm start: a demo vault with the plugin installed and the example session debriefed.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "./lib/build.mjs";
import { installPlugin, PLUGIN_ID } from "./lib/plugin.mjs";
import { announce, run, script } from "./lib/process.mjs";

const VAULT = "demo-vault";
const TRANSCRIPT = "transcripts/session-3.txt";
const REPLY = "examples/session-3.reply.json";

/** Someone may have written in the last demo, so it goes to the vault's trash. */
function clearVault() {
  mkdirSync(VAULT, { recursive: true });
  const trash = join(VAULT, ".trash", `demo-${Date.now()}`);
  for (const name of readdirSync(VAULT).filter((name) => name !== ".obsidian" && name !== ".trash")) {
    mkdirSync(trash, { recursive: true });
    renameSync(join(VAULT, name), join(trash, name));
  }
}

await script(async () => {
  await build();

  announce(`Making ${VAULT}`);
  clearVault();
  cpSync("examples/campaign", VAULT, { recursive: true });
  installPlugin(VAULT);
  writeFileSync(join(VAULT, ".obsidian", "community-plugins.json"), JSON.stringify([PLUGIN_ID]));

  announce(`Debriefing ${TRANSCRIPT}, with a reply that a model wrote for it earlier\n`);
  const exchange = join(VAULT, ".session-debrief", `demo-${Date.now()}`);
  const debrief = [
    "dist/cli.js",
    "debrief",
    TRANSCRIPT,
    "--vault",
    VAULT,
    "--exchange",
    exchange,
    "--apply",
    "--fresh",
  ];
  // The first run writes the prompt, and stops for its reply.
  spawnSync(process.execPath, debrief);
  for (const prompt of readdirSync(exchange)) cpSync(REPLY, join(exchange, prompt.replace("prompt.md", "reply.json")));
  run(process.execPath, debrief, { stdio: "inherit" });

  console.error(
    `\nTo read the notes, open ${resolve(VAULT)} in Obsidian ("Open folder as vault") and trust its plugin.\n` +
      `To try the review there, run the plugin's undo command, then debrief ${TRANSCRIPT} from the ribbon.`,
  );
});

// What the checks against real servers share.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { announce, Failure } from "./process.mjs";

const START_SECONDS = 120;

/**
 * Starts a server, and waits until it answers at `url`.
 * @param {string} name
 * @param {string} url
 * @param {string} logFile
 * @param {[string, ...string[]]} command
 * @param {NodeJS.ProcessEnv} [env]
 */
export async function serve(name, url, logFile, [program, ...args], env) {
  const log = openSync(logFile, "w");
  announce(`Starting ${name} at ${url}`);
  const server = spawn(program, args, { env, stdio: ["ignore", log, log] });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
  };

  for (let waited = 0; !(await fetch(url).catch(() => null))?.ok; waited++) {
    if (server.exitCode !== null || waited === START_SECONDS) {
      await stop();
      throw new Failure(`${name} did not start. See ${logFile}.`);
    }
    await sleep(1000);
  }
  return { log, stop };
}

/**
 * Fetches the files that `folder` lacks from Hugging Face.
 * @param {string} repository
 * @param {string[]} paths
 * @param {string} folder
 */
export async function download(repository, paths, folder) {
  mkdirSync(folder, { recursive: true });
  for (const path of paths) {
    const file = join(folder, basename(path));
    if (existsSync(file)) continue;
    announce(`Downloading ${path}`);
    const response = await fetch(`https://huggingface.co/${repository}/resolve/main/${path}`);
    if (!response.ok) throw new Failure(`${repository} gave status ${response.status} for ${path}.`);
    writeFileSync(`${file}.part`, Buffer.from(await response.arrayBuffer()));
    renameSync(`${file}.part`, file);
  }
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

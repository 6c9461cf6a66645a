import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { announce, Failure, output, run } from "./process.mjs";

const MODEL_FILES = [
  "config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "special_tokens_map.json",
  "model.safetensors",
];
const CHAT_TEMPLATE =
  "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n";
const START_SECONDS = 120;

/**
 * Starts an Ollama server of its own on a free loopback port, with its models and log in `folder`.
 * @param {string} folder
 */
export async function startOllama(folder) {
  const program = findOllama(folder);
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = {
    ...process.env,
    HOME: folder,
    OLLAMA_HOST: url,
    OLLAMA_MODELS: join(folder, "models"),
    OLLAMA_NO_CLOUD: "1",
  };
  const logFile = join(folder, "server.log");
  const log = openSync(logFile, "w");
  announce(`Starting Ollama at ${url}`);
  const server = spawn(program, ["serve"], { env, stdio: ["ignore", log, log] });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
  };

  for (let waited = 0; !(await fetch(url).catch(() => null))?.ok; waited++) {
    if (server.exitCode !== null || waited === START_SECONDS) {
      await stop();
      throw new Failure(`Ollama did not start. See ${logFile}.`);
    }
    await sleep(1000);
  }

  /**
   * Imports a model that uses the ChatML template from Hugging Face, unless the server has it.
   * @param {string} name
   * @param {string} repository
   */
  const provide = async (name, repository) => {
    if ((await fetch(`${url}/api/show`, { method: "POST", body: JSON.stringify({ model: name }) })).ok) return;
    const weights = join(folder, name);
    await download(repository, weights);
    // One thread is plenty for so small a model, and on a busy machine more only wait for each other.
    const settings = [
      "FROM .",
      `TEMPLATE """${CHAT_TEMPLATE}"""`,
      "PARAMETER stop <|im_end|>",
      "PARAMETER num_thread 1",
    ];
    writeFileSync(join(weights, "Modelfile"), `${settings.join("\n")}\n`);
    announce(`Importing ${repository}`);
    run(program, ["create", name, "--quantize", "q8_0"], { cwd: weights, env, stdio: ["ignore", log, log] });
  };
  return { url, provide, stop };
}

/**
 * The one on the PATH, else conda-forge's, installed into `folder`.
 * @param {string} folder
 */
function findOllama(folder) {
  mkdirSync(folder, { recursive: true });
  const installed = join(folder, "env/bin/ollama");
  if (existsSync(installed)) return installed;
  if (output("ollama", ["help"])) return "ollama";
  if (!output("micromamba", ["--version"])) throw new Failure("This needs ollama or micromamba on the PATH.");
  announce("Installing Ollama from conda-forge");
  run("micromamba", [
    "create",
    "--quiet",
    "--yes",
    "--prefix",
    join(folder, "env"),
    "-c",
    "conda-forge",
    "ollama=*=cpu*",
  ]);
  return installed;
}

/**
 * @param {string} repository
 * @param {string} folder
 */
async function download(repository, folder) {
  mkdirSync(folder, { recursive: true });
  for (const name of MODEL_FILES.filter((name) => !existsSync(join(folder, name)))) {
    announce(`Downloading ${name}`);
    const response = await fetch(`https://huggingface.co/${repository}/resolve/main/${name}`);
    if (!response.ok) throw new Failure(`${repository} gave status ${response.status} for ${name}.`);
    writeFileSync(join(folder, `${name}.part`), Buffer.from(await response.arrayBuffer()));
    renameSync(join(folder, `${name}.part`), join(folder, name));
  }
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { download, freePort, serve } from "./local-server.mjs";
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
  const { log, stop } = await serve("Ollama", url, join(folder, "server.log"), [program, "serve"], env);

  /**
   * Imports a model that uses the ChatML template from Hugging Face, unless the server has it.
   * @param {string} name
   * @param {string} repository
   */
  const provide = async (name, repository) => {
    if ((await fetch(`${url}/api/show`, { method: "POST", body: JSON.stringify({ model: name }) })).ok) return;
    const weights = join(folder, name);
    await download(repository, MODEL_FILES, weights);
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

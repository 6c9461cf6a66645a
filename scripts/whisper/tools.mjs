// whisper.cpp's server with the smallest Whisper, and Piper to speak to it. All is installed into one folder.

import { existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { download, freePort, serve } from "../lib/local-server.mjs";
import { announce, Failure, output, run } from "../lib/process.mjs";

const MODEL_FILES = ["config.json", "preprocessor_config.json", "vocab.json", "model.safetensors"];
const VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx";

/** @param {string} folder */
export async function install(folder) {
  const [python, model] = [join(folder, "env/bin/python"), join(folder, "ggml-tiny.bin")];
  mkdirSync(folder, { recursive: true });
  if (!existsSync(python)) {
    if (!output("micromamba", ["--version"])) throw new Failure("This needs micromamba on the PATH.");
    announce("Installing whisper.cpp and Python from conda-forge");
    const packages = ["whisper.cpp", "python", "pip", "numpy"];
    run("micromamba", [
      "create",
      "--quiet",
      "--yes",
      "--prefix",
      join(folder, "env"),
      "-c",
      "conda-forge",
      ...packages,
    ]);
  }
  if (!existsSync(join(folder, "env/bin/piper"))) run(python, ["-m", "pip", "install", "--quiet", "piper-tts"]);
  await download("rhasspy/piper-voices", [VOICE, `${VOICE}.json`], folder);
  if (!existsSync(model)) {
    await download("openai/whisper-tiny", MODEL_FILES, join(folder, "whisper-tiny"));
    run(python, ["scripts/whisper/convert.py", join(folder, "whisper-tiny"), model]);
  }

  return {
    /**
     * Writes table.wav, and a file for each speaker in tracks/.
     * @param {string[][]} turns
     * @param {string} into
     */
    speak(turns, into) {
      const args = ["scripts/whisper/speak.py", join(folder, basename(VOICE)), into];
      run(python, args, { input: JSON.stringify(turns), stdio: ["pipe", 2, 2] });
    },
    async start() {
      const port = String(await freePort());
      const url = `http://127.0.0.1:${port}`;
      // Flash attention and the languages' odds each make a plain processor much slower.
      const flags = ["--model", model, "--host", "127.0.0.1", "--port", port, "--threads", "1", "-nfa", "-nlp"];
      const program = join(folder, "env/bin/whisper-server");
      return { url, ...(await serve("whisper.cpp", url, join(folder, "server.log"), [program, ...flags])) };
    },
  };
}

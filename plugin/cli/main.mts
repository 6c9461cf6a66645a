import { gunzipSync } from "node:zlib";
import wasm from "inline:wasm";
import { run } from "./run.mts";
import { cause, errorCode } from "./vault/disk.mts";

// A reader that leaves early, as `head` does, must not stop an apply halfway or bring up a stack trace.
process.stderr.on("error", () => undefined);
process.stdout.on("error", (error) => {
  if (errorCode(error) === "EPIPE") return;
  process.stderr.write(`Error: Could not write the output: ${cause(error)}.\n`);
  process.exitCode = 1;
});

void run(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  stdin: () => process.stdin,
  stdout: (text) => process.stdout.write(text),
  stderr: (text) => process.stderr.write(text),
  stdoutIsTerminal: process.stdout.isTTY,
  // The plugin's way of unpacking goes through web streams, which take Node several times as long.
  compile: () => WebAssembly.compile(gunzipSync(Buffer.from(wasm, "base64"))),
}).then((code) => {
  // process.exit() would cut off output that a pipe has not taken yet.
  if (code !== 0) process.exitCode = code;
});

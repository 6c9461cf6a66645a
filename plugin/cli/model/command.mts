import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Transport } from "../../src/shell/model/transport";
import type { System } from "../system.mts";

/** What a shell reports for a command that a signal ended. */
const KILLED = 128;

/** Pipes each prompt to `command`, and gives its exit code as the status. The prompt is never part of the command line. */
export function commandTransport(command: string, { cwd, env }: System): Transport {
  return async ({ body }, signal) => {
    const child = spawn(command, { shell: true, cwd, env, windowsHide: true });
    // A command may end without reading all of its input, and its exit code says why.
    child.stdin.on("error", () => undefined).end(body);
    signal.addEventListener("abort", () => {
      child.kill();
      // A program that outlives its shell must not keep this one waiting.
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    });
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    const status = Math.min(child.exitCode ?? KILLED, 255);
    // Assistants print their progress first and their failure last, to either stream.
    const lastWords = (errors.trim() || output.trim()).split("\n").slice(-3).join("\n");
    return { status, headers: {}, body: status === 0 ? output : lastWords };
  };
}

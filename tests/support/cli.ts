import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { run } from "../../plugin/cli/run.mts";
import { compileCore } from "./core";
import { projectPath, type TempVault } from "./vault";

interface Options {
  stdin?: string | Uint8Array;
  env?: Record<string, string>;
  cwd?: string;
  terminal?: boolean;
  compile?: () => Promise<WebAssembly.Module>;
}

/** Runs the command line in this process, from the vault's folder. */
export async function cli(
  vault: TempVault,
  args: string[],
  { stdin = "", env = {}, cwd, terminal, compile = compileCore }: Options = {},
) {
  const printed = { stdout: "", stderr: "" };
  const code = await run(args, {
    cwd: cwd ?? vault.root,
    env,
    stdin: () => Readable.from([Buffer.from(stdin)]),
    stdout: (more) => (printed.stdout += more),
    stderr: (more) => (printed.stderr += more),
    stdoutIsTerminal: terminal ?? false,
    compile,
  });
  return { code, ...printed };
}

/** What the command line prints to stdout. Throws unless it succeeds. */
export async function cliOk(vault: TempVault, args: string[], options?: Options) {
  const { code, stdout, stderr } = await cli(vault, args, options);
  if (code !== 0) throw new Error(`${args.join(" ")} exited with ${code}:\n${stderr}`);
  return stdout;
}

/** Adds `--json`, and parses the result. */
export async function cliJson(vault: TempVault, args: string[], options?: Options) {
  return JSON.parse(await cliOk(vault, [...args, "--json"], options));
}

/** Starts the built dist/cli.js. That is slow: prefer {@link cli} unless the process itself is the subject. */
export function startCli(vault: TempVault, args: string[], { env = {}, cwd }: Options = {}, nodeFlags: string[] = []) {
  const command = [...nodeFlags, projectPath("dist/cli.js"), ...args];
  return spawn(process.execPath, command, { cwd: cwd ?? vault.root, env: { ...process.env, ...env } });
}

export async function spawnCli(vault: TempVault, args: string[], options: Options = {}) {
  const child = startCli(vault, args, options);
  child.stdin.end(options.stdin);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code, stdout, stderr };
}

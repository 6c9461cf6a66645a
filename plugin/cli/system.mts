/** What the command line takes from its process, so that a test can run it in its own. */
export interface System {
  cwd: string;
  env: Record<string, string | undefined>;
  stdin: () => AsyncIterable<Uint8Array>;
  stdout: (text: string) => void;
  stderr: (text: string) => void;
  stdoutIsTerminal: boolean;
  compile: () => Promise<WebAssembly.Module>;
}

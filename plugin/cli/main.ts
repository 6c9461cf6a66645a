import { readFile } from "node:fs/promises";
import { compileCore } from "../src/engine/compile";
import { LocalEngine } from "../src/engine/local-engine";

async function main([, name = ""]: string[]): Promise<void> {
  const sources = [{ name, path: null, bytes: await readFile(name) }];
  process.stdout.write(JSON.stringify(await new LocalEngine(compileCore).call("readTurns", { sources })));
}

void main(process.argv.slice(2));

import { createReadStream, statSync } from "node:fs";
import { MAX_SOURCE_BYTES, tooLarge } from "../src/shell/sources";
import { Stop } from "./errors.mts";
import { cause } from "./vault/disk.mts";

/** Stops unless `file` can be read and is small enough. `name` is what the user typed. */
export function checkInput(file: string, name: string): void {
  let stats;
  try {
    stats = statSync(file);
  } catch (error) {
    throw new Stop(`Could not read ${name}: ${cause(error)}.`);
  }
  if (stats.isDirectory()) throw new Stop(`${name} is a folder. Name the files in it.`);
  if (stats.size > MAX_SOURCE_BYTES) throw tooLarge(name);
}

export function readInputFile(file: string, name: string): Promise<Uint8Array> {
  checkInput(file, name);
  return readInput(createReadStream(file, { highWaterMark: 1 << 20 }), name);
}

/** A pipe has no size to check beforehand, so it is counted as it comes. */
export async function readInput(stream: AsyncIterable<Uint8Array>, name: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > MAX_SOURCE_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new Stop(`Could not read ${name}: ${cause(error)}.`);
  }
  if (size > MAX_SOURCE_BYTES) throw tooLarge(name);
  return Buffer.concat(chunks);
}

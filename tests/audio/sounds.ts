import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { projectPath } from "../support/vault";

/** Four seconds, in which a synthetic voice says "We open the gate" from 1 s to 2.2 s. */
export const sample = (name: string) => readFileSync(projectPath(`tests/audio/sounds/${name}`));

/** Each pitch stands for a word, so that the stand-in server can tell what it was sent. */
export const WORDS = ["Amber", "Birch", "Cedar", "Dusk", "Ember", "Frost", "Gorse", "Heath"];
export const pitchOf = (word: string) => 300 + 200 * WORDS.indexOf(word);

export type Said = [word: string, start: number, seconds: number];

/** A WAV file in which each word is a loud tone. */
export function wav(seconds: number, said: Said[], { rate = 16_000, channels = 1 } = {}) {
  const samples = new Int16Array(seconds * rate * channels);
  for (const [word, start, length] of said) {
    for (let at = Math.round(start * rate); at < (start + length) * rate; at++) {
      // Only the last channel, as from a recorder with one microphone plugged in.
      samples[at * channels + channels - 1] = 9000 * Math.sin((2 * Math.PI * pitchOf(word) * at) / rate);
    }
  }
  return Buffer.concat([wavHeader(samples.byteLength, rate, channels), Buffer.from(samples.buffer)]);
}

export function wavHeader(size: number, rate: number, channels: number) {
  const format = [u32(16), u16(1), u16(channels), u32(rate), u32(rate * channels * 2), u16(channels * 2), u16(16)];
  return bytes("RIFF", u32(size + 36), "WAVEfmt ", ...format, "data", u32(size));
}

/** Words of 25 seconds, one every 30, each of which fills an upload. */
export function longWords(count: number) {
  return wav(
    count * 30,
    WORDS.slice(0, count).map((word, index): Said => [word, index * 30 + 2, 25]),
  );
}

/** Deflated and streamed, as Craig's is: the sizes are only in the directory at the end. */
export function zip(files: Record<string, string | Buffer>) {
  const [entries, directory] = [[] as Buffer[], [] as Buffer[]];
  for (const [name, content] of Object.entries(files)) {
    const packed = deflateRawSync(content);
    const sizes = bytes(u32(0), u32(packed.length), u32(content.length));
    const header = (sizes: Buffer) => bytes(u16(20), u16(8), u16(8), u32(0x00210000), sizes, u16(name.length), u16(0));
    const offset = Buffer.concat(entries).length;
    directory.push(bytes("PK\x01\x02", u16(20), header(sizes), Buffer.alloc(10), u32(offset), name));
    entries.push(bytes("PK\x03\x04", header(Buffer.alloc(12)), name, packed, "PK\x07\x08", sizes));
  }
  const [body, list, count] = [Buffer.concat(entries), Buffer.concat(directory), u16(entries.length)];
  return bytes(body, list, "PK\x05\x06", u32(0), count, count, u32(list.length), u32(body.length), u16(0));
}

const bytes = (...parts: (string | Buffer)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const u16 = (value: number) => Buffer.from(Uint16Array.of(value).buffer);
const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);

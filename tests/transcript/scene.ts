import { readFileSync } from "node:fs";
import { crc32, deflateRawSync } from "node:zlib";
import { newEngine, projectPath } from "../support";

type Content = string | Uint8Array;

export const fixture = (name: string) => readFileSync(projectPath(`tests/fixtures/scene/${name}`));

/** The scene's true turns, one every eleven seconds. */
export const SCENE = (JSON.parse(fixture("turns.json").toString()) as { speaker: string; text: string }[]).map(
  (turn, index) => ({ ...turn, index, seconds: 5 + index * 11 }),
);
export type SceneTurn = (typeof SCENE)[number];

/** For each file, who each label is; null is a dice bot. */
export const LABELS = JSON.parse(fixture("labels.json").toString()) as Record<string, Record<string, string | null>>;

export const PLAIN = SCENE.map(({ speaker, text }) => `${speaker}: ${text}\n`).join("");

const engine = newEngine();

export function readFiles(files: Record<string, Content>) {
  const sources = Object.entries(files).map(([name, content]) => ({ name, path: null, bytes: Buffer.from(content) }));
  return engine.call("readTurns", { sources });
}

/** The name says nothing of the format, which must be told by content. */
export const read = (content: Content) => readFiles({ "game.txt": content });

export async function texts(content: Content) {
  return (await read(content)).turns.map((turn) => turn.text);
}

/** Each speaker's words until the next one speaks, however they were cut into turns. */
export function speeches(turns: { speaker: string | null | undefined; text: string }[]) {
  const merged: string[] = [];
  turns.forEach(({ speaker, text }, index) => {
    merged.push(index > 0 && speaker === turns[index - 1]?.speaker ? `${merged.pop()} ${text}` : `${speaker}: ${text}`);
  });
  return merged;
}

export const clock = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 19);

export function wrap(text: string, width: number) {
  return (text.match(new RegExp(`\\S.{0,${width}}(?= |$)`, "g")) ?? []).map(String);
}

/** A zip archive of one file, which may lie about its size. */
export function zip(name: string, content: Content, size = Buffer.byteLength(content)) {
  const numbers = (width: 2 | 4, ...values: number[]) => {
    const bytes = Buffer.alloc(width * values.length);
    values.forEach((value, index) => bytes.writeUIntLE(value, index * width, width));
    return bytes;
  };
  const packed = deflateRawSync(content, { level: 1 });
  const entry = [
    numbers(2, 20, 0, 8, 0, 33),
    numbers(4, crc32(content), packed.length, size),
    numbers(2, name.length, 0),
  ];
  const local = Buffer.concat([Buffer.from("PK\x03\x04"), ...entry, Buffer.from(name), packed]);
  const listed = Buffer.concat([Buffer.from("PK\x01\x02\x14\0"), ...entry, Buffer.alloc(14), Buffer.from(name)]);
  const end = [
    Buffer.from("PK\x05\x06"),
    numbers(2, 0, 0, 1, 1),
    numbers(4, listed.length, local.length),
    numbers(2, 0),
  ];
  return Buffer.concat([local, listed, ...end]);
}

export const run = (text: string) => `<w:r><w:t>${text.replaceAll("&", "&amp;")}</w:t></w:r>`;

export const docx = (body: string) =>
  zip("word/document.xml", `<?xml version="1.0"?><w:document xmlns:w="w"><w:body>${body}</w:body></w:document>`);

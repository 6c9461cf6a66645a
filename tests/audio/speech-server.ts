import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { HANG_UP, Raw } from "../support/model-server";
import { pitchOf, WORDS } from "./sounds";

const RATE = 16_000;
const STEP = RATE / 10;

export type Upload = Awaited<ReturnType<typeof readUpload>>;

/** Takes a request apart as strictly as a real server, and listens to it. */
export async function readUpload(address: string, headers: Record<string, unknown>, body: Uint8Array) {
  const url = new URL(address, "http://127.0.0.1");
  const type = String(headers["content-type"]);
  const form = type === "audio/wav" ? null : await new Response(body, { headers: { "content-type": type } }).formData();
  const file = Buffer.from(form ? await (form.get("file") as File).arrayBuffer() : body);
  const format = [file.toString("latin1", 8, 12), file.readUInt16LE(22), file.readUInt32LE(24), file.readUInt32LE(40)];
  if (format.join() !== ["WAVE", 1, RATE, file.length - 44].join())
    throw new Error(`Not 16 kHz mono: ${format.join()}`);
  const sound = new Int16Array(new Uint8Array(file.subarray(44)).buffer);
  const fields = form ?? url.searchParams;
  return {
    path: url.pathname,
    headers,
    fields,
    size: body.length,
    sound,
    seconds: sound.length / RATE,
    heard: tones(sound),
  };
}

/** The stretches that are one word's pitch, found by counting the sound's swings. */
function tones(sound: Int16Array) {
  const heard: { word: string; start: number; end: number }[] = [];
  for (let at = 0; at + STEP <= sound.length; at += STEP) {
    const slice = sound.subarray(at, at + STEP);
    const swings = slice.filter((value, index) => value > 1000 && slice[index - 1]! <= 1000).length;
    const word = WORDS.find((word) => Math.abs(pitchOf(word) - swings * 10) <= 10);
    const last = heard.at(-1);
    if (word && last?.word === word && last.end === at / RATE) last.end = (at + STEP) / RATE;
    else if (word) heard.push({ word, start: at / RATE, end: (at + STEP) / RATE });
  }
  return heard.filter(({ start, end }) => end - start > 0.25);
}

/** What the protocol of the upload's path replies. To Deepgram each pitch is a voice, numbered anew from the last. */
export function usualReply({ path, fields, heard }: Upload) {
  const sentence = (word: string) => `We reach the ${word} gate.`;
  const text = heard.map(({ word }) => sentence(word)).join(" ");
  if (path.endsWith("/listen")) {
    const voices = [...new Set(heard.map(({ word }) => word).reverse())];
    const speaker = (word: string) => (fields.has("diarize_model") ? voices.indexOf(word) : undefined);
    const utterances = heard.map(({ word, start, end }) => ({
      start,
      end,
      transcript: sentence(word),
      speaker: speaker(word),
    }));
    return { results: { channels: [{ alternatives: [{ transcript: text }] }], utterances } };
  }
  if (fields.get("response_format") !== "verbose_json") return { text };
  return { text, segments: heard.map(({ word, start, end }) => ({ start, end, text: ` ${sentence(word)}` })) };
}

/** A speech server on a free loopback port, for the length of a test. Where `respond` gives nothing, it replies as usual. */
export async function speechServer(respond: (upload: Upload, index: number) => unknown = () => undefined) {
  const uploads: Upload[] = [];
  const server = createServer(async (incoming, outgoing) => {
    const upload = await readUpload(incoming.url!, incoming.headers, await buffer(incoming));
    const reply = (await respond(upload, uploads.push(upload) - 1)) ?? usualReply(upload);
    if (reply === HANG_UP) return void incoming.socket.destroy();
    const { status, headers, body } = reply instanceof Raw ? reply : new Raw(200, reply);
    outgoing.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(stop);
  const flags = (provider = "compatible") => ["--speech-provider", provider, "--speech-url", url];
  const words = () => uploads.map(({ heard }) => heard.map(({ word }) => word).join(" "));
  return { url, uploads, flags, words, stop };
}

/** Replies with these sentences, spread over the upload. */
export const saying =
  (...texts: string[]) =>
  ({ seconds }: Upload) => ({
    segments: texts.map((text, at) => ({
      text,
      start: (seconds * at) / texts.length,
      end: (seconds * (at + 1)) / texts.length,
    })),
  });

import { request as plainRequest, type IncomingMessage } from "node:http";
import { request as secureRequest } from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import type { Transport } from "../../src/shell/model/transport";

/**
 * Node's `fetch` gives up after five minutes without headers, which a local model can need for one reply. This also
 * follows no redirect, so the key goes to the address that the user gave and nowhere else.
 */
export const httpTransport: Transport = async ({ url, headers, body }, signal) => {
  const request = url.startsWith("https:") ? secureRequest : plainRequest;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, { method: body === null ? "GET" : "POST", headers, signal, agent: false }, resolve);
    outgoing.on("error", (error: NodeJS.ErrnoException) => reject(new Error(error.code ?? error.message)));
    outgoing.end(body === null || typeof body === "string" ? (body ?? undefined) : new Uint8Array(body));
  });
  const received = Object.entries(response.headers).map(([name, value]) => [name, String(value)] as const);
  return { status: response.statusCode ?? 0, headers: Object.fromEntries(received), body: await text(response) };
};

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => undefined);
}

import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Received {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: ReturnType<typeof JSON.parse>;
  /** The system and user messages, joined. */
  prompt: string;
  /** Resolves when the response has been sent, or the client has hung up. */
  closed: Promise<unknown>;
}

/** A raw response, in place of what the model says. */
export class Raw {
  constructor(
    readonly status: number,
    readonly body: unknown,
    readonly headers: Record<string, string> = {},
  ) {}
}

export const HANG = Symbol("never answer");
export const HANG_UP = Symbol("close the connection");

/**
 * A model server on a free loopback port, for the length of a test. What `respond` returns (an object or the model's
 * own text) is wrapped as the requested endpoint would wrap it. A GET is answered from `pages`, by its path, and is
 * noted in `lookups`.
 */
export async function modelServer(
  respond: (request: Received, index: number) => unknown,
  pages: Record<string, unknown> = {},
) {
  const requests: Received[] = [];
  const lookups: string[] = [];
  const server = createServer(async (incoming, outgoing) => {
    if (incoming.method === "GET") {
      lookups.push(incoming.url!);
      return void outgoing.writeHead(incoming.url! in pages ? 200 : 404).end(asText(pages[incoming.url!] ?? ""));
    }
    const body = JSON.parse((await text(incoming)) || "null");
    const prompt = [body?.system, ...(body?.messages ?? []).map((message) => message.content)].join("\n").trim();
    const closed = once(outgoing, "close");
    const request = { method: incoming.method!, path: incoming.url!, headers: incoming.headers, body, prompt, closed };
    const reply = await respond(request, requests.push(request) - 1);
    if (reply === HANG) return;
    if (reply === HANG_UP) return void incoming.socket.destroy();
    const raw = reply instanceof Raw ? reply : new Raw(200, wrap(request.path, reply));
    outgoing.writeHead(raw.status, raw.headers).end(asText(raw.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stop = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(stop);
  const flags = (provider = "ollama") => ["--provider", provider, "--model", "test-model", "--base-url", url];
  return { url, requests, lookups, stop, flags };
}

export function wrap(path: string, reply: unknown) {
  const content = asText(reply);
  if (path === "/api/chat") return { message: { role: "assistant", content }, done: true, done_reason: "stop" };
  if (path.endsWith("/messages")) return { content: [{ type: "text", text: content }], stop_reason: "end_turn" };
  return { choices: [{ message: { role: "assistant", content, refusal: null }, finish_reason: "stop" }] };
}

function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

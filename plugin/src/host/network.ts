import { Platform, requestUrl } from "obsidian";
import type { Transport } from "../shell/model/transport";

/** `requestUrl` needs no CORS headers from the server. It cannot be aborted, so a cancelled request is abandoned. */
export const obsidianTransport: Transport = async ({ url, headers, body }) => {
  const method = body === null ? "GET" : "POST";
  const response = await requestUrl({ url, method, headers, body: body ?? undefined, throw: false });
  return { status: response.status, headers: response.headers, body: response.text };
};

/**
 * Ollama stops writing when its connection closes, so a cancel frees the machine. That takes `fetch`, whose calls from
 * the desktop app Ollama allows. Where one is refused, as from a phone or behind a proxy, it is made the usual way.
 */
export const ollamaTransport: Transport = async (request, signal) => {
  const { url, headers, body } = request;
  if (!url.endsWith("/api/chat")) return obsidianTransport(request, signal);
  const response = await window.fetch(url, { method: "POST", headers, body, signal }).catch(() => undefined);
  signal.throwIfAborted();
  if (!response) return obsidianTransport(request, signal);
  return { status: response.status, headers: {}, body: await response.text() };
};

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      window.clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const timer = window.setTimeout(wake, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", wake);
  });
}

/** A phone suspends the app, and drops its requests, in the background. A hidden desktop window goes on working. */
export function watchSuspension(signal: AbortSignal): () => Promise<boolean> {
  if (!Platform.isMobile) return () => Promise.resolve(false);
  const page = activeDocument;
  let wasAway = page.hidden;
  let wake: (() => void) | undefined;
  const changed = () => (page.hidden ? (wasAway = true) : wake?.());
  page.addEventListener("visibilitychange", changed, { signal });
  signal.addEventListener("abort", () => wake?.());
  return async () => {
    if (page.hidden && !signal.aborted) await new Promise<void>((resolve) => (wake = resolve));
    return wasAway;
  };
}

import { requestUrl } from "obsidian";
import type { Transport } from "../shell/model/transport";

/** `requestUrl` needs no CORS headers from the server. It cannot be aborted, so a cancelled request is abandoned. */
export const obsidianTransport: Transport = async ({ url, headers, body }) => {
  const method = body === null ? "GET" : "POST";
  const response = await requestUrl({ url, method, headers, body: body ?? undefined, throw: false });
  return { status: response.status, headers: response.headers, body: response.text };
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

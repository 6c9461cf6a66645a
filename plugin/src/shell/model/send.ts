import type { Delivery, HttpRequest } from "#core";
import { messageOf, ProblemError } from "../../engine/engine";
import type { Transport } from "./transport";

export interface Connection {
  transport: Transport;
  /** Never handed to the core, so that it cannot reach a note, the cache or a message. */
  key: string | null;
  /** Resolves after the time, or at once when the signal fires. */
  sleep: (ms: number, signal: AbortSignal) => Promise<void>;
  /**
   * Where the system suspends an app in the background. Watches until the signal fires. What it gives waits for the app
   * to be in front, and tells whether it has been away.
   */
  watchSuspension?: (signal: AbortSignal) => () => Promise<boolean>;
}

/** Shorter keys are placeholders such as `none`, and hiding those would garble replies. */
const SHORTEST_SECRET = 8;

/** Waits, sends with the key, and tells how it went. Rejects only when `signal` cancels it. */
export async function send(request: HttpRequest, connection: Connection, signal: AbortSignal): Promise<Delivery> {
  const key = connection.key?.trim() ?? "";
  if (!/^[ -~]*$/.test(key)) {
    throw ProblemError.badInput("The API key holds a line break or a character that no key has. Enter it again.");
  }
  const [keyHeader, prefix] = request.keyHeader;
  const headers = key ? { ...request.headers, [keyHeader]: prefix + key } : request.headers;
  const hideKey = (text: string) => (key.length < SHORTEST_SECRET ? text : text.split(key).join("[key]"));

  if (request.waitMs > 0) await connection.sleep(request.waitMs, signal);
  signal.throwIfAborted();

  const attempt = new AbortController();
  const end = () => attempt.abort();
  signal.addEventListener("abort", end);
  const wasSuspended = connection.watchSuspension?.(attempt.signal);
  const lost = async (delivery: Delivery): Promise<Delivery> => {
    const suspended = await wasSuspended?.();
    signal.throwIfAborted();
    return suspended ? { kind: "suspended" } : delivery;
  };
  try {
    // A transport need not heed the signal: Obsidian's cannot. The timer ends the race either way.
    const timer = connection.sleep(request.timeoutMs, attempt.signal);
    const sent = connection.transport({ url: request.url, headers, body: request.body }, attempt.signal);
    const response = await Promise.race([timer, sent]);
    signal.throwIfAborted();
    if (!response) return await lost({ kind: "timeout" });
    return { kind: "response", response: { ...response, body: hideKey(response.body), receivedAt: Date.now() } };
  } catch (error) {
    signal.throwIfAborted();
    return await lost({ kind: "unreachable", cause: hideKey(messageOf(error)) });
  } finally {
    signal.removeEventListener("abort", end);
    end();
  }
}

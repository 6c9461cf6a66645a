export interface Outgoing {
  url: string;
  headers: Record<string, string>;
  /** Posted when there is one. */
  body: string | ArrayBuffer | null;
}

export interface Incoming {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** Sends one request, and resolves whatever the status. It rejects only when no response came. */
export type Transport = (request: Outgoing, signal: AbortSignal) => Promise<Incoming>;

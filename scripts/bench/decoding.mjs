// node scripts/bench/decoding.mjs FILE...: times the built core as it decodes recordings and finds their speech.

import { fstatSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { milliseconds } from "./clock.mjs";
import { startCore } from "./core.mjs";

const AIM = 100;

const { call } = startCore();
for (const file of process.argv.slice(2)) {
  const descriptor = openSync(file, "r");
  const slice = (/** @type {number} */ start, /** @type {number} */ end) => {
    const bytes = new Uint8Array(end - start);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  };
  const id = call("startTranscription", {
    request: {
      files: [{ name: basename(file), path: null, folder: "" }],
      campaign: null,
      config: { provider: "whisper-cpp", baseUrl: "", model: "", timeoutSeconds: 0 },
      fresh: true,
    },
    contents: [{ size: fstatSync(descriptor).size, slice }],
  });
  const time = milliseconds(() => {
    while (call("stepTranscription", { id, last: { kind: "next" } }).kind === "working");
  });
  // The disclosure comes before any request, and states the length.
  const told = JSON.stringify(call("stepTranscription", { id, last: { kind: "cached", files: [] } }));
  const [, count, unit] = /recording of (\d+) (\w)/.exec(told) ?? [];
  const speed = Math.round((Number(count) * (unit === "m" ? 60_000 : 1000)) / time);
  console.log(`${speed >= AIM ? "met   " : "MISSED"} ${basename(file)}: ${speed} times real time (at least ${AIM})`);
  call("closeTranscription", id);
}

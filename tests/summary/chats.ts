export const MORNING = `## User — 2026-05-04 09:12 CEST

The invoice service exports a CSV for the accountants every night. Since Friday the export crashes for some customers. It happens whenever a customer has no billing address. We run Node 20.11.1, with token ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8.

\`\`\`
TypeError: Cannot read properties of null (reading 'postcode')
    at formatRow (src/export/rows.ts:41:22)
\`\`\`

## Claude — 2026-05-04 09:14 CEST

> [reasoning] We decided to drop those customers, maybe.

→ Read src/export/index.ts
→ Edit src/export/rows.ts
→ Bash npm test

## What I found

The root cause is that \`formatRow\` reads \`address.postcode\` without a null check. I added a guard in \`src/export/rows.ts\` that writes empty address columns. Note that \`csv-stringify\` silently writes null as an empty field. Note that this is a common trap. See https://example.org/csv/nulls and [[Export runbook]].

## User — 2026-05-04 09:20 CEST

Let's go with empty columns in \`formatRow\` because the accountants need every invoice. We considered skipping those rows, but the totals would be off. We still need to backfill last Friday's export.
`;

export const AFTERNOON = `## User — 2026-05-04 15:02 CEST

The accounting import fails on the empty columns. This work moves to BILL-90 after today.

## Claude — 2026-05-04 15:05 CEST

→ Edit db/migrations/0042_addresses.sql

I replaced the guard with a migration, \`db/migrations/0042_addresses.sql\`, which copies each shipping address over.
`;

const HOME = "/home/kim/shop";
let serial = 0;
const record = (type: string, content: unknown, more = {}) =>
  JSON.stringify({ type, cwd: HOME, timestamp: "2026-06-02T09:00:00Z", message: { content }, ...more });
function tool(name: string, input: object, result: string, failed = false) {
  const id = `t${++serial}`;
  return [
    record("assistant", [{ type: "tool_use", id, name, input }]),
    record("user", [{ type: "tool_result", tool_use_id: id, content: result, is_error: failed }]),
  ];
}
const queued = (prompt: string, kind: string) =>
  JSON.stringify({ type: "attachment", attachment: { type: "queued_command", prompt, origin: { kind } } });

/** A Claude Code log, typed as people type. */
export const RECEIPTS = [
  record("user", "hey, can you look at why src/jobs/receipts.ts sends every receipt twice? we run bullmq 5.12.0"),
  ...tool("Bash", { command: "grep -rn retryLimit src" }, "", true),
  ...tool("Bash", { command: `cd ${HOME} && npm test` }, "Exit code 1\n\x1b[31mFAIL\x1b[39m sends once", true),
  record(
    "assistant",
    "Found it! The problem is that `lockDuration` defaults to 30 seconds, but `renderPdf()` blocks the event loop.",
  ),
  ...tool("Bash", { command: "redis-cli flushall" }, "The user doesn't want to proceed with this tool use.", true),
  record(
    "user",
    "ok let's go with `sandboxed: true` since a longer lock only hides the fault. We still need to add a regression test. " +
      "Also we still need to remove the `jobId` fallback",
  ),
  record("assistant", "Now let me move the rendering."),
  ...tool("Edit", { file_path: `${HOME}/src/jobs/receipts.ts` }, "ok"),
  queued("btw we decided to keep concurrency at 4", "human"),
  queued("We decided to be a notification.", "task-notification"),
  ...tool("Write", { file_path: `${HOME}/tests/stalled.test.ts` }, "ok"),
  ...tool("Bash", { command: "npm test" }, "14 passed"),
  record(
    "assistant",
    `## Changes

- **\`src/jobs/receipts.ts\`**: renders in a child process, with a \`jobId\` fallback
- Added a regression test in \`tests/stalled.test.ts\`

This wasn't caught earlier because the tests mock \`renderPdf()\`.

## Next steps

- Watch the stalled count at http://localhost:3000/queues`,
  ),
  record("user", "New topic: it turns out `removeOnComplete` is off on `127.0.0.1` by default."),
].join("\n");

export const ROTA = [
  record("user", "Can you fix the sorting in the holiday rota?"),
  record("assistant", "I fixed the sorting, and the rota now starts in January."),
  ...tool("Edit", { file_path: `${HOME}/src/rota.ts` }, "ok"),
  record("assistant", "I will note the resignation as well."),
  ...tool("Edit", { file_path: `${HOME}/staff/leavers.md` }, "ok"),
  ...tool("Bash", { command: "sed -i s/a/b/ tests/rota.ts" }, ""),
  ...tool("Bash", { command: "cd src && npm test" }, "4 passed"),
  record("assistant", "That is all done."),
].join("\n");

/** Files are changed from the shell, and a pipe hides that the tests fail. */
export const UPLOADS = [
  record("user", "The upload fails for large files."),
  ...tool("Bash", { command: "sed -i 's/1mb/9mb/' limits.json && git rm -q src/old.js" }, ""),
  ...tool("Bash", { command: "npm install --save-dev jest" }, "added 2 packages"),
  ...tool("Bash", { command: "npm test | tail -1" }, "Tests: 2 failed, 10 passed"),
  record("assistant", "I don't think the root cause is `upload.js`."),
].join("\n");

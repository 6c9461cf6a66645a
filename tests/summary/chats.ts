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

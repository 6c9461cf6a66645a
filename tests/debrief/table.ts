import type { Decisions, Review } from "#core";
import { startDebrief } from "../../plugin/src/shell/debrief";
import { consult } from "../../plugin/src/shell/model/run";
import { accessTo, setUp } from "../model/session";
import { open, tempVault, type TempVault } from "../support";

export const RECAP = "sessions/session-001-recap.md";
export const RECORD = "sessions/records/session-001-record.md";

export const CONTEXT = `---
system: D&D 5e
gm: Mara
players:
  - name: Jon
    character: Wren
  - name: Ada
    character: Osk Dunn
---
`;

export const HESTER = `---
name: Hester Quill
status: alive
last_seen: Session 002
---

# Hester Quill

## History with the Party

### Session 002

- Sold them a map.

## DM Secrets

She owes the smugglers money.
`;

export const TALK = `Mara: You arrive at Gullwick at dusk, and Hester Quill is waiting on the pier.
Jon: I ask her what happened to the lighthouse.
Mara: Hester Quill hands you a brass key and points at the cliffs.
Ada: By the way, my landlord is selling the flat.
Mara: A man in oilskins steps out. "My name is Torvald Brack. I am the harbourmaster here."
Jon: I show Torvald the key.
Mara: Torvald Brack says, "That opens the Salt Stair. Nobody has climbed it in years."
Mara: [Note to self: look up the climbing rules.]
`;

export function campaign(files: Record<string, string | Uint8Array> = {}) {
  return tempVault({ "campaign-context.md": CONTEXT, "npcs/hester-quill.md": HESTER, ...files });
}

type Decide = (review: Review) => Decisions;

export const items = (review: Review) => review.groups.flatMap((group) => group.items);

export function item(review: Review, text: string) {
  const found = items(review).find((candidate) => candidate.text === text);
  if (!found) throw new Error(`The review has no item "${text}"`);
  return found;
}

/** Opens the review of pasted text, or of the vault's file at `path`. */
export async function review(
  vault: TempVault,
  text = TALK,
  { path = null as string | null, part = undefined as number | undefined } = {},
) {
  const { workspace, applier } = open(vault);
  const sources = [{ name: path ?? "pasted.txt", path, bytes: new TextEncoder().encode(text) }];
  const job = await startDebrief(workspace, { campaign: "", sources, today: "2026-03-14", part });
  const first = await job.review({});
  return {
    job,
    first,
    /** Decisions that untick all that was found, so that a test does not depend on what the extractor finds. */
    blank: (): Decisions => ({
      items: Object.fromEntries(items(first).map(({ id }) => [id, { selected: false }])),
      fields: { title: "The Brass Key" },
    }),
    async apply(decisions: Decisions = {}) {
      const settled = await job.review(decisions);
      await applier.apply(settled.plan);
      return settled;
    },
  };
}

/** The scripted game, read by a model that gives `reply`. */
export async function scripted(reply: object, files = {}) {
  let fresh = false;
  const { vault, server } = await setUp(() => reply, files);
  const start = async (path = "game.txt") => {
    const { workspace, applier } = open(vault);
    const sources = [{ name: path, path, bytes: new TextEncoder().encode(vault.read(path)) }];
    return { job: await startDebrief(workspace, { campaign: "", sources, today: "2026-03-14" }), applier };
  };
  return {
    vault,
    server,
    open: async (path?: string) => (await start(path)).job,
    replyWith: (next: object) => void ([reply, fresh] = [next, true]),
    /** `decide` sees the model's review. `before` are the decisions from before the model read. */
    async apply(decide: Decide = () => ({}), before: Decide = () => ({})) {
      const { job, applier } = await start();
      const early = { answers: { redo: "redo" }, ...before(await job.review({})) };
      await consult(job, early, { ...accessTo(server, job), fresh });
      const settled = await job.review({ ...early, ...decide(await job.review(early)) });
      if (settled.plan.changes.length > 0) await applier.apply(settled.plan);
      return settled;
    },
  };
}

/** The vault's notes, without the bookkeeping that closes a record. */
export function notesOf(vault: TempVault): Record<string, string> {
  const notes = Object.entries(vault.files()).filter(([path]) => path.endsWith(".md"));
  return Object.fromEntries(notes.map(([path, text]) => [path, text.split("%% session-debrief")[0]]));
}

let additions = 0;

/** An item that the user made from the given turn. */
export function added(group: string, text: string, turn?: number) {
  return { id: `added:${++additions}`, group, text, turn };
}

import type { Review } from "#core";
import { startDebrief } from "../../plugin/src/shell/debrief";
import { open, tempVault } from "../support";

const CONTEXT = `---
gm: Mara
players:
  - { name: Jon, character: Wren, pronouns: she/her }
  - { name: Ada, character: Osk Dunn, pronouns: he/him }
---
`;

const WORLD = {
  "campaign-context.md": CONTEXT,
  "npcs/hester-quill.md": "---\nname: Hester Quill\n---\n",
  "locations/gullwick.md": "---\nname: Gullwick\n---\n",
};

/** What the offline extractor finds in a text, as the review lists it. */
export async function debrief(text: string, { files = {}, maxEvents = undefined as number | undefined } = {}) {
  const { workspace } = open(tempVault({ ...WORLD, ...files }));
  const sources = [{ name: "game.txt", path: null, bytes: new TextEncoder().encode(text) }];
  const job = await startDebrief(workspace, { campaign: "", sources, today: "2026-03-14", maxEvents });
  return read(await job.review({}));
}

function read(review: Review) {
  const items = (id: string) => review.groups.find((group) => group.id === id)?.items ?? [];
  const texts = (id: string) => items(id).map((item) => item.text);
  return {
    review,
    items,
    texts,
    badges: (id: string) => items(id).map((item) => item.badge),
    story: texts("events").join("\n"),
    title: review.fields.find((field) => field.id === "title")?.value,
  };
}

/** Lines of play among turns that hold no event, so that the text is read as a table's talk. */
export function atTable(...lines: string[]) {
  const filler = ["Mara: Okay.", "Jon: Yes?", "Ada: Hm?", "Mara: What do you do?", "Jon: Wait.", "Ada: Sure."];
  return [...filler, ...lines, ...filler].join("\n");
}

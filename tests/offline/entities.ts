import { campaign, review } from "../debrief/table";

const KINDS = { npcs: "npc", locations: "location", factions: "faction" };

/** The entities, flags and questions that the review shows for a text. Mara is the GM; Jon plays Wren, and Ada Osk Dunn. */
export async function read(text: string, files: Record<string, string> = {}) {
  const { first } = await review(campaign(files), text);
  const group = (id: string) => first.groups.find((candidate) => candidate.id === id)?.items ?? [];
  const entities = Object.entries(KINDS).flatMap(([id, kind]) =>
    group(id).map((item) => ({
      label: `${kind} ${item.text}`,
      name: item.text,
      aliases: item.entity?.aliases,
      known: item.entity?.known,
      selected: item.selected,
      evidence: item.evidence,
      claims: item.children,
    })),
  );
  const named = (name: string) => entities.find((entity) => entity.name === name);
  const claims = (name: string) => named(name)?.claims ?? [];
  return {
    entities,
    named,
    ticked: entities.filter((entity) => entity.selected).map((entity) => entity.label),
    /** The ticked values of one profile field. */
    fact: (name: string, field: string) =>
      claims(name)
        .filter((claim) => claim.selected && claim.id.includes(`:${field}:`))
        .map((claim) => claim.text),
    flags: group("flags"),
    questions: first.questions.map((question) => question.id),
  };
}

/** The GM's lines, with a player's between them so that the text reads as a table's talk. */
export const told = (...lines: string[]) =>
  lines.map((line) => `Mara: ${line}\nJon: Okay, and then I wait for the others.\n`).join("") +
  "Ada: And that is what I do.\n";

export const note = (name: string, properties = "", body = "") => `---\nname: ${name}\n${properties}\n---\n\n${body}\n`;

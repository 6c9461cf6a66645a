// The worst model for a secret: it repeats every turn that it is sent, in the reply of whichever workflow asks.

import { Raw, type Received } from "../support/model-server";

export function parrot({ path, body, prompt }: Received) {
  if (path === "/api/embed") return new Raw(200, { embeddings: body.input.map((text: string) => [1, text.length]) });
  const transcript = prompt.split("<transcript>")[1] ?? "";
  const said = [...transcript.matchAll(/^\[(\d+)\] (?:[\w ]+: )?(.*)$/gm)].map(([, turn, text]) => ({
    n: Number(turn),
    text,
    cite: [`${turn}: ${text}`],
    evidence: [{ turn: Number(turn), quote: text }],
    certainty: "stated",
    lasting: true,
  }));
  const units = said.map((state, at) => ({ label: state.text, type: "finding", covers: [at + 1], state }));
  const fields = {
    scenes: [{ title: "At the toll", events: said }],
    moments: said.map((moment) => ({ ...moment, character: "Burdock" })),
    inventory: said,
    units,
    steps: said,
    fix: said.slice(0, 1),
  };
  return Object.fromEntries(Object.entries(fields).filter(([field]) => field in body.format.properties));
}

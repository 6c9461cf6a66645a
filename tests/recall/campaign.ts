export const FEE = "What is the crossing fee?";

export const CAMPAIGN = {
  "campaign-context.md": "---\ngm: Mara\nplayers:\n  - { name: Ben, character: Tansy }\n---\n",
  "glossary.md": "## Misheard Names\n\n- Pansy → Tansy\n",
  "characters/Tansy.md": "# Tansy\n\nTansy carries a needle and a lantern, and hates the crossing.\n",
  "arcs/The Still Wheel.md": "The Tallow Guild stopped the wheel.\n",
  "notes/Plans.md": "A deed lies in the mill. %%The baker forged it.%%\n",
  "npcs/Odo Quillon.md": "---\naliases: [the Toll Keeper]\nstatus: missing\n---\n# Odo Quillon\n\nHe has one eye.\n",
  "sessions/session-002-recap.md":
    "---\ndate: 2024-11-09\n---\n# Millrace\n\n- [[Odo Quillon|Odo]] asked a crossing fee of twenty pips.\n- Meriwether waved.\n",
  "sessions/session-005-recap.md":
    "---\ndate: 2024-12-07\n---\n# Flood\n\n- Odo raised the crossing fee to thirty pips.\n",
};

export const NOT_SAID = { verdict: "not-said", answer: [] };

/** A reply of these `[sentence, quote]`, each citing the passage of the prompt that holds its quote. */
export function answering(...sentences: string[][]) {
  return (prompt: string) => {
    const passageOf = (quote: string) => [...prompt.split(quote)[0].matchAll(/^\[(\d+)\]/gm)].at(-1)?.[1];
    const answer = sentences.map(([text, quote]) => ({ text, evidence: [{ passage: passageOf(quote), quote }] }));
    return { verdict: "answered", answer };
  };
}

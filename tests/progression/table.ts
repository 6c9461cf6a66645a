import { cliJson, tempVault, type TempVault } from "../support";

export const PLAYERS = `---
campaign: Salt & Cinder
group: Tuesday
---

# Players

| Player | Character | Main Motive |
| --- | --- | --- |
| Jon | **Wren Tallow** | Find her missing brother Corin |
| Ada | **Osk** | Pay off his debt to the Ferrymen |
| Lio | **Rose** | Win back the family vineyard |
`;

export const OSK = `---
type: pc
---

# Osk

**Player:** Ada

## Progression

### [[session-02]] -- 2026-01-06

- Swore never to sail again.

## DM Secrets

He is the harbourmaster's son.
`;

export const LOG = `---
date: 2026-01-13
---

# Session 3

## Scenes

- Wren betrays the crew at the lighthouse.

## Log

The party reached [[Gullwick]] in the rain. Wren confessed to [[Hester Quill|Hester]] that she had been a wrecker.
Osk bought rope. He swore never to sail again.

- Osk refused the [[Ferrymen]]'s last offer.
- Unknown to Wren, Hester Quill sent word to the magistrate.
`;

/** A campaign around `lore/_players.md`, in the folder `root`. */
export function loreFiles(root = "") {
  const files = {
    "lore/_players.md": PLAYERS,
    "lore/Hester Quill.md": "A chandler.\n",
    "lore/Gullwick.md": "A port.\n",
    "characters/Osk.md": OSK,
    "logs/session-02.md": "Nothing much happened.\n",
    "logs/session-03.md": LOG,
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [root + path, text]));
}

export const loreVault = (files: Record<string, string | Uint8Array> = {}) => tempVault({ ...loreFiles(), ...files });

/** Each moment on offer as `Wren: text`, with `?` ahead of an unticked one and `!` ahead of an unknown one. */
export async function offered(vault: TempVault, ...args: string[]): Promise<string[]> {
  const { characters } = await cliJson(vault, ["progression", ...args]);
  return characters.flatMap(({ character, moments }) =>
    moments.map(
      ({ text, selected, unknown }) => `${selected ? "" : "?"}${unknown ? "!" : ""}${character.split(" ")[0]}: ${text}`,
    ),
  );
}

export const offeredFor = (log: string) => offered(loreVault({ "logs/session-04.md": log }), "4");

export const ticked = (moments: string[]) => moments.filter((moment) => !moment.startsWith("?"));

import { tempVault } from "../support";

export const CONTEXT = `---
campaign_name: Salt Roads
gm: Mara
players:
  - name: Jon
    character: Bram Otter
  - name: Ada
    character: Wick
---
`;

export const npc = (name: string, properties = "", body = "") =>
  `---\nname: ${name}\n${properties}---\n\n# ${name}\n${body}`;

export const recap = (number: number, body: string, properties = "") =>
  `---\nsession: ${number}\n${properties}---\n\n# Session 00${number}\n\n${body}\n`;

export const campaign = (files: Record<string, string | Uint8Array> = {}) =>
  tempVault({ "campaign-context.md": CONTEXT, ...files });

export function example() {
  const vault = tempVault();
  vault.copy("examples/campaign");
  return vault;
}

export const privacy = (settings: object) => ({
  ".obsidian/plugins/session-debrief/data.json": JSON.stringify({ privacy: settings }),
});

import { describe, expect, test } from "vitest";
import { cli, cliOk, tempVault } from "../support";
import { cases } from "./cases";

const CONTEXT = { "campaign-context.md": "---\nobsidian: true\n---\n" };
const RECAP = "sessions/recap.md";

test.each(cases("links"))("$id $why", async ({ notes, path, input, expected }) => {
  const vault = tempVault({ ...CONTEXT, ...notes, [path]: input });
  expect(await cliOk(vault, ["link", path])).toBe(expected);
});

const NOTES = {
  "npcs/orrik.md": "",
  "npcs/ulm.md": '---\naliases: ["Ulm, Son of Garr"]\n---\n',
  "npcs/velmira.md": "---\nname: Велмира\naliases: [墨岚影, ヴェルミラ]\n---\n",
  "npcs/ka.md": "",
  "locations/old-fen.md": "",
  "locations/fen-abbey.md": "",
  "locations/tavern.md": "---\naliases: [The Tavern, East]\n---\n",
};

/** In each text, `‹name›` marks what must become a link; everything else must stay. */
describe.each(
  Object.entries({
    capitals: ["‹ORRIK› shouted, not orrik.", "‹ВЕЛМИРА›!"],
    "other scripts": ["Велмиру видела ‹Велмира›.", "「‹墨岚影›」", "‹ヴェルミラ›は来た"],
    "whole words": ["Ka'zrith, O'Orrik, Orrik_map and Orrik2 saw l'ombre d'‹Orrik›.", "An ‹Orrik›-made axe"],
    "the longest of two that overlap": ["Old ‹Fen Abbey›", "Hail ‹Ulm, Son of Garr›."],
    "generic nouns": ["Tavern brawls. East of The Tavern."],
    "marks that would change the link": ["Run!Orrik, run ‹Orrik›.", "[Orrik] and \\Orrik"],
    "existing links": [
      "Orrik met [[orrik#Past|himself]].",
      "Orrik: ![[npcs/Orrik.md]]",
      "Orrik and [he](../npcs/orrik.md#Past)",
      "Orrik and [he][o]\n\n[o]: <../npcs/orrik.md> 'Old Fen'",
      "![[Orrik.png]] shows ‹Orrik›.",
      "[[Old Fen]] is a dead link to ‹Old Fen›.",
      "[[plot|the [[ka]] of Orrik]] and Ka",
    ],
    headings: ["# Orrik\n‹Orrik›\n\nOrrik\n---\n\n> ## Orrik"],
    math: ["$Orrik^2$ and $$\nOrrik\n$$ by ‹Orrik›", "$5 for ‹Orrik› and $6 for ‹Old Fen›"],
    Templater: ['<% tp.user("Orrik") %> ‹Orrik›', "<%*\nOrrik\n\nOrrik\n%>"],
    footnotes: ["Seen.[^Orrik] ‹Orrik›[^2]\n\n[^Orrik]: ‹Orrik› said so, Orrik did.\n[^2]: ‹Orrik› again."],
    HTML: ['<div>\nOrrik\n</div>\n\n<a href="x">Orrik</a> <!-- Orrik --> <b>‹Orrik›</b>'],
    "generated blocks": [
      "<!-- cast:start -->\n- Orrik\n\n<!-- cast:end -->\n\n‹Orrik›",
      "<!-- toc -->\n\nOrrik\n\n<!-- /toc -->",
      "%% Begin Waypoint %%\n- Orrik\n\n%% End Waypoint %%",
      "<!-- one -->\n\n‹Orrik›\n\n<!-- two -->",
    ],
    "fields of plugins": ["INPUT[select(option(Orrik)):who] VIEW[{Orrik}][text] ‹Orrik›", "Orrik:: owes ‹Ka›"],
    addresses: ["www.example.org/Orrik, Orrik@example.org and obsidian://open?file=Orrik"],
    "DM Secrets": [
      "## DM Secrets\nOrrik\n### More\nOrrik\n## Voice\n‹Orrik›",
      "## Segredos do mestre\n\nOrrik",
      "> [!warning]- DM Secrets\n> Orrik\n\n‹Orrik›",
    ],
    "byte order marks and line ends": [
      "\ufeff---\nwho: Orrik\n---\n‹Orrik›",
      "\ufeff# Orrik\r\n‹Orrik›\r\n",
      "‹Orrik›\r\r‹Orrik›",
    ],
    "invalid frontmatter": ["---\nwho: Orrik: Ka\n---\n‹Orrik›"],
  }),
)("%s", (_, texts) => {
  test.each(texts)("%j", async (text) => {
    const vault = tempVault({ ...CONTEXT, ...NOTES, [RECAP]: text.replace(/[‹›]/g, "") });
    const expected = text.replace(/‹(.+?)›/g, (_, name) => `[[${targetOf(name)}|${name}]]`);
    expect(await cliOk(vault, ["link", RECAP])).toBe(expected);
  });
});

function targetOf(name: string) {
  return /^[A-Z]/.test(name) ? name.toLowerCase().replace(/,.*/, "").replace(" ", "-") : "velmira";
}

test("a note does not link to itself, nor to a name inside its own", async () => {
  const vault = tempVault({ ...CONTEXT, ...NOTES, "locations/orrik-hall.md": "Orrik Hall is near Old Fen.\n" });
  expect(await cliOk(vault, ["link", "locations/orrik-hall.md"])).toBe("Orrik Hall is near [[old-fen|Old Fen]].\n");
});

test("a link can be unticked", async () => {
  const vault = tempVault({ ...CONTEXT, ...NOTES, [RECAP]: "Orrik\n\nOrrik\n" });
  await cliOk(vault, ["link", RECAP, "--untick", "link:npcs/orrik.md:1", "--apply"]);
  expect(vault.read(RECAP)).toBe("Orrik\n\n[[orrik|Orrik]]\n");
});

test("a note in another encoding is refused by name", async () => {
  const vault = tempVault({ ...CONTEXT, ...NOTES, [RECAP]: Buffer.from("Orrik's café", "latin1") });
  const { code, stderr } = await cli(vault, ["link", RECAP, "--apply"]);
  expect(code).not.toBe(0);
  expect(stderr).toContain(`${RECAP} is not UTF-8`);
});

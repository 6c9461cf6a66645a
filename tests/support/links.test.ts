import { expect, test } from "vitest";
import { brokenLinks } from "./links";

test("the link check resolves links as Obsidian does", () => {
  const note = [
    "[[Edda-Marl]] [[npcs/edda-marl#Looks|Edda]] | [[edda-marl\\|Edda]] | [[#Top]] [Edda](../npcs/edda-marl.md)",
    "[web](https://example.org) `[[in code]]` \\[[escaped]]",
    "[[Edda Marl]] [[marl]] [gone](old%20note.md)",
  ].join("\n");
  expect(brokenLinks({ "log/a.md": note, "npcs/edda-marl.md": "---\naliases: [Edda Marl]\n---\n" })).toEqual([
    "log/a.md: Edda Marl",
    "log/a.md: marl",
    "log/a.md: old note.md",
  ]);
});

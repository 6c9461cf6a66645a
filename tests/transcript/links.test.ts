import { describe, expect, test } from "vitest";
import { fixture, PLAIN, read, texts } from "./scene";

describe.each(["plain.txt", "markdown-bold.md", "otter.txt", "zoom.vtt", "whisper.txt", "whisper.json"])(
  "%s",
  (name) => {
    test.each(["[[$&]]", "[[people/someone#Early life|$&]]", "[[people/$&]]", "[$&](https://example.com/a_(b))"])(
      "reads the same with its names written as %s",
      async (link) => {
        const text = fixture(name).toString();
        expect(await read(text.replaceAll(/Dana|Ben|Brannoc|Sunken Chapel/g, link))).toEqual(await read(text));
      },
    );
  },
);

test("an embed is not speech, and brackets that are no link stay", async () => {
  expect(await texts("Dana: Look ![[map.png]] here![[Hobb]] ran.\nBen: [sighs](twice) Fine.")).toEqual([
    "Look here!Hobb ran.",
    "[sighs](twice) Fine.",
  ]);
});

test.each(["Ben [NPC]:", "Ben (PC):", "[[Ben]] [npc]:"])("the label %s is Ben's", async (label) => {
  expect(await read(PLAIN.replaceAll("Ben:", label))).toEqual(await read(PLAIN));
});

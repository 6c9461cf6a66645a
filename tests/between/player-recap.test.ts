import { describe, expect, test } from "vitest";
import { cli, cliJson, cliOk, linkTargets } from "../support";
import { campaign, example, npc, privacy, recap } from "./campaign";

const RECAP = "sessions/session-001-recap.md";
const NOTE = "player-recaps/session-001-player-recap.md";
const SOURCE = "source: transcripts/night.vtt\n";
const vtt = (...lines: string[]) =>
  `WEBVTT\n\n${lines.map((line, at) => `00:00:0${at}.000 --> 00:00:0${at}.900\n<v ${at % 2 ? "Jon" : "Mara"}>${line}\n`).join("\n")}`;
const TABLE = {
  "transcripts/night.vtt": vtt("You meet Maud Ferrow at the gate.", "I ask about the Grey Pilot.", "Ysolde waves."),
  "npcs/maud-ferrow.md": npc("Maud Ferrow", "aliases:\n  - Night Heron\n"),
  "npcs/duke-orlavin.md": npc("Duke Orlavin", "aliases:\n  - Grey Pilot\n"),
  "npcs/ysolde-varrick.md": npc("Ysolde Varrick"),
};

async function share(body: string, { files = {}, flags = [] as string[], properties = SOURCE } = {}) {
  const vault = campaign({ ...TABLE, [RECAP]: recap(1, body, properties), ...files });
  const data = await cliJson(vault, ["player-recap", "--apply", ...flags]);
  const note = vault.has(NOTE) ? vault.read(NOTE) : "";
  return { vault, data, note, shared: [note, ...data.messages].join("\n") };
}

test("a label whose items are all withheld goes with them", async () => {
  const rewards = "- **The party:**\n  - A ring (unclear)\n- **Wick:**\n  - A rope (unclear)\n  - A lamp\n";
  const { note } = await share(`## Rewards\n\n${rewards}`);
  expect(note).toContain("## Rewards\n\n- Wick:\n  - A lamp\n");
});

describe("secrets", () => {
  // Each secret is an ordinary word in lower case, so that only its place can keep it out.
  const PLANTED = `> [!info] zz-notice

## Quick Summary

The party crossed the marsh.[^a] It was a trap, zz-interpretation. (interpretation)[^b] They rested.[^a]

## Events

- safe-1 %% zz-comment %% happened.[^a]
- safe-2 happened.^[zz-inline-footnote [[duke-orlavin]] too]
- safe-3 <!-- zz-html-comment --> happened ~~zz-struck~~.
- A thing, <span class="secret">zz-span</span>.
- zz-tagged #veiled
  - zz-below-tagged
- zz-unconfigured-tag #spoiler
- GM note: zz-label
  - zz-below-label
- It rained (DM: zz-aside).
- GM: zz-bare-label
- DM note - zz-dash
- Secret – zz-en-dash
- It snowed (DM only - zz-bracketed-dash).
- Note to self, zz-comma
- zz-unknown, but the party doesn't know that yet.
- zz-unaware. The players are still unaware.
- Don't tell the players zz-untold
- Secret - zz-twice is the traitor
- So zz-twice is the traitor, and fled.
- zz-unclear (unclear)
- zz-unverified (not verified)
- [ ] zz-task
- safe-4 met [[zz-target|a stranger]] and [the guide](zz-markdown-target.md). ![[zz-embed]] ![zz-alt](zz-image.png)
- They saw [[zz-bare-link]].
- motive:: zz-field
- A purse was lifted, zz-repeated.[^c]

%%
zz-block-comment
%%

> [!lore] zz-private-callout

> [!note] zz-any-callout

> zz-quote

\`\`\`
zz-code
\`\`\`

<div>zz-html</div>

### For my eyes

zz-private-heading

### GM only

zz-gm-heading

#### Events

zz-nested-events

### At the gate

safe-5 happened.

**DM Secrets:** zz-bold-label

zz-below-bold-label

## NPC Interactions

| NPC | What happened |
| --- | --- |
| [[maud-ferrow\\|Maud Ferrow]] (zz-role) | zz-interaction |

## PC Moments

- safe-6 happened.
- **Unknown to Wick:** zz-unknown-to[^c]
  - zz-below-unknown-to
- **À l’insu de Wick :** zz-french

## Plot Thread Updates

| Thread | Status | What happened |
| --- | --- | --- |
| zz-thread | New | zz-thread-news |

## Continuity Flags

- zz-flag

## Widersprüche

zz-german-flag

## DM Notes / Reminders

- zz-dm-note

## In the wings

zz-unknown-heading

## Next session

zz-plans

## Session 1 GM notes

zz-session-notes

## Session 2

zz-later-session

## DM Secrets

zz-secrets

### Rewards

- zz-below-secrets

[^a]: “zz-footnote” — Mara, line 1
[^b]: zz-hand-footnote
[^c]: “someone takes your purse” — Mara, line 2`;

  test.each([
    ["as saved", (text: string) => text],
    ["with CRLF and a byte order mark", (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ])("none reaches the note or the messages, %s", async (_, resave) => {
    const files = {
      ...privacy({ headings: ["For my eyes"], callouts: ["lore"], tags: ["veiled"] }),
      [RECAP]: resave(recap(1, PLANTED, `${SOURCE}twist: zz-property\n`)),
    };
    const { shared, note, data } = await share("", { files });
    expect(shared.match(/zz-[\w-]+/g)).toBeNull();
    for (const text of [note, data.messages.join("\n")]) {
      expect(text.match(/safe-\d/g)).toEqual([1, 2, 3, 4, 5, 6].map((number) => `safe-${number}`));
      expect(text).toContain("The party crossed the marsh. They rested.");
    }
    expect(linkTargets(note)).toEqual([]);
  });

  test("a recap in a private folder gives no note", async () => {
    const { vault, data } = await share("It rained.", { files: privacy({ folders: ["sessions"] }) });
    expect(vault.has(NOTE)).toBe(false);
    expect(data.warnings.join()).toContain("Nothing in sessions/session-001-recap.md");
  });
});

describe("names", () => {
  const EVENTS = `## Events

### The hall of Duke Orlavin

- [[maud-ferrow|Maud Ferrow]] opened the gate.
- The [[duke-orlavin|Grey Pilot]] bowed to Bram.
- [[duke-orlavin]] smiled.
- The night heron lied.
- A letter came from Zerrath Keep.
- Ysolde Varrick waved.`;

  test("only those that were said are used, and the GM is told of the others", async () => {
    const { shared, data } = await share(EVENTS);
    expect(shared).toContain("- Maud Ferrow opened the gate.\n- The Grey Pilot bowed to Bram.\n- Ysolde waved.");
    expect(shared).not.toMatch(/orlavin|heron|zerrath|varrick/i);
    expect(data.unheard).toEqual(["Duke Orlavin", "night heron", "Ysolde Varrick", "Zerrath Keep"]);
  });

  test.each([
    ["night.sbv", "0:00:01.000,0:00:04.000\nMara: You meet Duke Orlavin.\n\n0:00:05.000,0:00:06.000\nJon: I bow.\n"],
    ["night.log", "Mara: You meet Duke Orlavin.\nJon: I bow.\nMara: He nods.\nJon: I leave.\n"],
  ])("what is said in %s was heard", async (name, text) => {
    const path = `transcripts/${name}`;
    const { note } = await share("- Duke Orlavin smiled.", {
      files: { [path]: text },
      properties: `source: ${path}\n`,
    });
    expect(note).toContain("- Duke Orlavin smiled.");
  });

  test.each(["md", "txt", "log"])("private text in a .%s transcript was not heard", async (extension) => {
    const path = `transcripts/night.${extension}`;
    const text =
      "Mara: You meet Maud Ferrow. %% She serves Duke Orlavin. %%\nJon: I bow.\nMara: She nods.\nJon: I leave.\n";
    const body = "- Maud Ferrow nodded.\n- Duke Orlavin smiled.";
    const { data } = await share(body, { files: { [path]: text }, properties: `source: ${path}\n` });
    expect(data.unheard).toEqual(["Duke Orlavin"]);
  });

  test("one that the GM vouches for is let in, and stays in", async () => {
    const { vault, note } = await share(EVENTS, { flags: ["--tick", "name:zerrath-keep"] });
    expect(note).toContain("Zerrath Keep");
    expect((await cliJson(vault, ["player-recap"])).changes).toEqual([]);
  });

  test("all are let in on the GM's word", async () => {
    expect((await share(EVENTS, { flags: ["--all-heard"] })).note).toContain("- Duke Orlavin smiled.");
  });

  test("a quote is evidence, but not a later session, an account from memory or a new name in the glossary", async () => {
    const body = "- Zerrath fell.[^a]\n- Duke Orlavin smiled.\n\n[^a]: “Zerrath falls” — Mara, line 3";
    const files = {
      "transcripts/session-2.vtt": vtt("He is Duke Orlavin.", "No!"),
      "glossary.md": "## Misheard Names\n\n- Grey Pilot → Duke Orlavin\n",
    };
    expect((await share(body, { files })).data.unheard).toEqual(["Duke Orlavin"]);
    const properties = "reconstructed_from_memory: true\n";
    const earlier = { "sessions/session-0.md": recap(0, body, properties) };
    expect((await share("- Zerrath rose.", { files: earlier })).data.unheard).toEqual(["Zerrath"]);
  });

  test("a name was heard although it was misspelt, and a title's ordinary words are no name", async () => {
    const body = "- Zerrath dropped his cold sword.[^a]\n- Korvane smiled.\n\n[^a]: “Zerath drops it” — Mara, line 3";
    const vault = campaign({
      ...TABLE,
      [RECAP]: `---\nsession: 1\n${SOURCE}---\n\n# Session 1 — The Cold Sword\n\n${body}`,
    });
    const { unheard, messages } = await cliJson(vault, ["player-recap"]);
    expect(unheard).toEqual(["Korvane"]);
    expect(messages[0]).toMatch(/The Cold Sword[^]*Zerrath dropped/);
  });

  test("with no transcript, only what is marked private or names something private is withheld", async () => {
    const files = {
      ...privacy({ folders: ["hidden"] }),
      "npcs/hidden/aabel.md": npc("Aabel Thorne"),
      "hidden/Sunken Vault.md": "",
    };
    const kept = [
      "Duke Orlavin smiled.",
      "Next, they rode to Zerrath Keep.",
      "GM: “The gate is shut.”",
      "They don't know the way.",
    ];
    const lines = [...kept, "Aabel lied.", "They neared the Sunken Vault."].map((line) => `- ${line}`);
    const { data } = await share(`> [!secret] GM only\n> He is a dragon.\n\n${lines.join("\n")}`, {
      files,
      properties: "",
    });
    expect(data.messages).toEqual([["# Session 001", "## Events", ...lines.slice(0, kept.length)].join("\n")]);
    expect(data.unheard).toEqual(["Aabel", "Sunken Vault"]);
  });

  test("with no transcript, the GM's own headings, lists and quotes reach the players", async () => {
    const body = `## At the mill\n\nIt rained.\n\n> Run!\n\n## NPCs\n\n- Maud, a pilot\n
## What is really going on\n\nA plot.\n\n## What the players don't know\n\nA trap.`;
    expect((await share(body, { properties: "" })).data.messages).toEqual([
      "# Session 001\n## Events\n### At the mill\nIt rained.\n\nRun!\n\n## NPCs\n- Maud, a pilot",
    ]);
  });

  test("a cited line that starts with the GM as its speaker is no aside", async () => {
    const { note } = await share("- GM: The gate is shut.[^a]\n\n[^a]: “The gate is shut” — Mara, line 1");
    expect(note).toContain("The gate is shut.");
  });

  test("what a virtual tabletop whispered was not heard", async () => {
    const log =
      "Mara: You reach the gate.\nJon: I knock.\nMara whispers to Jon: You pocket a ring. It is Zerrath's.\nAda: I wait.\nMara: It opens.\n";
    const body =
      "- They knocked.[^a]\n- A ring was pocketed.[^b]\n- Zerrath wept.\n\n[^a]: “I knock” — Jon\n[^b]: “You pocket a ring” — Mara";
    const { data } = await share(body, {
      files: { "transcripts/night.txt": log },
      properties: "source: transcripts/night.txt\n",
    });
    expect(data.messages).toEqual(["# Session 001\n## Events\n- They knocked."]);
  });

  test("a hand-written log gives one session", async () => {
    const log = "# Log\n\n## Session 1\n\nWe met Maud.\n\n**Loot**\n\n- A rope\n\n## Session 2\n\nWe left.\n";
    const vault = campaign({ "sessions/log.md": log });
    const { messages } = await cliJson(vault, ["player-recap", "--session", "1"]);
    expect(messages).toEqual(["# Session 001\n## Events\nWe met Maud.\n\n## Rewards\n- A rope"]);
  });
});

test("messages fit Discord, lose no line and ping no one", async () => {
  const lines = Array.from(
    { length: 90 },
    (_, at) => `- event ${at} 🎲 went on for rather a long while, as events do.`,
  );
  const body = [
    "## Events\n",
    "- they cried @everyone and \\<@&12> and \\|\\|boo\\|\\|",
    ...lines,
    `- ${"🎲a".repeat(1500)}`,
  ];
  const { messages } = (await share(body.join("\n"))).data;
  expect(messages.length).toBeGreaterThan(3);
  for (const message of messages) expect(message.length).toBeLessThanOrEqual(2000);
  const all = messages.join("\n");
  for (const line of lines) expect(all).toContain(line);
  expect(all.match(/🎲/gu)).toHaveLength(1590);
  expect(all).toContain("they cried ＠everyone");
  expect(all).not.toMatch(/@|\|\|/);
});

test("a line that was unticked or struck out stays out, of the messages too", async () => {
  const vault = campaign({ [RECAP]: recap(1, "## Events\n\n- It rained.\n- It snowed.\n- It hailed.") });
  const id = /It snowed\.\s+<(.+)>/.exec(await cliOk(vault, ["player-recap", "--items"]))?.[1] ?? "";
  await cliOk(vault, ["player-recap", "--untick", id, "--apply"]);
  vault.write({ [NOTE]: vault.read(NOTE).replace("- It hailed.", "- Bring snacks! %% hint %%") });
  vault.write({ [RECAP]: `${vault.read(RECAP)}- It cleared.\n` });
  const { messages } = await cliJson(vault, ["player-recap", "--apply"]);
  expect(messages).toEqual(["# Session 001\n## Events\n- It rained.\n- Bring snacks!\n- It cleared."]);
});

test("a secret that the GM's own edit still holds is not listed as withheld, but warned of", async () => {
  const { vault } = await share("- The key is false.\n- It rained.");
  vault.write({
    [NOTE]: vault.read(NOTE).replace("is false.", "is false. Really!"),
    [RECAP]: vault.read(RECAP).replace("- The key is false.", "- Secret - The key is false."),
  });
  const { withheld, warnings } = await cliJson(vault, ["player-recap"]);
  expect([withheld, warnings]).toEqual([[], [expect.stringContaining("still says")]]);
});

test("an unknown session gets the choices, and nothing is written", async () => {
  const vault = example();
  const before = vault.state();
  const result = await cli(vault, ["player-recap", "--session", "9", "--apply"]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("The sessions are: 1, 2.") });
  expect(vault.state()).toEqual(before);
  expect((await cli(campaign(), ["player-recap"])).stderr).toContain("no recap yet");
});

test("a mark may follow its secret or stand above it, and the title does not give that away", async () => {
  const lines = [
    "They crossed the marsh.",
    "Maud stole the zz-coal.",
    "The party doesn't know that yet.",
    "Maud hid the zz-oil.",
    "(Don't tell the players.)",
    "Secret -\n  - the zz-tower is alive",
    "The priest is a zz-fraud (they haven't found out yet).",
    "||the zz-king is dead||",
    "What they don't know is that the zz-buyer is here.",
    "They ate. (Secretly, the zz-stew was drugged.)",
    "Keeper's note: the zz-fog moves.",
    "They met the duke (Referee only: he is a zz-lich).",
    "Planned reveal: the zz-maid did it.",
    "Ideas for later: a zz-flood.",
  ];
  const note = `---\nsession: 1\n---\n\n# Session 1: Alive\n\n- ${lines.join("\n- ")}\n`;
  const { messages } = await cliJson(campaign({ [RECAP]: note }), ["player-recap"]);
  expect(messages.join()).toContain("They crossed the marsh.");
  expect(messages.join()).not.toMatch(/zz-|alive/i);
});

test.each(["Mara: /w Jon", "Mara (whisper):", "Mara (to Jon):", "Mara -> Jon:"])("%s is a whisper", async (label) => {
  const said = `Mara: You find a lamp.\nJon: I take it.\n${label} You pocket a cursed ring.\nJon: Fine.\nMara: It rains.\n`;
  const body = "- They found a lamp.[^a]\n- Bram got a ring.[^b]\n\n[^a]: “You find a lamp.” — Mara, line 1\n";
  const { shared } = await share(`${body}[^b]: “You pocket a cursed ring.” — Mara, line 3`, {
    files: { "transcripts/night.txt": said },
    properties: "source: transcripts/night.txt\n",
  });
  expect(shared).toContain("They found a lamp.");
  expect(shared).not.toContain("a ring");
});

test("a place that is called after its owner was heard of", async () => {
  const files = { "locations/gate.md": npc("Ysolde's gate") };
  expect((await share("- They rested at Ysolde's gate.", { files })).note).toContain("Ysolde's gate");
});

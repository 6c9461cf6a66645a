import { expect, test } from "vitest";
import { cli, cliOk } from "../support";
import { modelServer } from "../support/model-server";
import { LOG, loreVault, offered, PLAYERS } from "./table";

const moment = (character: string, text: string, quote: string, unknown_to_character = false) => ({
  character,
  text,
  evidence: [{ turn: 1, quote }],
  certainty: "stated",
  unknown_to_character,
});

// Model-written for these tests.
const REPLY = {
  moments: [
    moment("Wren", "Told Hester of her past as a wrecker.", "that she had been a wrecker"),
    moment("Wren Tallow", "Hester Quill informed the magistrate.", "sent word to the magistrate", true),
    moment("Osk", "Swore never to sail again.", "He swore never to sail again"),
    moment("Osk", "Sank the flagship.", "Osk sank the flagship with all hands"),
    moment("Rose", "Refused the last offer.", "refused the Ferrymen's last offer"),
    moment("Hester Quill", "Sent word.", "sent word to the magistrate"),
  ],
};

test("a model's moments are checked against the log, the roster and the notes", async () => {
  const server = await modelServer(() => REPLY);
  const vault = loreVault();
  expect(await offered(vault, "3", ...server.flags())).toEqual([
    "Wren: Told Hester of her past as a wrecker.",
    "!Wren: Hester Quill informed the magistrate.",
    "?Osk: Sank the flagship.",
    "?Rose: Refused the last offer.",
  ]);

  const { stdout, stderr } = await cli(vault, ["progression", "3", "--apply", ...server.flags()]);
  expect(stdout).toContain("Updated 1 character from Session 3");
  expect(stderr).toContain("Hester Quill, who is not on the roster");
  expect(vault.read("characters/Wren Tallow.md")).toContain("- Told [[Hester Quill|Hester]] of her past");
  const after = vault.state();
  await cliOk(vault, ["progression", "3", "--apply", ...server.flags()]);
  expect(vault.state()).toEqual(after);
});

test("the model gets the motives and the notes, but no preparation and no private text", async () => {
  const server = await modelServer(() => ({ moments: [] }));
  const vault = loreVault({
    "logs/session-03.md": `${LOG}\nRose sang. %%She is a selkie.%%\n\n## DM Secrets\n\nThe duke is a lich.\n`,
    "lore/_players.md": PLAYERS.replace("vineyard", "vineyard %%and poison it%%"),
  });
  const secrets = ["selkie", "lich", "harbourmaster's son"];
  await cliOk(vault, ["progression", "3", ...server.flags()]);
  const { prompt } = server.requests.at(-1)!;
  for (const sent of ["missing brother Corin", "Swore never to sail", "been a wrecker"]) expect(prompt).toContain(sent);
  for (const kept of [...secrets, "poison it", "lighthouse"]) expect(prompt).not.toContain(kept);

  await cliOk(vault, ["progression", "3", "--allow-private", ...server.flags()]);
  // What the log keeps private was not played.
  expect(server.requests.at(-1)!.prompt).not.toMatch(/selkie|lich/);
});

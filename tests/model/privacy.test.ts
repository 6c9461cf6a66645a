import { expect, test } from "vitest";
import { cli, offRecord } from "../support";
import {
  careful,
  entity,
  EVENTS,
  READING,
  runLoop,
  said,
  savedAnswers,
  scene,
  SEDGE,
  setUp,
  TRANSCRIPT,
} from "./session";

const SETTINGS = ".obsidian/plugins/session-debrief/data.json";
const RENT_TURN = 7;
const sent = (server) => JSON.stringify(server.requests.map(({ body }) => body));

const SECRETS = {
  [SETTINGS]: JSON.stringify({ privacy: { folders: ["npcs/unmet"], tags: ["gm-only"], callouts: ["secret"] } }),
  "game.txt": `${TRANSCRIPT}Dana: The wind rises. %%HIDDEN-IN-TRANSCRIPT%%\n`,
  "npcs/mother-sedge.md": SEDGE.replace("## DM", "> [!secret]\n> HIDDEN-CALLOUT\n\n## DM"),
  "npcs/unmet/HIDDEN-FOLDER.md": "A villain.\n",
  "npcs/HIDDEN-TAGGED.md": "---\ntags: [gm-only]\naliases: [Odo]\n---\nA spy.\n",
  "campaign-arc/HIDDEN-ARC.md": "---\ntags: [gm-only]\n---\nA plot.\n",
  "sessions/session-001-recap.md": "The owl came.\n\n## DM Secrets\n\nHIDDEN-RECAP\n",
  "timeline.md": "- The flood\n- The heir lives HIDDEN-TIMELINE #gm-only\n",
};

test("private text reaches no request", async () => {
  const { server, debrief } = await setUp(careful, SECRETS);
  const { stderr } = await debrief();
  for (const shared of ["She drowned", "The owl came", "The flood"]) expect(sent(server)).toContain(shared);
  expect(sent(server)).not.toMatch(/hidden/i);
  expect(stderr).toContain("The private text in game.txt was not read. It starts at line 10.");
});

test("unless the user allows it", async () => {
  const { server, debrief } = await setUp(careful, SECRETS);
  expect((await debrief(["--allow-private"])).stderr).toMatch(/Private text +Included/);
  for (const secret of ["CALLOUT", "SECTION", "TAGGED", "RECAP", "TIMELINE"]) {
    expect(sent(server)).toContain(`HIDDEN-${secret}`);
  }
  // The model would write these into public notes: what was never said, and the names of those whom nobody named.
  expect(sent(server)).not.toMatch(/HIDDEN-(IN-TRANSCRIPT|FOLDER|ARC)/);
});

test("a transcript in a private folder is not sent", async () => {
  const { vault, server } = await setUp(careful, { ...SECRETS, "npcs/unmet/game.txt": TRANSCRIPT });
  const { code, stderr } = await cli(vault, ["debrief", "npcs/unmet/game.txt", ...server.flags()]);
  expect([code, server.requests]).toEqual([1, []]);
  expect(stderr).toContain("All of game.txt is private");
});

test("the command line says where the text goes and how much, ahead of the first request", async () => {
  const { server, debrief } = await setUp();
  const { stderr } = await debrief();
  expect(stderr).toMatch(
    new RegExp(`Goes to +test-model at ${new URL(server.url).host} .*on this device[^]*Reading the`),
  );
  const told = Number(/About ([\d,]+) tokens/.exec(stderr)![1].replace(",", ""));
  const characters = server.requests.reduce((sum, { prompt }) => sum + prompt.length, 0);
  expect(characters / told).toSatisfy((ratio) => ratio > 2 && ratio < 4.5);
});

test("the command line ignores the plugin's provider", async () => {
  const { vault, server } = await setUp();
  const model = { provider: "ollama", servers: { ollama: { baseUrl: server.url, model: "test-model" } } };
  vault.write({ [SETTINGS]: JSON.stringify({ model }) });
  expect((await cli(vault, ["debrief", "game.txt"])).code).toBe(0);
  expect(server.requests).toEqual([]);
});

test("a key that the server repeats reaches no note, cache or output", async () => {
  const key = "sk-test-0123456789abcdef";
  const reading = scene(said(2, "You reach Millrace at dusk", `They came with ${key}.`));
  const { vault, debrief } = await setUp(() => reading);
  const { stdout, stderr } = await debrief(["--apply"], { SESSION_DEBRIEF_API_KEY: key });
  const stored = [...Object.values(vault.files()), ...savedAnswers(vault).map((path) => vault.read(path))];
  expect(stored.join()).toContain("They came with [key]");
  expect([stdout, stderr, ...stored].join()).not.toContain(key);
});

test("a turn that is off the record is not sent, not even as a possible name", async () => {
  const { server, run, job } = await runLoop(careful);
  await run({}, await offRecord(job, [RENT_TURN]));
  expect(server.requests).toHaveLength(1);
  expect(sent(server)).not.toMatch(/Przemek|landlord/);
});

test("a turn that goes off the record after the model has read it leaves the findings", async () => {
  const reading = {
    ...READING,
    ...scene(...EVENTS, said(9, "Remind me to draw the cellar map", "The landlord came up.")),
    entities: [entity("Przemek", "npc", said(8, "My landlord Przemek is raising the rent", "He raises the rent."))],
    title: "Przemek Strikes",
  };
  const { job, run } = await runLoop(() => reading);
  await run();
  expect(JSON.stringify((await job.review({})).plan)).toMatch(/Przemek Strikes[^]*landlord/);

  const review = await job.review(await offRecord(job, [RENT_TURN]));
  expect(JSON.stringify(review)).not.toMatch(/Przemek|landlord/);
  expect(JSON.stringify(review.plan)).toContain("200 pips");
  expect(review.warnings).toContainEqual(expect.stringContaining("had already read"));
});

import { describe, expect, test } from "vitest";
import { Searcher } from "../../plugin/src/shell/search";
import { cli, cliOk, open, tempVault } from "../support";
import { modelServer, Raw } from "../support/model-server";
import { ADD, CHAT, search, written } from "./logs";

const labels = (hits) => hits.map((hit) => hit.label);
const DAY = "2025-01-01";
const WIKI = {
  "campaign-context.md": "---\nplayers:\n  - { name: Ben, character: Tansy, aliases: [Thistle] }\n---\n",
  "npcs/odo-quillon.md": `---\naliases: [the Toll Keeper]\n---\n# Odo Quillon\n\nOne-eyed.\n\n## History\n\n### Session 002\n\n- Sold a lantern.\n\n## DM Secrets\n\nHe drowned the miller.\n`,
  "sessions/session-002-recap.md":
    "---\ndate: 2024-11-09\n---\n# Session 002 — Millrace\n\n## Recap\n\n- The wheel stood still.\n",
  "recall/a.md": written([
    ["Crossing fee", "finding", DAY, "Odo wants twenty pips."],
    ["Oath", "decision", DAY, "Tansy swore to find the baker."],
    ["Horses", "state", DAY, "Both mares are lame."],
  ]),
};

describe("by words", () => {
  test("a unit comes with its State, Ref, date and source", async () => {
    const vault = tempVault({ "chat.md": CHAT });
    await cliOk(vault, ADD);
    const [hit] = await search(vault, "what do we know about the fonts?");
    expect(hit).toMatchObject({ state: "The footer is set in Lato.", ref: "chat.md", date: "2025-03-15" });
    expect(hit.sources).toEqual(["chat.md"]);
    expect(vault.read(hit.path).split("\n")[hit.line - 1]).toBe(`### Thread: ${hit.label}`);
    expect(await cliOk(vault, ["recall", "search", "font", "--context"])).toBe(`${hit.context}\n`);
    expect((await cli(vault, ["recall", "search", "zeppelin"])).stderr).toBe("Nothing matches.\n");
  });

  test("a unit is found by an alias that it does not hold", async () => {
    const vault = tempVault({ ...WIKI, "Kubernetes.md": "---\naliases: [k8s]\n---\n" });
    vault.write({ "b.md": written([["Cluster", "state", DAY, "Kubernetes is upgraded."]]) });
    expect(labels(await search(vault, "toll keeper"))).toEqual(["Odo Quillon", "Crossing fee"]);
    expect(labels(await search(vault, "Thistle"))).toEqual(["Oath"]);
    expect(labels(await search(vault, "k8s"))).toEqual(["Cluster"]);
  });

  test("recaps and entity notes say in which session, and on which day", async () => {
    const vault = tempVault(WIKI);
    const when = { ref: "Session 2", date: "2024-11-09" };
    expect(await search(vault, "wheel")).toMatchObject([{ type: "recap", state: "The wheel stood still.", ...when }]);
    expect(await search(vault, "lantern")).toMatchObject([{ type: "entity", state: "Sold a lantern.", ...when }]);
    expect(labels(await search(vault, "Odo", ["--type", "finding"]))).toEqual(["Crossing fee"]);
  });

  test("an unfinished or misspelt word still finds its unit", async () => {
    for (const query of ["cros", "twanty"])
      expect(labels(await search(tempVault(WIKI), query))).toEqual(["Crossing fee"]);
  });

  test("age lowers a unit by its type but never hides it, and a campaign does not age", async () => {
    const types = ["state", "open-thread", "decision", "finding"];
    const vault = tempVault({
      "a.md": written(types.map((type, at) => [`T${at}`, type, DAY, `The cache is cold${at}.`])),
      "b.md": written([["Ancient", "finding", "1999-01-01", "The cache is old."]]),
      "c.md": written([["Game", "state", "1999-01-01", "The cache is buried."]], "source_kind: game\n"),
    });
    const searcher = new Searcher(open(vault).workspace);
    await searcher.refresh(DAY);
    const { hits } = await searcher.find({ query: "cache", today: "2025-03-01", limit: 10 });
    expect(labels(hits)).toEqual(["Game", "T3", "T2", "T1", "T0", "Ancient"]);
  });

  test("only a note that changed is read again", async () => {
    const vault = tempVault(WIKI);
    const { workspace } = open(vault);
    const find = async (query: string) => {
      await workspace.load("");
      const { hits, notesRead } = await workspace.engine.call("search", { query, today: DAY, limit: 10 });
      return [labels(hits), notesRead];
    };
    expect(await find("mares")).toEqual([["Horses"], 4]);
    vault.write({ "recall/a.md": written([["Mules", "state", DAY, "They were traded for ponies."]]) });
    expect(await find("mares")).toEqual([[], 1]);
    expect(await find("ponies")).toEqual([["Mules"], 0]);
    await workspace.files.swap("recall/a.md", vault.read("recall/a.md"), null);
    expect(await find("ponies")).toEqual([[], 0]);
  });
});

describe("by meaning", () => {
  const vectorOf = (text: string) => (/mares|steed/.test(text) ? [1, 0, 0.1] : [0, 1, 0.1]);
  const embedder = () =>
    modelServer(({ body, path }) => {
      const vectors = body.input.map(vectorOf);
      const data = vectors.map((embedding, index) => ({ embedding, index }));
      return new Raw(200, path === "/api/embed" ? { embeddings: vectors } : { data });
    });
  const sent = (server) => server.requests.splice(0).flatMap((request) => request.body.input);

  test.each(["ollama", "compatible"])("%s finds a unit with none of the query's words", async (provider) => {
    const [vault, server] = [tempVault(WIKI), await embedder()];
    expect(await search(vault, "steed")).toEqual([]);
    expect((await search(vault, "steed", server.flags(provider)))[0].label).toBe("Horses");
    expect(labels(await search(vault, "steed oath", server.flags(provider))).slice(0, 2)).toEqual(["Oath", "Horses"]);
  });

  test("private text is not sent, and is still found by its words", async () => {
    const secret = written([["Twist", "finding", DAY, "The baker is a spy."]], "private: true\n");
    const [vault, server] = [tempVault({ ...WIKI, "recall/b.md": secret }), await embedder()];
    expect((await search(vault, "drowned", server.flags()))[0].state).toBe("He drowned the miller.");
    expect(sent(server).join()).not.toMatch(/miller|spy/);
    await search(vault, "x", [...server.flags(), "--allow-private"]);
    expect(sent(server).join()).toMatch(/miller/);
  });

  test("only what changed is embedded again, unless the cache is of another version", async () => {
    const [vault, server] = [tempVault(WIKI), await embedder()];
    await search(vault, "steed", server.flags());
    const all = sent(server);
    vault.write({ "recall/a.md": WIKI["recall/a.md"].replace("lame", "rested") });
    await search(vault, "steed", server.flags());
    expect(sent(server)).toEqual(["Horses. Both mares are rested.", "steed"]);

    const cache = ".session-debrief/recall/embeddings.json";
    vault.write({ [cache]: vault.read(cache).replace('"version":1', '"version":2') });
    await search(vault, "steed", server.flags());
    expect(sent(server)).toHaveLength(all.length);
  });
});

import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { NodeFiles } from "../../plugin/cli/vault/node-files.mts";
import { tempVault } from "../support";
import { applierOn, change, plan } from "./scene";

const listed = async (files: NodeFiles) => (await files.list()).map((file) => file.path).sort();

test("hidden folders are not listed", async () => {
  const vault = tempVault({ "a/b.md": "", "map.png": "", ".trash/c.md": "", "a/.git/d": "" });
  expect(await listed(new NodeFiles(vault.root))).toEqual(["a/b.md", "map.png"]);
});

test("the trash never overwrites what is in it", async () => {
  const vault = tempVault({ "a/x.md": "first", "b/x.md": "second" });
  await applierOn(vault).apply(plan(change("a/x.md", "first", null), change("b/x.md", "second", null)));
  expect([vault.read(".trash/x.md"), vault.read(".trash/x 2.md")]).toEqual(["first", "second"]);
});

test("a new note never replaces or joins its case variant", async () => {
  const vault = tempVault({ "Edda.md": "Mine." });
  const created = await new NodeFiles(vault.root).swap("edda.md", null, "New.").catch((error) => error.message);
  expect([false, 'its name clashes with "Edda.md" in the same folder']).toContain(created);
  expect(vault.files()).toEqual({ "Edda.md": "Mine." });
});

test("a file or a folder in the way is reported, and the rest is rolled back", async () => {
  const vault = tempVault({ npcs: "A file.", "recap.md/inner.md": "In a folder." });
  const before = vault.state();
  for (const path of ["npcs/edda.md", "recap.md"]) {
    const blocked = plan(change("new/a.md", null, "x"), change(path, null, "x"));
    await expect(applierOn(vault).apply(blocked)).rejects.toThrow(new RegExp(`^Could not write ${path}.*as they were`));
    expect(vault.state()).toEqual(before);
  }
});

// Windows has no modes, and makes links only for administrators.
describe.skipIf(process.platform === "win32")("modes and links", () => {
  test("a note keeps its mode", async () => {
    const vault = tempVault({ "a.md": "old" });
    chmodSync(vault.path("a.md"), 0o600);
    await new NodeFiles(vault.root).swap("a.md", "old", "new");
    expect([vault.read("a.md"), statSync(vault.path("a.md")).mode & 0o777]).toEqual(["new", 0o600]);
  });

  test("a link within the vault stays a link", async () => {
    const vault = tempVault({ "real.md": "old" });
    symlinkSync("real.md", vault.path("link.md"));
    await new NodeFiles(vault.root).swap("link.md", "old", "new");
    expect([vault.read("real.md"), lstatSync(vault.path("link.md")).isSymbolicLink()]).toEqual(["new", true]);
  });

  test.each([
    ["npcs", "", change("npcs/new/b.md", null, "x")],
    ["npcs", "", change("npcs/a.md", "outside", "x")],
    ["a.md", "a.md", change("a.md", "outside", "x")],
    [".session-debrief", "", change("b.md", null, "x")],
  ])("nothing is written through the link %s, which leaves the vault", async (link, target, edit) => {
    const [vault, outside] = [tempVault(), tempVault({ "a.md": "outside" })];
    symlinkSync(outside.path(target), vault.path(link));
    await expect(applierOn(vault).apply(plan(edit))).rejects.toThrow("leads out of the vault");
    expect([readdirSync(outside.root), outside.read("a.md")]).toEqual([["a.md"], "outside"]);
  });

  test("listing follows a link to a folder elsewhere, but not a loop or a broken one", async () => {
    const [vault, outside] = [tempVault({ "a/b.md": "" }), tempVault({ "c.md": "" })];
    symlinkSync(outside.root, vault.path("shared"));
    symlinkSync(vault.root, vault.path("a/loop"));
    symlinkSync(outside.root, outside.path("again"));
    symlinkSync("nowhere", vault.path("broken.md"));
    expect(await listed(new NodeFiles(vault.root))).toEqual(["a/b.md", "shared/c.md"]);
  });
});

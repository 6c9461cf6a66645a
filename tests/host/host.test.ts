import { expect, test } from "vitest";
import { useObsidian } from ".";

const app = useObsidian();

test("create refuses an existing file, a case variant and a missing folder", async () => {
  await app.start({ files: { "Mira.md": "old" } });
  const outcomes = await app.page.evaluate(async () => {
    const paths = ["Mira.md", "mira.md", "nowhere/Mira.md", "Tam.md"];
    const tries = await Promise.allSettled(paths.map((path) => window.host.app.vault.create(path, "new")));
    return tries.map((attempt) => attempt.status);
  });
  expect(outcomes).toEqual(["rejected", "rejected", "rejected", "fulfilled"]);
  expect(await app.files()).toEqual({ "Mira.md": "old", "Tam.md": "new" });
});

test("the vault lists no hidden folder or unsupported file, and reading strips a byte order mark", async () => {
  await app.start({ files: { "a.md": "\uFEFFtext", "b.vtt": "", ".secret/c.md": "" } });
  const seen = await app.page.evaluate(() => {
    const { vault } = window.host.app;
    return Promise.all(vault.getFiles().map(async (file) => [file.path, await vault.read(file)]));
  });
  expect(seen).toEqual([["a.md", "text"]]);
});

test("an editor saves late, and the disk outlives a restart", async () => {
  await app.start({ files: { "a.md": "old" } });
  await app.openFile("a.md");
  const atOnce = await app.editor().evaluate((area: HTMLTextAreaElement) => {
    area.value = "new";
    area.trigger("input");
    return window.host.disk.read("a.md");
  });
  expect(atOnce).toBe("old");
  await expect.poll(() => app.read("a.md")).toBe("new");
  await app.restart();
  expect(await app.files()).toEqual({ "a.md": "new" });
});

test("reading view renders links, tasks, callouts and footnotes", async () => {
  const note = "---\na: b\n---\n# Title\n[[b|Bee]][^1]\n\n- [ ] task\n\n> [!note] Mind\n> this\n\n[^1]: Quote";
  await app.start({ files: { "notes/a.md": note, "b.md": "" } });
  await app.openFile("notes/a.md", "preview");
  expect(await app.page.locator(".task-list-item, .callout, .footnotes").count()).toBe(3);
  await app.screenshot("reading-view");
  await app.page.getByText("Bee").click();
  await expect.poll(() => app.activeFile()).toBe("b.md");
});

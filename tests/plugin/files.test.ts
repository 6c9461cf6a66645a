import { describe, expect, test } from "vitest";
import { DATA_FILE, useObsidian } from "../host";
import { partsLoader } from "./parts";

const app = useObsidian();
const loadParts = partsLoader("host/obsidian-files");

async function start(files: Record<string, string>, options = {}) {
  await app.start({ files, autosave: false, ...options });
  await loadParts(app);
  await app.page.evaluate(() => void (window.files = new parts.ObsidianFiles(host.app)));
}

const swap = (...edit: (string | null)[]) => app.page.evaluate((edit) => files.swap(...edit), edit);
const list = () => app.page.evaluate(() => files.list());
const read = async (path: string) => {
  const bytes = await app.page.evaluate((path) => files.read(path), path);
  return bytes && Buffer.from(bytes).toString();
};

describe("a note on disk", () => {
  test("keeps its byte order mark and line ends, open or not", async () => {
    const [one, two, three] = ["\uFEFFone\r\n", "\uFEFFone\r\ntwo\r\n", "\uFEFFthree\r\n"];
    await start({ "a.md": one });
    expect(await read("a.md")).toBe(one);
    expect(await swap("a.md", one, two)).toBe(true);
    await app.openFile("a.md");
    expect(await read("a.md")).toBe(two);
    expect(await swap("a.md", two, three)).toBe(true);
    expect(await read("a.md")).toBe(three);
    expect(await app.files()).toEqual({ "a.md": three });
    expect(await app.editor().inputValue()).toBe("three\n");
  });

  test("is not written unless it is as expected", async () => {
    await start({ "a.md": "\uFEFFnow" });
    const edits = [
      ["a.md", "then", "new"],
      ["a.md", "now", "new"],
      ["a.md", null, "new"],
      ["a.md", "then", null],
      ["b.md", "then", "new"],
    ];
    for (const edit of edits) expect(await swap(...edit)).toBe(false);
    expect(await app.page.evaluate(() => host.disk.writes)).toEqual([]);
  });

  test("is not written when it changes between the check and the write", async () => {
    await start({ "a.md": "old" });
    await app.page.evaluate(() => {
      const process = host.disk.process.bind(host.disk);
      host.disk.process = (path, change) => {
        host.disk.put(path, new TextEncoder().encode("\uFEFFsynced"));
        return process(path, change);
      };
    });
    expect(await swap("a.md", "old", "new")).toBe(false);
    expect(await app.files()).toEqual({ "a.md": "\uFEFFsynced" });
  });

  test("is created with its folders, never over a case variant, and is deleted into the trash", async () => {
    await start({ "Mira.md": "mine" });
    expect(await read("mira.md")).toBeNull();
    await expect(swap("mira.md", null, "new")).rejects.toThrow("letter case");
    expect(await swap("a/b/c.md", null, "new")).toBe(true);
    expect(await swap("Mira.md", "mine", null)).toBe(true);
    expect(await app.files({ hidden: true })).toEqual({
      [DATA_FILE]: expect.any(String),
      "a/b/c.md": "new",
      ".trash/Mira.md": "mine",
    });
  });

  test("is not created through a folder name in the wrong case, where it could not be found again", async () => {
    await start({ "NPCs/Mira.md": "mine" });
    await expect(swap("npcs/tam.md", null, "new")).rejects.toThrow(/NPCs.*letter case/);
    expect(await app.files()).toEqual({ "NPCs/Mira.md": "mine" });
  });
});

describe("unsaved text", () => {
  async function typed() {
    await start({ "a.md": "top\nbottom\n" });
    await app.openFile("a.md");
    const [before] = await list();
    await app.editor().fill("top\ntyped\nbottom\n");
    return before;
  }

  test("changes the stamp, is what is read, and is never overwritten", async () => {
    const before = await typed();
    expect(await list()).not.toEqual([before]);
    expect(await read("a.md")).toBe("top\ntyped\nbottom\n");
    expect(await swap("a.md", "top\nbottom\n", "new")).toBe(false);
    expect(await swap("a.md", "top\nbottom\n", null)).toBe(false);
    expect(await app.editor().inputValue()).toBe("top\ntyped\nbottom\n");
  });

  test("is built on by a plan that has seen it, and the cursor stays", async () => {
    await typed();
    await app.editor().evaluate((area) => area.setSelectionRange(6, 6));
    expect(await swap("a.md", "top\ntyped\nbottom\n", "top\ntyped\nbottom\nadded\n")).toBe(true);
    expect(await app.read("a.md")).toBe("top\ntyped\nbottom\nadded\n");
    expect(await app.editor().evaluate((area) => area.selectionStart)).toBe(6);
  });

  test("gives way to an exact earlier text when the user agrees to that", async () => {
    await typed();
    expect(await swap("a.md", "top\ntyped\nbottom\n", "\uFEFFfirst\r\n")).toBe(true);
    expect(await app.read("a.md")).toBe("\uFEFFfirst\r\n");
  });

  test("is as it was after a write that fails", async () => {
    await typed();
    await app.failWrites();
    await expect(swap("a.md", "top\ntyped\nbottom\n", "new")).rejects.toThrow("no space");
    expect(await app.editor().inputValue()).toBe("top\ntyped\nbottom\n");
  });
});

test.each([true, false])("hidden file types are listed, read and written (indexed: %s)", async (allFileTypes) => {
  await start({ "a.md": "", "logs/b.vtt": "cues", ".git/c.txt": "", "logs/.DS_Store": "" }, { allFileTypes });
  expect(await read("logs/b.vtt")).toBe("cues");
  expect((await list()).map(({ path }) => path).sort()).toEqual(["a.md", "logs/b.vtt"]);
  expect(await swap("d.txt", null, "one")).toBe(true);
  expect(await swap("d.txt", "one", "two")).toBe(true);
  expect(await swap("logs/b.vtt", "cues", null)).toBe(true);
  expect((await list()).map(({ path }) => path).sort()).toEqual(["a.md", "d.txt"]);
  expect(await app.files({ hidden: true })).toMatchObject({ "d.txt": "two", ".trash/b.vtt": "cues" });
});

test("a folder is removed only when nothing is in it, seen or not", async () => {
  await start({ "full/b.vtt": "", "empty/a.md": "" });
  await app.write("empty/a.md", null);
  const left = await app.page.evaluate(async () => {
    for (const folder of ["full", "empty", "missing"]) await files.removeEmptyFolder(folder);
    return [await files.isFolder("full"), await files.isFolder("empty")];
  });
  expect(left).toEqual([true, false]);
});

test("the store makes its folders, and takes a missing file calmly", async () => {
  await start({});
  const seen = await app.page.evaluate(async () => {
    const { store } = files;
    const missing = [await store.read("a/b.json"), await store.list("a"), await store.remove("a/b.json")];
    await Promise.all([store.write("a/b.json", "one"), store.write("a/c.json", "two")]);
    await store.remove("a/c.json");
    return [...missing, await store.read("a/b.json"), await store.list("a")];
  });
  expect(seen).toEqual([null, [], undefined, "one", ["b.json"]]);
});

import type * as State from "@codemirror/state";
import type * as View from "@codemirror/view";
import { describe, expect, test } from "vitest";
import { blockWithId } from "../../plugin/src/ui/transcript/citation";
import { useObsidian } from "../host";
import { accept, RECAP, startReview } from "./example";
import { screenshots, turn } from "./helpers";

const app = useObsidian();
const picked = () => app.page.getByRole("option", { selected: true });

const SPOKEN = ["Welcome back.", "I am Oren Pike, and I run the ferry.", "We pay him.", "He rows you across."];
const FORMATS = {
  "a.txt": SPOKEN.map((text, index) => `${index % 2 ? "GM" : "Dana"}: ${text}\n`).join(""),
  "a.vtt": `WEBVTT\n\n${SPOKEN.map((text, index) => `00:0${index}:00.000 --> 00:0${index}:05.000\n<v ${index % 2 ? "GM" : "Dana"}>${text}\n\n`).join("")}`,
  "a.json": JSON.stringify({
    segments: SPOKEN.map((text, index) => ({ start: 60 * index, end: 60 * index + 5, speaker: `S${index % 2}`, text })),
  }),
};

function recap(source: string | string[], footnote = "“I am [[oren|Oren Pike]], and I run…” — GM, 1:00, Zeile 2") {
  return `---\nsource: ${JSON.stringify(source)}\n---\n\nThey met a ferryman.[^k3f9]\n\n[^k3f9]: ${footnote}\n`;
}

async function readRecap(files: Record<string, string>) {
  await app.start({ files: { "oren.md": "", ...files } });
  await app.openFile("recap.md", "preview");
}

/** The host's own editor is a text area, so the plugin's extensions get a real one beside it. */
function editInCodeMirror(path: string, doc: string) {
  return app.page.evaluate(
    ([path, doc]) => {
      const { EditorView } = window.host.modules["@codemirror/view"] as typeof View;
      const { editorInfoField } = window.host.modules.obsidian as { editorInfoField: State.StateField<unknown> };
      const file = editorInfoField.init(() => ({ file: { path } }));
      const extensions = [file, EditorView.lineWrapping, ...(window.host.app.editorExtensions as State.Extension[])];
      new EditorView({ doc, extensions, parent: document.querySelector(".nav-files-container") as Element });
    },
    [path, doc] as const,
  );
}

describe("a mark that links a session's record", () => {
  const RECORD = `---\ntype: session record\nsource: a.vtt\n---\n\nFor [[recap]].\n
“I run the ferry.” — GM, 1:00 ^k3f9\n\n“We pay him.” — Sefa, 2:00 ^m2aa\n`;
  const NOTE = "A ferryman.[[the record#^k3f9|¶]] Paid.[¶](the%20record.md#^m2aa) Lost.[[the record#^gone|¶]]\n";
  const files = { ...FORMATS, "the record.md": RECORD, "oren.md": NOTE, "recap.md": "---\nsource_hash: a\n---\n" };
  const marks = () => app.page.locator(".debrief-mark");

  test("opens the transcript in Reading view; with Ctrl, or without its quote, it is a link like any other", async () => {
    await app.start({ files });
    await app.openFile("oren.md", "preview");
    await marks().nth(0).click();
    await picked().getByText("I run the ferry.").waitFor();
    await marks().nth(1).dispatchEvent("click");
    await picked().getByText("We pay him.").waitFor();
    expect(await marks().nth(0).getAttribute("data-href")).toBe("the record#^k3f9");
    for (const press of [
      () =>
        marks()
          .nth(0)
          .click({ modifiers: ["Control"] }),
      () => marks().nth(2).click(),
    ]) {
      await app.start({ files });
      await app.openFile("oren.md", "preview");
      await press();
      await expect.poll(() => app.activeFile()).toBe("the record.md");
    }
  });

  test("opens it while editing, by a click or by the command", async () => {
    await app.start({ files });
    await app.openFile("oren.md");
    await app.editor().evaluate((area: HTMLTextAreaElement) => area.setSelectionRange(0, 0));
    await app.runCommand("open-citation");
    await picked().getByText("I run the ferry.").waitFor();
    await editInCodeMirror("oren.md", NOTE);
    await marks().nth(1).click();
    await picked().getByText("We pay him.").waitFor();
  });

  test("so does a quote in the record, in both views", async () => {
    await app.start({ files });
    await app.openFile("the record.md", "preview");
    await editInCodeMirror("the record.md", RECORD);
    await app.page.locator(".cm-line").getByText("“I run the ferry.”").dispatchEvent("click");
    await picked().getByText("I run the ferry.").waitFor();
    await app.page.locator("p", { hasText: "We pay him." }).dispatchEvent("click");
    await picked().getByText("We pay him.").waitFor();
  });
});

test("every citation of a real recap opens its own turn", async () => {
  await startReview(app);
  await accept(app);
  await app.press("Done");
  await app.openFile(RECAP, "preview");
  const marks = app.page.locator(".debrief-mark");
  await marks.last().scrollIntoViewIfNeeded();
  await screenshots(app, "citations");
  const ids = [...((await app.read(RECAP)) ?? "").matchAll(/#\^(\w+)\\?\|¶/g)].map(([, id]) => id ?? "");
  const record = (await app.read("sessions/records/session-003-record.md")) ?? "";
  expect(ids.length).toBeGreaterThan(3);
  expect(await marks.count()).toBe(ids.length);
  for (const [index, id] of ids.entries()) {
    await marks.nth(index).dispatchEvent("click");
    await picked()
      .getByText(`line ${blockWithId(record, id)?.line}`, { exact: true })
      .waitFor();
    expect(await picked().locator("mark").count()).toBe(1);
  }
  await screenshots(app, "transcript-view");
});

test.each(Object.entries(FORMATS))("a citation finds its turn in %s, whatever its line", async (name, text) => {
  await readRecap({ "recap.md": recap(name), [name]: text });
  await app.page.getByRole("link", { name: "Open the transcript at Zeile 2" }).press("Enter");
  expect(await picked().locator("mark").innerText()).toBe("I am Oren Pike, and I run");
  expect(await app.read(name)).toBe(text);
});

test("the mark in the text opens it too, in the second of two files; a name in the quote keeps its link", async () => {
  await readRecap({ "recap.md": recap(["0.txt", "a.txt"]), "0.txt": "GM: Hello.\nDana: Hi.\n", ...FORMATS });
  await app.page.getByRole("link", { name: "[1]" }).click();
  expect(await picked().innerText()).toContain("I run the ferry");
  await app.openFile("recap.md", "preview");
  await app.page.getByRole("link", { name: "Oren Pike" }).click();
  await expect.poll(() => app.activeFile()).toBe("oren.md");
});

test("in any other note, a citation opens the transcript of the recap that its block links", async () => {
  const linked = (source: string) => `---\nsource: ${source}\nsource_hash: abc\n---\n`;
  const note = `---\nsource: A rulebook\n---
### Session 001\n\nFrom [[first|The Ferry]].\n\n- He was paid.[^aaaa]
### [Session 2](second.md)\n\n- He waved, unlike in [[first]].[^bbbb]
### Rumours\n\n- He sings.[^cccc]\n
[^aaaa]: “We pay him.” — Dana, line 3\n[^bbbb]: “He waves.” — GM, line 1\n[^cccc]: “La la.” — GM, line 9\n`;
  const files = { "first.md": linked("a.txt"), "second.md": linked("b.txt"), "b.txt": "GM: He waves.\nDana: Bye.\n" };
  await app.start({ files: { ...FORMATS, ...files, "oren.md": note } });
  await app.openFile("oren.md", "preview");
  const click = (text: string) => app.page.locator(".debrief-citation", { hasText: text }).dispatchEvent("click");
  await click("line 3");
  await picked().getByText("We pay him.").waitFor();
  await click("line 1");
  await picked().getByText("He waves.").waitFor();
  await click("line 9");
  await app.notice("links no recap");
});

test("a missing transcript, or a missing quote, is explained", async () => {
  await readRecap({ "recap.md": recap("a.txt", "“Dragons attack” — GM, line 3") });
  await app.page.locator(".debrief-citation").click();
  expect(await app.page.getByRole("alert").innerText()).toContain("a.txt is not in the vault");
  await app.write("a.txt", FORMATS["a.txt"]);
  await app.page.locator(".debrief-citation").dispatchEvent("click");
  expect(await picked().innerText()).toContain("We pay him.");
  await app.page.getByText("The quote is not in this transcript").waitFor();
});

test("while editing, a command opens the citation at the cursor, and so does a click on its line number", async () => {
  const note = recap("a.txt");
  await app.start({ files: { "recap.md": note, ...FORMATS } });
  await app.openFile("recap.md");
  const moveTo = (at: number) =>
    app.editor().evaluate((area: HTMLTextAreaElement, at) => area.setSelectionRange(at, at), at);
  await moveTo(0);
  expect(await app.commands()).not.toContain("open-citation");
  await moveTo(note.indexOf("ferryman"));
  await app.runCommand("open-citation");
  expect(await picked().innerText()).toContain("I run the ferry");

  await editInCodeMirror("recap.md", recap("a.txt", "“He rows you \\*across” — GM, line 4"));
  await app.page.locator(".cm-line .debrief-citation", { hasText: /^line 4$/ }).click();
  await picked().getByText("He rows you across").waitFor();
});

test("of 5,000 turns only those near the view are drawn, and all can be reached", async () => {
  const long = Array.from({ length: 5000 }, (_, index) => `${index % 2 ? "GM" : "Dana"}: This is turn ${index + 1}.\n`);
  await readRecap({ "recap.md": recap("a.txt", "“This is turn 4321.” — Dana, line 4321"), "a.txt": long.join("") });
  const isInView = (text: string) =>
    turn(app, text).evaluate(
      (row) => row.getBoundingClientRect().top > 0 && row.getBoundingClientRect().top < innerHeight,
    );
  await app.page.locator(".debrief-citation").click();
  expect(await isInView("turn 4321.")).toBe(true);
  expect(await app.page.getByRole("option").count()).toBeLessThan(400);

  await app.page.getByRole("searchbox").fill("TURN 77.");
  expect(await isInView("turn 77.")).toBe(true);
  await app.page.getByRole("listbox").press("End");
  expect(await isInView("turn 5000.")).toBe(true);
  await app.page.getByRole("listbox").evaluate((list) => (list.scrollTop = list.scrollHeight / 2));
  await turn(app, "turn 2500.").waitFor();
});

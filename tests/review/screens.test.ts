import { describe, expect, test } from "vitest";
import type { Decisions } from "#core";
import { useObsidian } from "../host";
import { focused, planned, row, screenshots, tab, turn } from "./helpers";
import { change, groupOf, item, loadScreens, openScripted, planOf, turnsOf } from "./scripted";

const app = useObsidian();

/** A list of items, and one note that holds the ticked ones. */
function listing(decisions: Decisions, ids = ["one", "two", "three"]) {
  const items = ids.map((id) => item(id, decisions));
  const note = items.filter(({ selected }) => selected).map(({ text }) => `- ${text}\n`);
  return {
    groups: [groupOf("Events", items, { adds: "event" })],
    plan: planOf(change("list.md", null, note.join(""))),
  };
}

const preview = () => app.page.locator(".debrief-preview");
const applied = () => app.page.evaluate(() => window.scripted.applied);

describe("planning", () => {
  test("drops a reply that later decisions have overtaken, and accepts only the latest plan", async () => {
    await app.start();
    const held: (() => void)[] = [];
    let holding = false;
    await openScripted(app, {
      plan: async (decisions) => {
        if (holding) await new Promise<void>((release) => held.push(release));
        return listing(decisions);
      },
    });
    holding = true;
    await row(app, "one").getByRole("checkbox").uncheck();
    await row(app, "two").getByRole("checkbox").uncheck();
    await app.page.keyboard.press("Control+Enter");
    held[0]?.();
    await expect.poll(() => held.length).toBe(2);
    expect(await preview().getByRole("listitem").allInnerTexts()).toEqual(["one", "two", "three"]);
    expect(await applied()).toEqual([]);

    holding = false;
    held[1]?.();
    await app.page.getByText("Scripted work done").waitFor();
    expect((await applied()).map((plan) => plan.changes[0]?.after)).toEqual(["- three\n"]);
  });

  test("a failed plan blocks the accept until it succeeds", async () => {
    await app.start();
    let broken = false;
    await openScripted(app, {
      plan: (decisions) => (broken ? Promise.reject(new Error("list.md is not UTF-8.")) : listing(decisions)),
    });
    broken = true;
    await row(app, "one").getByRole("checkbox").uncheck();
    expect(await app.page.getByRole("alert").innerText()).toContain("list.md is not UTF-8.");
    await app.page.keyboard.press("Control+Enter");
    broken = false;
    await app.press("Try again");
    await planned(app);
    expect(await applied()).toEqual([]);
    expect(await preview().getByRole("listitem").allInnerTexts()).toEqual(["two", "three"]);
  });

  test("a header action sees what is off the record, and the review plans again after it", async () => {
    await app.start();
    let seen: string[] | undefined;
    await openScripted(app, {
      turns: turnsOf(6),
      plan: (decisions) => listing(decisions, seen ? ["from the model"] : ["one"]),
      action: { label: "Read with a model", run: (decisions) => (seen = decisions.marks) },
    });
    await tab(app, "Transcript");
    await turn(app, "turn 2.").click();
    await turn(app, "turn 4.").click({ modifiers: ["Shift"] });
    await app.press("Off the record");
    await app.press("Read with a model");
    await row(app, "from the model").waitFor();
    expect(seen).toEqual(["turn 2", "turn 3", "turn 4"]);
  });

  test("with 500 items, a decision touches only its own row and keeps focus, scroll and caret", async () => {
    await app.start();
    const ids = Array.from({ length: 500 }, (_, index) => `event ${index}`);
    await openScripted(app, { plan: (decisions) => listing(decisions, ids) });
    const list = app.page.locator(".is-findings .debrief-scroll");
    await row(app, /^event 400$/)
      .getByRole("checkbox")
      .focus();
    const scrolled = await list.evaluate((element) => element.scrollTop);
    const touched = await list.evaluateHandle((element) => {
      const rows = new Set<Element | null | undefined>();
      const note = ({ target }: MutationRecord) => rows.add(target.parentElement?.closest("li"));
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      const items = element.querySelector("ul") as Element;
      new MutationObserver((records) => records.forEach(note)).observe(items, everything);
      return rows;
    });

    await app.page.keyboard.press("Enter");
    await app.page.keyboard.press("Home");
    await app.page.keyboard.type("Big ");
    await planned(app);
    await app.page.keyboard.type("bad ");
    await app.page.keyboard.press("Enter");
    await planned(app);
    expect(await focused(app)).toBe("Big bad event 400");
    expect(await preview().innerText()).toContain("Big bad event 400");
    expect(await touched.evaluate((rows) => rows.size)).toBe(1);
    expect(scrolled).toBeGreaterThan(5000);
    expect(await list.evaluate((element) => element.scrollTop)).toBe(scrolled);
  });
});

describe("a workflow with less to show", () => {
  test("only a file: its diff, with the unchanged lines folded and the changed words marked", async () => {
    await app.start();
    const lines = Array.from({ length: 30 }, (_, index) => `Line ${index + 1}\r\n`).join("");
    const [before, after] = [`${lines}We met Oren here.\r\n`, `${lines}We met [[Oren]] here.\r\n`];
    await openScripted(app, {
      plan: () => ({ warnings: ["Mind this."], plan: planOf(change("a.md", before, after)) }),
    });
    await screenshots(app, "single");
    expect(await app.page.getByRole("tab").count()).toBe(0);
    expect(await app.modal().innerText()).toContain("Mind this.");
    const shown = app.page.locator(".debrief-diff-line");
    expect(await shown.allInnerTexts()).toEqual(["Line 29", "Line 30", "We met Oren here.", "We met [[Oren]] here."]);
    expect(await app.page.locator("ins mark").allInnerTexts()).toEqual(["[[", "]]"]);
    await app.press("28 unchanged lines");
    expect(await shown.count()).toBe(32);
  });

  test("no changes: the report says why, and there is nothing to accept", async () => {
    await app.start();
    const sections = [{ heading: "", lines: [{ path: "a.md", text: "Every name is linked." }], copy: null }];
    await openScripted(app, {
      plan: () => ({ plan: { ...planOf(), report: { title: "Nothing to link", sections } } }),
    });
    await screenshots(app, "nothing");
    expect(await app.modal().innerText()).toMatch(/Nothing to link\s+a.md — Every name is linked./);
    expect(await app.page.getByRole("button", { name: "Accept" }).count()).toBe(0);
    await app.press("Close");
    expect(await applied()).toEqual([]);
  });

  test("a section to copy has its button, in the review and in the report", async () => {
    await app.start();
    const sections = [{ heading: "PR summary", lines: [], copy: "> <b>Fix</b> the cache" }];
    const plan = { ...planOf(change("a.md", null, "A")), report: { title: "Summary saved", sections } };
    await openScripted(app, { plan: () => ({ plan }) });
    for (const next of ["Accept", "Done"]) {
      await app.page.evaluate(() => navigator.clipboard.writeText(""));
      await app.press("Copy PR summary");
      await app.page.getByText("Copied").waitFor();
      expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe("> <b>Fix</b> the cache");
      await screenshots(app, `copy-${next}`);
      await app.press(next);
      if (next === "Accept") await app.page.getByText("Summary saved").waitFor();
    }
  });
});

test("the preview renders Markdown, but runs nothing, loads nothing and leads nowhere", async () => {
  await app.start();
  const note = [
    "---\nname: Oren\naliases: [The Ferryman, Pike]\n---",
    "# Oren\nHe *rows* for [[lady-m|Lady M]].[^1] %%hidden%% <!-- hidden -->",
    "- [x] Paid\n\n| Who | What |\n|---|---|\n| [[a\\|Ann]] | 3 &lt; 4 |",
    "![map](http://localhost/map.png) ![[secret]] [go](obsidian://new?file=x) <img src='/x.png'>",
    "<iframe src='/frame'></iframe>",
    "```dataviewjs\nalert(1)\n```\n`$= alert(1)` <%+ tp.file.title %>",
    "[^1]: “rows” — GM, line 3",
  ].join("\n\n");
  const processed = await app.page.evaluateHandle(() => {
    const elements: unknown[] = [];
    window.host.app.postProcessors.add((element) => elements.push(element));
    return elements;
  });
  await openScripted(app, { plan: () => ({ plan: planOf(change("oren.md", null, note)) }) });
  await screenshots(app, "preview");

  expect(await preview().locator("h1, em, td, dd, sup").allInnerTexts()).toEqual(
    ["Oren", "The Ferryman, Pike", "Oren", "rows", "[1]", "Ann", "3 < 4"], //
  );
  expect(await preview().getByRole("checkbox").isChecked()).toBe(true);
  const text = await preview().innerText();
  for (const kept of ["Lady M", "Image: map", "Embed: secret", "<iframe", "1. “rows”"]) expect(text).toContain(kept);
  expect(text).not.toContain("hidden");
  expect(await preview().locator("a, img, iframe, [src], [href]").count()).toBe(0);
  expect(await processed.evaluate((elements) => elements.length)).toBe(0);
});

describe("progress", () => {
  const start = () =>
    app.page.evaluateHandle(() => {
      const run = {
        aborted: () => false,
        finish: (() => {}) as (result: string) => void,
        result: Promise.resolve<unknown>(null),
      };
      run.result = window.scripted.ui.withProgress(window.host.app as never, "Reading with a model", (progress) => {
        progress.report("Part 2 of 4", 1, 4);
        run.aborted = () => progress.signal.aborted;
        return new Promise((finish) => (run.finish = finish));
      });
      return run;
    });

  test("shows the step, and closes with the work's result", async () => {
    await app.start();
    await loadScreens(app);
    const run = await start();
    expect(await app.page.getByRole("progressbar", { name: "Part 2 of 4" }).getAttribute("aria-valuenow")).toBe("25");
    await screenshots(app, "progress");
    await run.evaluate((run) => run.finish("read"));
    expect(await run.evaluate(async (run) => [await run.result, run.aborted()])).toEqual(["read", false]);
    expect(await app.modal().count()).toBe(0);
  });

  test.each(["Enter", "Escape"])("%s cancels at once, though the work never ends", async (key) => {
    await app.start();
    await loadScreens(app);
    const run = await start();
    await app.page.getByRole("progressbar").waitFor();
    await app.page.keyboard.press(key);
    expect(await run.evaluate(async (run) => [await run.result, run.aborted()])).toEqual([undefined, true]);
    expect(await app.modal().count()).toBe(0);
  });
});

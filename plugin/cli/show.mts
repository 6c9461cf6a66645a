import type { Change, Group, Item, Report } from "#core";
import { structuredPatch } from "diff";
import { columns, type Output } from "./output.mts";

export function printReport(out: Output, { title, sections }: Report): void {
  const blocks = sections.map(({ heading, lines, copy }) => {
    const listed = lines.map(({ path, text }) => `  - ${[path, text].filter(Boolean).join(": ")}`);
    return [heading, ...listed, copy].filter(Boolean).join("\n");
  });
  const text = [title, ...blocks].filter(Boolean).join("\n\n");
  if (text) out.print(text);
}

export function printChanges(out: Output, changes: Change[]): void {
  out.print(columns(changes.map(({ action, path, summary }) => [`${action} ${path}`, summary])));
}

export function printDiffs(out: Output, changes: Change[]): void {
  for (const { path, before, after } of changes) {
    out.print(`--- ${before === null ? "/dev/null" : `a/${path}`}\n+++ ${after === null ? "/dev/null" : `b/${path}`}`);
    const patch = structuredPatch(path, path, before ?? "", after ?? "", "", "", { context: 3, maxEditLength: 5_000 });
    if (!patch) out.print("Too many lines change to show them.");
    for (const { oldStart, oldLines, newStart, newLines, lines } of patch?.hunks ?? []) {
      out.print(`@@ -${oldLines && oldStart},${oldLines} +${newLines && newStart},${newLines} @@\n${lines.join("\n")}`);
    }
    out.print();
  }
}

/** What the review would show, with the ids that `--tick` and `--untick` take. */
export function printItems(out: Output, groups: Group[]): void {
  const printItem = (item: Item, indent: string) => {
    const remarks = [item.badge, item.doubt].filter(Boolean).join("; ");
    out.print(`${indent}[${item.selected ? "x" : " "}] ${item.text}${remarks && ` (${remarks})`}  <${item.id}>`);
    for (const { lines, quote } of item.evidence.slice(0, 1)) out.print(`${indent}    line ${lines[0]}: "${quote}"`);
    for (const child of item.children) printItem(child, `${indent}    `);
  };
  for (const { title, items } of groups.filter((group) => group.items.length > 0)) {
    out.print(title);
    for (const item of items) printItem(item, "  ");
    out.print();
  }
}

// For what the core cannot be made to do on cue: reply late, fail, or plan a note with live code in it.

import type { Change, Decisions, Evidence, Group, Item, Plan, Question, Review, Turn } from "#core";
import type { Driver } from "../host";
import { bundled, inProject } from "../host/site";
import type {} from "./scripted-page";

interface Script {
  plan: (decisions: Decisions) => Partial<Review> | Promise<Partial<Review>>;
  turns?: Turn[];
  /** In the header, or with `before` on the step ahead of the review. `run` gives false for a cancel. */
  action?: { label: string; run: (decisions: Decisions) => unknown; before?: { resumes: boolean } };
}

let source: Promise<string> | undefined;

/** Makes `window.scripted` in a started app. */
export async function loadScreens(app: Driver) {
  source ??= bundled({
    entryPoints: [inProject("tests/review/scripted-page.ts")],
    format: "cjs",
    external: ["obsidian", "@codemirror/*"],
  });
  await app.page.evaluate((source) => void window.host.evaluate(source), await source);
}

export async function openScripted(app: Driver, { plan, turns = [], action }: Script) {
  const empty = {
    heading: "Scripted",
    key: "key",
    warnings: [],
    fields: [],
    questions: [],
    settledSpeakers: [],
    groups: [],
    mergeTargets: [],
    offRecord: { spans: [], marks: [], lifted: [] },
  };
  await loadScreens(app);
  await app.expose("scriptedPlan", async (decisions: Decisions) =>
    JSON.stringify({ ...empty, plan: planOf(), ...(await plan(decisions)) }),
  );
  await app.expose("scriptedAction", (decisions: Decisions) => action?.run(decisions));
  const offered = action && { label: action.label, before: action.before };
  await app.page.evaluate(([turns, offered]) => window.scripted.open(turns, offered), [turns, offered] as const);
  await app.page.locator(".debrief-screen").waitFor();
}

export function planOf(...changes: Change[]): Plan {
  return { label: "Scripted", changes, report: { title: "Scripted work done", sections: [] } };
}

export function change(path: string, before: string | null, after: string): Change {
  return { path, action: before === null ? "create" : "update", before, after, summary: "" };
}

export function item(id: string, { items }: Decisions, rest: Partial<Item> = {}): Item {
  const plain = { badge: null, doubt: null, against: null, entity: null, fixed: false, ignorable: false };
  const decided = { text: items?.[id]?.text ?? id, selected: items?.[id]?.selected ?? true };
  return { id, evidence: [], children: [], section: null, placeholder: null, ...plain, ...decided, ...rest };
}

export function groupOf(title: string, items: Item[], rest: Partial<Group> = {}): Group {
  return {
    id: title.toLowerCase().replaceAll(" ", "-"),
    title,
    items,
    adds: null,
    stage: "read",
    prose: false,
    ...rest,
  };
}

/** The first option is the guess. */
export function question(
  text: string,
  labels: string[],
  { answers }: Decisions,
  rest: Partial<Question> = {},
): Question {
  const options = labels.map((label) => ({ value: label, label }));
  return {
    id: text,
    text,
    options,
    answer: answers?.[text] ?? labels[0] ?? null,
    evidence: [],
    topic: "other",
    ...rest,
  };
}

export function said(quote: string, turn = 1): Evidence[] {
  return [{ quote, turn, start: 0, lines: [turn + 1, turn + 1], speaker: "GM", time: "12:03", file: null }];
}

export function turnsOf(count: number): Turn[] {
  return Array.from({ length: count }, (_, index) => ({
    speaker: index % 2 ? "Dana" : "GM",
    text: `This is turn ${index}. ${"The road goes on. ".repeat(index % 7)}`.trim(),
    lines: [index + 1, index + 1],
    time: null,
  }));
}

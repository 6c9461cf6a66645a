// Runs in the page: the real screens over a job whose plans come from the test.

import type { Decisions, Plan, Review, Span, Turn } from "#core";
import type { Services } from "../../plugin/src/services";
import type { Job } from "../../plugin/src/shell/job";
import * as ui from "../../plugin/src/ui";

declare global {
  interface Window {
    scripted: typeof scripted;
    /** JSON, which crosses far quicker than Playwright's own form of a large object. */
    scriptedPlan(decisions: Decisions): Promise<string>;
    scriptedAction(decisions: Decisions): Promise<unknown>;
  }
}

const stored = new Map<string, string>();
const store = {
  read: (name: string) => Promise.resolve(stored.get(name) ?? null),
  write: (name: string, text: string) => Promise.resolve(void stored.set(name, text)),
  remove: (name: string) => Promise.resolve(void stored.delete(name)),
  list: () => Promise.resolve([]),
};

const scripted = {
  ui,
  applied: [] as Plan[],

  open(turns: Turn[], offered: { label: string; before?: { resumes: boolean } } | undefined) {
    const job = {
      workspace: { files: { store } },
      review: async (decisions: Decisions) => JSON.parse(await window.scriptedPlan(decisions)) as Review,
      source: () => Promise.resolve({ turns, hash: "", paths: [], leftOut: [] }),
      mark: (_: Decisions, spans: Span[]) => Promise.resolve({ marks: spans.map(({ turn }) => `turn ${turn}`) }),
      refresh: () => Promise.resolve(),
    };
    const apply = (plan: Plan) => {
      scripted.applied.push(plan);
      return Promise.resolve({ kind: "applied" });
    };
    const services = { app: window.host.app, plugin: window.host.plugin, applier: { apply } };
    const action: ui.ReviewAction = {
      label: offered?.label ?? "",
      icon: "sparkles",
      run: async ({ decisions }) => (await window.scriptedAction(decisions)) !== false,
      resume: () => Promise.resolve(offered?.before?.resumes ?? false),
    };
    const options = offered?.before ? { before: action } : { actions: offered ? [action] : [] };
    void ui.openReview(services as unknown as Services, job as unknown as Job, options);
  },
};

window.scripted = scripted;

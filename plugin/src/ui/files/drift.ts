import type { Plan } from "#core";

/** How the plan for one file differs from the one that the user was shown. */
export interface Drift {
  path: string;
  /** `note` when the file itself changed, and the texts are the file's; else they are what was planned for it. */
  cause: "note" | "plan";
  was: string | null;
  now: string | null;
}

export function drift(shown: Plan, fresh: Plan): Drift[] {
  const byPath = (plan: Plan) => new Map(plan.changes.map((change) => [change.path, change]));
  const [earlier, later] = [byPath(shown), byPath(fresh)];
  return [...new Set([...earlier.keys(), ...later.keys()])].flatMap((path): Drift[] => {
    const [was, now] = [earlier.get(path), later.get(path)];
    if (was && now && was.before !== now.before) return [{ path, cause: "note", was: was.before, now: now.before }];
    if (was && now && was.after === now.after) return [];
    // A plan that leaves the file out leaves it as it is.
    const untouched = (was ?? now)?.before ?? null;
    return [{ path, cause: "plan", was: was ? was.after : untouched, now: now ? now.after : untouched }];
  });
}

// Decisions are never changed in place, so an earlier value can be compared with, sent or restored.

import type { Decisions, Item, ItemDecision } from "#core";

export type Decided = Required<Decisions>;

export const UNDECIDED: Decided = { items: {}, added: [], fields: {}, answers: {}, marks: [], lifted: [] };

export function isUndecided(decisions: Decided): boolean {
  return Object.values(decisions).every((part) => Object.keys(part).length === 0);
}

/** Setting a key to undefined takes that decision back. */
export function decideItems(decisions: Decided, ids: string[], change: ItemDecision): Decided {
  const items = { ...decisions.items };
  for (const id of ids) {
    const kept = Object.entries({ ...items[id], ...change }).filter(([, value]) => value !== undefined);
    if (kept.length > 0) items[id] = Object.fromEntries(kept);
    else delete items[id];
  }
  return { ...decisions, items };
}

export function removeAdded(decisions: Decided, id: string): Decided {
  const items = { ...decisions.items };
  delete items[id];
  return { ...decisions, items, added: decisions.added.filter((added) => added.id !== id) };
}

export function newItemId(): string {
  return `added:${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
}

export function isAdded(id: string): boolean {
  return id.startsWith("added:");
}

/** The user's own tick shows at once, ahead of the plan that follows from it. */
export function isTicked(item: Item, decision: ItemDecision | undefined): boolean {
  return canTick(item, decision) && (decision?.selected ?? item.selected);
}

/** How many of the items are ticked. */
export function tally(items: Item[], decisions: Decided): number {
  return items.filter((item) => isTicked(item, decisions.items[item.id])).length;
}

export function canTick(item: Item, decision: ItemDecision | undefined): boolean {
  return !decision?.ignore && !item.entity?.mergedInto;
}

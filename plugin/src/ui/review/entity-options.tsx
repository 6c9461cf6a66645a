import { useLayoutEffect, useRef } from "preact/hooks";
import type { EntityControls, EntityKind } from "#core";
import { useScreen, useUpdates } from "./context";

export const KINDS: [EntityKind, string][] = [
  ["npc", "NPC"],
  ["location", "Location"],
  ["faction", "Faction"],
];

export function EntityOptions({ id, entity }: { id: string; entity: EntityControls }) {
  const { session } = useScreen();
  useUpdates(session);
  const first = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => {
    first.current?.focus();
  }, []);

  const decision = session.decisions.items[id];
  const targets = session.review.mergeTargets
    .filter((target) => target.value !== id)
    .sort((a, b) => a.label.localeCompare(b.label));
  return (
    <div class="debrief-options">
      <label>
        <span>Kind</span>
        <select
          ref={first}
          class="dropdown"
          value={decision?.kind ?? entity.kind}
          disabled={Boolean(decision?.mergeInto)}
          onChange={(event) => {
            session.decideItem(id, { kind: KINDS[event.currentTarget.selectedIndex]?.[0] });
          }}
        >
          {KINDS.map(([kind, label]) => (
            <option value={kind}>{label}</option>
          ))}
        </select>
      </label>
      <label>
        <span>Merge into</span>
        <select
          class="dropdown"
          value={decision?.mergeInto ?? ""}
          onChange={(event) => session.decideItem(id, { mergeInto: event.currentTarget.value || undefined })}
        >
          <option value="">Keep apart</option>
          {targets.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

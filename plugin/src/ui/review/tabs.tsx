import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useRef } from "preact/hooks";
import { PacedArea } from "../paced";

export type Pane = "speakers" | "findings" | "recap" | "files" | "transcript";

const TITLES: Record<Pane, string> = {
  speakers: "Speakers",
  findings: "Review",
  recap: "Recap",
  files: "Files",
  transcript: "Transcript",
};

export function Tabs(props: { tabs: Pane[]; current: Pane; choose: (pane: Pane) => void; files: number }) {
  const { tabs, current, choose, files } = props;
  if (tabs.length < 2) return null;

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const at = tabs.indexOf(current);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const next = index === undefined ? undefined : tabs.at(index);
    if (!next) return;
    event.preventDefault();
    choose(next);
    event.currentTarget.querySelector<HTMLElement>(`#debrief-tab-${next}`)?.focus();
  };
  return (
    <div class="debrief-tabs" role="tablist" onKeyDown={onKeyDown}>
      {tabs.map((pane) => (
        <button
          key={pane}
          type="button"
          role="tab"
          id={`debrief-tab-${pane}`}
          class="debrief-plain"
          aria-selected={pane === current}
          aria-controls={`debrief-pane-${pane}`}
          tabIndex={pane === current ? 0 : -1}
          onClick={() => choose(pane)}
        >
          {TITLES[pane]} {pane === "files" && <span class="debrief-count">{files}</span>}
        </button>
      ))}
    </div>
  );
}

/** Out of sight, a panel keeps its last drawing, and with it its scroll position, and costs nothing to re-plan. */
export function Panel(props: { pane: Pane; shown: boolean; tabs: Pane[]; children: ComponentChildren }) {
  const { pane, shown, tabs } = props;
  const drawn = useRef<ComponentChildren>(null);
  if (shown) drawn.current = props.children;
  const tabbed = tabs.length > 1 && tabs.includes(pane);
  return (
    <div
      id={`debrief-pane-${pane}`}
      class={`debrief-pane is-${pane}`}
      role={tabbed ? "tabpanel" : undefined}
      aria-labelledby={tabbed ? `debrief-tab-${pane}` : undefined}
      inert={!shown}
    >
      {drawn.current && <PacedArea>{drawn.current}</PacedArea>}
    </div>
  );
}

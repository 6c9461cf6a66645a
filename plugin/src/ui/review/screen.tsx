// The review's frame. Where there is room, the findings stand beside the other panes; else all of them are tabs.

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { blockers } from "../../shell/review";
import { classes, Icon, windowOf } from "../controls";
import { FilesPane } from "../files/files-pane";
import type { Spot } from "../transcript/turn-text";
import { BeforeFooter, BeforeStep } from "./before-step";
import { ScreenContext, useUpdates, type Screen } from "./context";
import { FindingsPane, hasFindings, isStaged, RecapPane } from "./findings-pane";
import { Footer } from "./footer";
import { Notices } from "./notices";
import type { ReviewAction, ReviewSession } from "./session";
import { Panel, Tabs, type Pane } from "./tabs";
import { TranscriptPane } from "./transcript-pane";

const WIDE_PX = 860;

interface Props {
  session: ReviewSession;
  actions: ReviewAction[];
  escape: Screen["escape"];
  accept: () => Promise<void>;
  close: () => void;
}

export function ReviewScreen({ session, actions, escape, accept, close }: Props) {
  useUpdates(session);
  const { review, turns, busy, before } = session;
  const root = useRef<HTMLDivElement>(null);
  const wide = useWide(root);
  const [chosen, choose] = useState<Pane>("findings");
  const [spot, setSpot] = useState<Spot | null>(null);
  /** A new object each time, so that asking for the same control twice moves the focus twice. */
  const [wanted, want] = useState({ selector: "#debrief-heading" });
  useLayoutEffect(() => root.current?.querySelector<HTMLElement>(wanted.selector)?.focus(), [wanted]);
  useLayoutEffect(() => {
    choose("findings");
    want({ selector: "#debrief-heading" });
  }, [before]);
  useFocusRescue(root);

  const screen = useMemo<Screen>(
    () => ({
      session,
      escape,
      showInTranscript: ({ turn, quote }) => {
        choose("transcript");
        setSpot({ turn, quote });
        want({ selector: ".debrief-turns" });
      },
    }),
    [session, escape],
  );

  const first = before ? "speakers" : hasFindings(review) ? "findings" : null;
  const split = wide && first !== null && (!before || turns.length > 0);
  const recapApart = split && !before && isStaged(review);
  const offered: (Pane | false | null)[] = [
    !split && first,
    recapApart && "recap",
    !before && "files",
    turns.length > 0 && "transcript",
  ];
  const tabs = offered.filter((pane) => typeof pane === "string");
  const pane = tabs.includes(chosen) ? chosen : (tabs[0] ?? "files");

  const showBlocker = () => {
    // Where the findings are no tab, this leads to the first one: the recap, with its fields.
    if (!split || recapApart) choose("findings");
    want({
      selector: `${blockers(session.review).length > 0 ? ".is-blocking" : ".debrief-question"} :is(input, select)`,
    });
  };
  const tryAccept = async () => {
    await accept();
    if (blockers(session.review).length > 0) showBlocker();
    else if (session.drifted.length > 0) {
      choose("files");
      want({ selector: ".debrief-drift" });
    }
  };

  // `inert` would do the same, but restyles every row, twice.
  const hold = (event: Event) => {
    if (!session.busy) return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <ScreenContext.Provider value={screen}>
      <div
        ref={root}
        class={classes(
          "debrief-screen",
          split && "is-split",
          (before || recapApart) && "is-staged",
          before && "is-before",
        )}
        aria-busy={session.pending}
      >
        <header class="debrief-header">
          <h2 id="debrief-heading" tabIndex={-1}>
            {review.heading}
          </h2>
          {!before &&
            actions.map((action) => (
              <button type="button" aria-disabled={busy !== null} onClick={() => void session.run(action)}>
                {action.icon && <Icon name={action.icon} />}
                <span>{action.label}</span>
              </button>
            ))}
        </header>
        <Notices />
        <div class="debrief-panes" onClickCapture={hold} onMouseDownCapture={hold} onKeyDownCapture={hold}>
          {!split && <Tabs tabs={tabs} current={pane} choose={choose} files={review.plan.changes.length} />}
          {first && (
            <Panel key={first} pane={first} shown={split || pane === first} tabs={tabs}>
              {before ? (
                <BeforeStep showTranscript={split ? undefined : () => choose("transcript")} />
              ) : (
                <FindingsPane recapApart={recapApart} />
              )}
            </Panel>
          )}
          {split && <Tabs tabs={tabs} current={pane} choose={choose} files={review.plan.changes.length} />}
          {recapApart && (
            <Panel pane="recap" shown={pane === "recap"} tabs={tabs}>
              <RecapPane />
            </Panel>
          )}
          {!before && (
            <Panel pane="files" shown={pane === "files"} tabs={tabs}>
              <FilesPane plan={review.plan} drifted={session.drifted} />
            </Panel>
          )}
          {turns.length > 0 && (
            <Panel pane="transcript" shown={pane === "transcript"} tabs={tabs}>
              <TranscriptPane spot={spot} goTo={setSpot} />
            </Panel>
          )}
        </div>
        {before ? (
          <BeforeFooter action={before} showBlocker={showBlocker} />
        ) : (
          <Footer accept={() => void tryAccept()} close={close} showBlocker={showBlocker} />
        )}
      </div>
    </ScreenContext.Provider>
  );
}

function useWide(root: RefObject<HTMLElement | null>): boolean {
  const [wide, setWide] = useState(activeWindow.innerWidth >= WIDE_PX);
  useLayoutEffect(() => {
    const element = root.current;
    if (!element) return;
    const observer = new (windowOf(element).ResizeObserver)(() => setWide(element.clientWidth >= WIDE_PX));
    observer.observe(element);
    return () => observer.disconnect();
  }, [root]);
  return wide;
}

/** When a new plan takes away the control that had the focus, the keyboard goes on from the nearest part that is left. */
function useFocusRescue(root: RefObject<HTMLElement | null>): void {
  const focused = root.current?.doc.activeElement;
  const around: HTMLElement[] = [];
  for (let at = focused?.parentElement; at && root.current?.contains(at); at = at.parentElement) around.push(at);
  useLayoutEffect(() => {
    if (!focused || focused.isConnected || focused.doc.activeElement !== focused.doc.body) return;
    const left = around.filter((element) => element.isConnected);
    const controls = left.map((element) => element.querySelector<HTMLElement>("input:enabled, button, [tabindex]"));
    controls.find(Boolean)?.focus({ preventScroll: true });
  });
}

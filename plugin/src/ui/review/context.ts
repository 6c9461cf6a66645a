import { createContext } from "preact";
import { useContext, useLayoutEffect, useReducer } from "preact/hooks";
import type { Evidence } from "#core";
import type { ReviewSession } from "./session";

/** What every part of the review's screen can reach. It stays the same object while the review is open. */
export interface Screen {
  session: ReviewSession;
  showInTranscript: (evidence: Evidence) => void;
  /** Holds what Escape does in place of closing the review, while an editor has the focus. */
  escape: { current: (() => void) | null };
}

export const ScreenContext = createContext<Screen | null>(null);

export function useScreen(): Screen {
  const screen = useContext(ScreenContext);
  if (!screen) throw new Error("A part of the review was drawn outside its screen.");
  return screen;
}

/** Draws the component again whenever the session changes. */
export function useUpdates(session: ReviewSession): void {
  const [, redraw] = useReducer<number, void>((times) => times + 1, 0);
  useLayoutEffect(() => session.subscribe(redraw), [session, redraw]);
}

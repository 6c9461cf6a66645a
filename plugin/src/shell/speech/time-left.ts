import type { RunProgress } from "#core";
import { count } from "../words";

/** Until then, the pace says little. */
const SETTLING_MS = 5000;

/** Gives a function that adds the time left to each message, by the pace since the stage with that total began. */
export function withTimeLeft(now = Date.now): (progress: RunProgress) => RunProgress {
  let stage = { total: -1, began: 0, done: 0, msEach: 0 };
  return (progress) => {
    const { message, done, total } = progress;
    if (total !== stage.total) stage = { total, began: now(), done, msEach: 0 };
    const elapsed = now() - stage.began;
    if (done > stage.done && elapsed >= SETTLING_MS) stage.msEach = elapsed / (done - stage.done);
    if (stage.msEach === 0) return progress;
    const minutes = Math.round(((total - done) * stage.msEach) / 60_000);
    return {
      ...progress,
      message: `${message}, ${minutes ? `about ${count(minutes, "minute")}` : "under a minute"} left`,
    };
  };
}

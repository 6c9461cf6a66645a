import { expect, test } from "vitest";
import { withTimeLeft } from "../../plugin/src/shell/speech/time-left";

test("the time left follows the pace of each stage", () => {
  let now = 0;
  const timed = withTimeLeft(() => now);
  const at = (seconds: number, done: number, total: number) => {
    now = seconds * 1000;
    return timed({ message: "Working", done, total, waitMs: 0 }).message;
  };
  expect([at(0, 0, 100), at(1, 1, 100), at(60, 25, 100), at(200, 95, 100), at(210, 0, 7), at(270, 1, 7)]).toEqual([
    "Working",
    "Working",
    "Working, about 3 minutes left",
    "Working, under a minute left",
    "Working",
    "Working, about 6 minutes left",
  ]);
});

// A test host for the Obsidian API, which runs the built main.js and styles.css in Chromium. It is written from the
// API's documentation and takes the strict reading wherever the app's behaviour is in doubt. It is not the app.

import { chromium, type Browser } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { findChromium } from "../../scripts/lib/chromium.mjs";
import { Driver } from "./driver";
import { startSite, type Site } from "./site";

export { DATA_FILE, type Driver } from "./driver";

const FLAGS = [
  "--disable-background-networking",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--disable-gpu",
];

/** Call once at the top of a test file, then `start` in each test. The file's tests share one browser. */
export function useObsidian(): Driver {
  let launched: Promise<[Browser, Site]> | undefined;
  const launch = () => chromium.launch({ executablePath: findChromium(), args: FLAGS });
  const driver = new Driver(() => (launched ??= Promise.all([launch(), startSite()])));
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") await driver.screenshot(`failed-${task.id}`).catch(() => undefined);
    await driver.stop();
    expect(driver.errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    for (const part of (await launched) ?? []) await part.close();
  });
  return driver;
}

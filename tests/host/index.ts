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

let launched: Promise<[Browser, Site]> | undefined;

/** The browser and the site outlive a test file, and end with Vitest's worker. */
function launch() {
  return (launched ??= Promise.all([chromium.launch({ executablePath: findChromium(), args: FLAGS }), startSite()]));
}

/** Call once at the top of a test file, then `start` in each test. The file's tests share one window. */
export function useObsidian(): Driver {
  const driver = new Driver(launch);
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") await driver.screenshot(`failed-${task.id}`).catch(() => undefined);
    await driver.stop();
    expect(driver.errors.splice(0)).toEqual([]);
  });
  afterAll(() => driver.close());
  return driver;
}

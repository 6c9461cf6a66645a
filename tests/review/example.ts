// The example campaign's third session, under review in the built plugin.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect } from "vitest";
import type { Driver } from "../host";
import type { StartOptions } from "../host/driver";
import { inProject } from "../host/site";
import { wrap } from "../support/model-server";
import { planned } from "./helpers";

export const TRANSCRIPT = "transcripts/session-3.txt";
export const RECAP = "sessions/session-003-recap.md";

export const exampleFiles = () => filesIn(inProject("examples/campaign"));

export function filesIn(root: string): Record<string, string> {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

export async function startReview(app: Driver, options: StartOptions = {}) {
  await app.start({ ...options, files: { ...exampleFiles(), ...options.files } });
  await openReview(app);
}

export async function openReview(app: Driver) {
  // A command does not start while its last run is still winding down.
  const prompts = () => app.runCommand("debrief-file").then(() => app.page.locator(".prompt").count());
  await expect.poll(prompts, { interval: 250 }).toBe(1);
  await app.choose("session-3");
  await planned(app);
}

/** Debriefs with a model chosen. `reply` is called on the step before the review, and gives what the model will say. */
export async function readWithModel(
  app: Driver,
  options: StartOptions,
  transcript: string,
  reply: () => Promise<string | undefined>,
) {
  // The test host answers every request itself, so nothing goes to this address.
  const compatible = { baseUrl: "https://models.example/v1", model: "a model", contextTokens: 200_000 };
  await app.start({ ...options, settings: { model: { provider: "compatible", servers: { compatible } } } });
  await app.runCommand("debrief-file");
  await app.choose(transcript);
  await planned(app);
  const text = await reply();
  if (text === undefined) return;
  app.onRequest(({ url }) => ({ body: JSON.stringify(wrap(new URL(url).pathname, text)) }));
  await app.press("Read with a model");
  await app.press("Send");
  await app.page.locator(".debrief-accept[aria-disabled=false]").waitFor();
  await planned(app);
}

/** Accepts the review, and waits for its report. */
export async function accept(app: Driver) {
  await app.press(/^Accept/);
  await app.page.locator(".debrief-report-modal").waitFor();
}

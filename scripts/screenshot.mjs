// Takes docs/images/review.png again: the built plugin reviewing examples/campaign on the test host.

import { copyFile, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startVitest } from "vitest/node";

const folder = await mkdtemp(join(tmpdir(), "session-debrief-"));
try {
  await startVitest("test", ["tests/review/deciding"], {
    watch: false,
    testNamePattern: "with the example's reply",
    env: { SCREENSHOTS: folder },
  });
  if (!process.exitCode) {
    await mkdir("docs/images", { recursive: true });
    await copyFile(join(folder, "example-light.png"), "docs/images/review.png");
  }
} finally {
  await rm(folder, { recursive: true });
}

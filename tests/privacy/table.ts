import { readFileSync } from "node:fs";
import { startDebrief } from "../../plugin/src/shell/debrief";
import { open, projectPath, tempVault } from "../support";

export const SESSION = readFileSync(projectPath("examples/campaign/transcripts/session-3.txt"), "utf8");

/** Whole numbers below a limit, the same for the same seed. */
export function seeded(seed: number) {
  return (limit: number) => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

/** Opens debriefs of texts in one engine, each ready to say what it has off the record. */
export function table(vault = tempVault({ "campaign-context.md": "---\ngm: Dana\n---\n" })) {
  const { workspace } = open(vault);
  return async (text: string, name = "game.txt") => {
    const sources = [{ name, path: null, bytes: new TextEncoder().encode(text) }];
    const job = await startDebrief(workspace, { campaign: "", sources, today: "2026-03-14" });
    const { turns } = await job.source();
    const hidden = async (decisions) => {
      const { offRecord, questions } = await job.review(decisions);
      if (questions.some(({ id }) => id.startsWith("off-record:"))) return null;
      return offRecord.spans.map(({ turn, start, end }) => turns[turn].text.slice(start, end)).join(" ");
    };
    return { job, turns, hidden };
  };
}

import { ProblemError } from "../../src/engine/engine";
import { TIMEOUT_SECONDS } from "../../src/shell/model/settings";
import { operandsInOrder } from "../backlog.mts";
import { CAMPAIGN_FLAG, JSON_FLAG, type Command } from "../command.mts";
import type { Context } from "../context.mts";
import { SPEECH_FLAGS, transcribeOperands } from "../recordings.mts";

export const transcribe: Command = {
  name: "transcribe",
  operands: "FILE...",
  summary: "Turn a recording into a transcript",
  details: "The files are one session: its parts in order, or a track for each speaker. A zip or a folder will do too.",
  flags: {
    ...SPEECH_FLAGS,
    apply: { help: "Save the transcript in the transcripts folder; without it, it is only printed" },
    ...JSON_FLAG,
    ...CAMPAIGN_FLAG,
    timeout: { value: "SECONDS", help: `How long one upload may take (default: ${TIMEOUT_SECONDS.usual})` },
    fresh: { help: "Send again what has been transcribed before" },
  },
  async run(context) {
    const { args, out } = context;
    const operands = operandsInOrder(context);
    const campaign = await campaignIfAny(context, operands[0] ?? "");
    const { path, text, plan, gaps, warnings } = await transcribeOperands(context, operands, campaign);
    if (args.has("json"))
      out.json({ path, text, gaps, applied: args.has("apply") && plan.changes.length > 0, warnings });
    else out.verbatim(text);
  },
};

async function campaignIfAny(context: Context, operand: string): Promise<string | null> {
  try {
    return await context.campaign(context.pathInVault(context.locate(operand)));
  } catch (error) {
    if (!(error instanceof ProblemError) || error.problem.code !== "no-campaign" || context.args.has("campaign"))
      throw error;
    context.out.note("There is no campaign here, so the server is told no names.");
    return null;
  }
}

import type { Decisions, Review } from "#core";
import { applyReplanning } from "../src/shell/apply/replan";
import type { Job } from "../src/shell/job";
import { keepMarks } from "../src/shell/off-record";
import type { Flags } from "./args.mts";
import { JSON_FLAG } from "./command.mts";
import type { Context } from "./context.mts";
import { checkDecisions, decisionsFrom, noteGuesses, stopForLostMarks, type Choices } from "./decisions.mts";
import { consultIfAsked, namesModel } from "./model/access.mts";
import { withMarks } from "./off-record.mts";
import { printChanges, printDiffs, printItems, printReport } from "./show.mts";

/** The flags that {@link runJob} reads. */
export const JOB_FLAGS: Flags = {
  apply: { help: "Write the changes; without it they are only shown" },
  diff: { help: "Show each change line by line" },
  ...JSON_FLAG,
  items: { help: "List what was found, with its source and its id" },
  tick: { value: "ID", repeatable: true, help: "Accept an item that is unticked by default" },
  untick: { value: "ID", repeatable: true, help: "Leave an item out" },
  answer: { value: "ID=VALUE", repeatable: true, help: "Answer a question that the command asks" },
};

export interface JobOptions extends Choices {
  /** Write without being given `--apply`. */
  alwaysApply?: boolean;
  /** False keeps the apply out of the undo history. */
  undoable?: boolean;
  /** A preview lists the items without being given `--items`. */
  previewsItems?: boolean;
  /** Prints the result in place of the usual preview and report, unless `--json` is given. */
  print?: (review: Review, applied: boolean) => void;
}

/** The command line's review: takes the decisions from the flags, applies or previews, prints, and closes the job. */
export async function runJob(context: Context, job: Job, options: JobOptions = {}): Promise<Review> {
  const { args, out } = context;
  const applying = options.alwaysApply === true || args.has("apply");
  try {
    const decisions = await withMarks(args, job, decisionsFrom(args, options));
    // The core would refuse too, but without the flag that answers it.
    if (namesModel(args)) stopForLostMarks(await job.review(decisions));
    await consultIfAsked(context, job, decisions);
    const { review, data } = await settle(context, job, decisions, options, applying);
    const changes = review.plan.changes.map(({ path, action }) => ({ path, action }));
    const applied = applying && changes.length > 0;
    if (applying) await keepMarks(job.workspace.files.store, review.offRecord);
    if (data) out.json({ ...data, changes, applied, warnings: review.warnings });
    else if (options.print) options.print(review, applied);
    else printOutcome(context, review, applied, options.previewsItems === true && !applying);
    return review;
  } finally {
    await job.close();
  }
}

/** Plans, and writes if asked to. */
async function settle(context: Context, job: Job, decisions: Decisions, options: JobOptions, applying: boolean) {
  const { args, out } = context;
  const plan = async (isFirst: boolean) => {
    const review = await job.review(decisions);
    if (isFirst) for (const warning of review.warnings) out.warn(warning);
    checkDecisions(args, out, review, options);
    if (isFirst && review.plan.changes.length > 0) noteGuesses(out, review, decisions);
    return { review, data: args.has("json") ? await job.data(decisions) : null };
  };
  if (!applying) return plan(true);
  const onStale = (paths: string[]) => out.note(`${paths.join(", ")} changed in the meantime. Planning again.`);
  return applyReplanning(job, (await context.vault()).applier, plan, { undoable: options.undoable, onStale });
}

function printOutcome(
  { args, out }: Context,
  { heading, groups, plan }: Review,
  applied: boolean,
  withItems: boolean,
): void {
  if (withItems || args.has("items")) printItems(out, groups);
  if (args.has("diff")) printDiffs(out, plan.changes);
  if (applied || plan.changes.length === 0) {
    printReport(out, plan.report);
    if (!applied) out.note("Nothing to change.");
    return;
  }
  // The report speaks of its files as written, so a preview lists them itself and takes the rest of the report.
  const paths = new Set<string | null>(plan.changes.map((change) => change.path));
  const isFileList = ({ lines }: { lines: { path: string | null }[] }) =>
    lines.length > 0 && lines.every((line) => paths.has(line.path));
  out.print(`Preview: ${heading}\n\nChanges`);
  printChanges(out, plan.changes);
  out.print();
  printReport(out, { title: "", sections: plan.report.sections.filter((section) => !isFileList(section)) });
  out.note("Nothing was written. Add --apply to write these changes.");
}

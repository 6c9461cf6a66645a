import type { Decisions } from "#core";
import type { Job } from "../src/shell/job";
import { clearCache } from "../src/shell/model/cache";
import { keepMarks } from "../src/shell/off-record";
import type { Args, Flags } from "./args.mts";
import { UsageError } from "./errors.mts";

/** For the commands that read a transcript. */
export const OFF_RECORD_FLAGS: Flags = {
  "off-record": {
    value: "LINES|WORDS",
    repeatable: true,
    help: "Keep these lines (12, 12-15) or these exact words out of every note and request",
  },
  "on-record": { value: "LINES|WORDS", repeatable: true, help: "Put them back on the record" },
};

/** A new mark holds from now on, even in a preview. */
export async function withMarks(args: Args, job: Job, decisions: Decisions): Promise<Decisions> {
  const hidden = async () => JSON.stringify((await job.review(decisions)).offRecord.spans);
  const before = args.has("off-record") && (await hidden());
  for (const flag of ["on-record", "off-record"]) {
    for (const value of args.all(flag)) {
      const passages = await passagesFor(job, value);
      if (passages.length === 0) throw new UsageError(`--${flag}: nothing is said at "${value}". See: turns FILE`);
      for (const spans of passages) {
        decisions = { ...decisions, ...(await job.mark(decisions, spans, flag === "off-record")) };
      }
    }
  }
  if (before && before !== (await hidden())) {
    const { store } = job.workspace.files;
    // A saved reply may quote or retell what has gone off the record.
    await clearCache(store);
    await keepMarks(store, { spans: [], marks: decisions.marks ?? [], lifted: [] });
  }
  return decisions;
}

/** One passage for a range of lines, or one for each place where the words are said. */
async function passagesFor(job: Job, value: string) {
  const turns = [...(await job.source()).turns.entries()];
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(value) ?? [];
  if (first !== undefined) {
    const said = turns.filter(([, { lines }]) => lines[0] <= Number(last) && Number(first) <= lines[1]);
    return said.map(([turn, { text }]) => [{ turn, start: 0, end: text.length }]);
  }
  const words = value.trim().replace(/\s+/g, " ");
  return turns.flatMap(([turn, { text }]) => {
    let end = 0;
    const befores = words ? text.split(words).slice(0, -1) : [];
    return befores.map((before) => [{ turn, start: (end += before.length + words.length) - words.length, end }]);
  });
}

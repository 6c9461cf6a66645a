import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Context } from "./context";
import { UsageError } from "./errors";
import { unlessMissing } from "./vault/disk";

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** The files named on the command line, in the order to read them, each known to be readable. */
export function filesInOrder(context: Context): string[] {
  const { args, out, system } = context;
  if (args.operands.filter((operand) => operand === "-").length > 1) {
    throw new UsageError("Standard input (-) can be read only once.");
  }
  const given = args.operands.flatMap((operand) => expand(operand, system.cwd));
  for (const file of given) context.checkSource(file);

  // A shell expands session-*.txt with 10 ahead of 2, which nobody means.
  const isSortedBy = (compare?: (a: string, b: string) => number) =>
    [...given].sort(compare).every((file, index) => file === given[index]);
  const isAlphabetical = isSortedBy() || isSortedBy(new Intl.Collator("en", { ignorePunctuation: true }).compare);
  if (!isAlphabetical || isSortedBy(byNumber) || new Set(given.map((file) => file.replace(/\d+/g, "0"))).size > 1) {
    return given;
  }
  const sorted = given.sort(byNumber);
  out.note(`Reading the files in the order of their numbers: ${sorted.map((file) => basename(file)).join(", ")}`);
  return sorted;
}

/** The shells of Windows leave a `*` to the program. */
function expand(operand: string, cwd: string): string[] {
  if (!basename(operand).includes("*") || existsSync(resolve(cwd, operand))) return [operand];
  const literal = (text: string) => text.replace(/[$()+.?[\\\]^{|}]/g, "\\$&");
  const pattern = new RegExp(`^${basename(operand).split(/\*+/).map(literal).join(".*")}$`, "i");
  const names = unlessMissing(() => readdirSync(resolve(cwd, dirname(operand)))) ?? [];
  const matches = names.filter((name) => !name.startsWith(".") && pattern.test(name)).sort(byNumber);
  return matches.length > 0 ? matches.map((name) => join(dirname(operand), name)) : [operand];
}

import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { naturalOrder, numberedStem } from "../src/shell/sources";
import type { Context } from "./context.mts";
import { UsageError } from "./errors.mts";
import { unlessMissing } from "./vault/disk.mts";

/** The files named on the command line, in the order to read them. */
export function operandsInOrder(context: Context): string[] {
  const { args, out, system } = context;
  if (args.operands.filter((operand) => operand === "-").length > 1) {
    throw new UsageError("Standard input (-) can be read only once.");
  }
  const given = args.operands.flatMap((operand) => expand(operand, system.cwd));
  if (!isInShellOrder(given)) return given;
  const sorted = [...given].sort(naturalOrder);
  if (sorted.some((file, index) => file !== given[index])) {
    out.note(`Reading the files in the order of their numbers: ${sorted.map((file) => basename(file)).join(", ")}`);
  }
  return sorted;
}

/** A shell expands `session-*.txt` with 10 ahead of 2, which nobody means. */
function isInShellOrder(files: string[]): boolean {
  const stems = new Set(files.map((file) => numberedStem(file).replace(/[ (_-]*\d.*/, "")));
  if (files.length < 2 || stems.size > 1) return false;
  const shellOrders = [undefined, new Intl.Collator("en", { ignorePunctuation: true }).compare];
  return shellOrders.some((order) => [...files].sort(order).every((file, index) => file === files[index]));
}

/** The shells of Windows leave a `*` to the program. */
function expand(operand: string, cwd: string): string[] {
  if (!basename(operand).includes("*") || existsSync(resolve(cwd, operand))) return [operand];
  const literal = (text: string) => text.replace(/[$()+.?[\\\]^{|}]/g, "\\$&");
  const pattern = new RegExp(`^${basename(operand).split(/\*+/).map(literal).join(".*")}$`, "i");
  const names = unlessMissing(() => readdirSync(resolve(cwd, dirname(operand)))) ?? [];
  const matches = names.filter((name) => !name.startsWith(".") && pattern.test(name)).sort(naturalOrder);
  return matches.length > 0 ? matches.map((name) => join(dirname(operand), name)) : [operand];
}

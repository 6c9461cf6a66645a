import type { Leftovers, Summary } from "../src/shell/apply/applier";
import { count } from "../src/shell/words";
import { columns, PROGRAM, type Output } from "./output.mts";

export function recoveryOffer({ label, paths }: Summary): string {
  const ways = columns([
    [`${PROGRAM} recover --finish`, "Write the rest"],
    [`${PROGRAM} recover --revert`, "Take back what was written"],
  ]);
  return `"${label}" was interrupted while it was changing ${count(paths.length, "file")}. Choose one:\n${ways}`;
}

export function printLeftovers(out: Output, { kept, rescued }: Leftovers): void {
  for (const path of kept) out.print(`  Left alone, because it was edited since: ${path}`);
  for (const path of rescued) out.print(`  Saved a copy: ${path}`);
}

import type { Flags } from "./args.mts";
import type { Context } from "./context.mts";

export interface Command {
  /** One word, or two: `recall add`. */
  name: string;
  /** As the help shows them, and as they are checked: `NOTE`, `FILE...`, `[TEXT...]`, or nothing. */
  operands: string;
  summary: string;
  /** Further lines for the command's own help. */
  details?: string;
  flags: Flags;
  /** Rejects with a `Stop` or a `ProblemError` for anything that the user can put right. */
  run(context: Context): Promise<void>;
}

export const COMMON_FLAGS: Flags = {
  vault: { value: "DIR", help: "The vault's folder (default: the vault around the current folder, or around FILE)" },
  help: { short: "h", help: "Show this help" },
};

export const CAMPAIGN_FLAG: Flags = {
  campaign: { value: "NAME", help: "The campaign's name or folder, when the vault holds several" },
};

export const JSON_FLAG: Flags = {
  json: { help: "Print the result as JSON" },
};

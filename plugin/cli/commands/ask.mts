import type { CampaignAnswer, Hit } from "#core";
import { CampaignQuestion, PASSAGES } from "../../src/shell/ask";
import { CAMPAIGN_FLAG, JSON_FLAG, type Command } from "../command.mts";
import { UsageError } from "../errors.mts";
import { MODEL_FLAGS, modelAccess } from "../model/access.mts";
import { indexProgress } from "./recall.mts";

const FLAGS = Object.entries(MODEL_FLAGS).filter(([flag]) => flag !== "allow-private");

export const ask: Command = {
  name: "ask",
  operands: "QUESTION...",
  summary: "Ask the campaign's notes and transcripts a question",
  details: "It shows the best passages. A model adds a short answer with its sources, and is sent no private text.",
  flags: { ...JSON_FLAG, ...CAMPAIGN_FLAG, ...Object.fromEntries(FLAGS) },
  async run(context) {
    const { args, out } = context;
    const words = args.operands.join(" ").trim();
    if (words === "") throw new UsageError("Say what you want to know.");
    const access = await modelAccess(context);
    const { workspace } = await context.vault();
    const question = new CampaignQuestion(workspace, await context.campaign(), words);

    const found = await question.passages(indexProgress(out));
    // Reply files are their own cache.
    const store = args.has("exchange") ? undefined : workspace.files.store;
    const answer = access && (await question.answer({ ...access, store }));
    const { sentences = null, remarks = [], passages = found } = answer ?? {};
    if (args.has("json")) return out.json({ answer: sentences, remarks, passages });

    if (answer) out.print(answered(answer));
    for (const remark of remarks) out.note(remark);
    // Beside an answer, only what the model could not read adds anything.
    const shown = passages.slice(0, PASSAGES.shown).filter((hit) => !sentences?.length || hit.isPrivate);
    if (shown.length > 0) out.print([...(answer ? [""] : []), shown.map(listed).join("\n\n")].join("\n"));
    else if (!answer) out.note("Nothing in the campaign's notes fits that.");
  },
};

function answered({ sentences, passages, otherwise }: CampaignAnswer): string {
  if (sentences.length === 0) return otherwise;
  const notes: string[] = [];
  const marked = sentences.map(({ text, sources }) => {
    const marks = sources.map(({ passage, line, quote }) => {
      const hit = passages[passage];
      return `[${notes.push(`“${quote}”\n    ${hit ? place({ ...hit, line: line ?? hit.line }) : ""}`)}]`;
    });
    return `${text} ${marks.join("")}`;
  });
  return [marked.join("\n"), "", ...notes.map((note, at) => `[${at + 1}] ${note}`)].join("\n");
}

function listed(hit: Hit): string {
  const marks = [hit.isLatest && "latest", hit.isPrivate && "private"].filter(Boolean).join(", ");
  const lines = [...hit.state.split("\n"), hit.open && `Open: ${hit.open}`, place(hit)];
  return [marks ? `${hit.label} (${marks})` : hit.label, ...lines].filter(Boolean).join("\n  ");
}

function place({ ref, date, path, line }: Hit): string {
  return [!path.endsWith(`${ref}.md`) && ref, date, `${path}:${line}`].filter(Boolean).join(" · ");
}

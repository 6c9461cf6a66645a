import type { Services } from "../services";
import { CampaignQuestion } from "../shell/ask";
import { ASK_ICON, ASK_VIEW, AskView, type Asked } from "../ui/search/ask-view";
import { chooseCampaign } from "./campaign";
import type { Command } from "./command";
import { withEngine } from "./run";

export const ASK: Command = {
  id: "ask",
  name: "Ask the campaign…",
  icon: ASK_ICON,
  async run({ app }) {
    const { view } = await app.workspace.ensureSideLeaf(ASK_VIEW, "right", { active: true, reveal: true });
    if (view instanceof AskView) view.focusQuestion();
  },
};

export function registerAskView(services: Services): void {
  services.plugin.registerView(ASK_VIEW, (leaf) => new AskView(leaf, services, (words) => find(services, words)));
}

async function find(services: Services, words: string): Promise<Asked | undefined> {
  services.files.hidden.forget();
  const campaign = await chooseCampaign(services, services.app.workspace.getActiveFile()?.path ?? null);
  if (campaign === undefined) return undefined;
  const question = new CampaignQuestion(services.workspace, campaign, words);
  const hits = await withEngine(services, "Reading your notes", ({ report }) => question.passages(report));
  return hits && { question, hits };
}

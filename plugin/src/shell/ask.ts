import type { CampaignAnswer, Hit, Search } from "#core";
import { today } from "./clock";
import { Job } from "./job";
import { consult, type ModelAccess } from "./model/run";
import { Searcher, type IndexProgress } from "./search";
import type { Workspace } from "./workspace";

/** A model reads this many passages, of which a person is shown the first few. */
export const PASSAGES = { read: 16, shown: 5 };

/** One question about one campaign. */
export class CampaignQuestion {
  private readonly searcher: Searcher;
  private readonly search: Search;

  constructor(
    private readonly workspace: Workspace,
    campaign: string,
    question: string,
  ) {
    this.searcher = new Searcher(workspace);
    this.search = { query: question, askedOf: campaign, today: today(), limit: PASSAGES.read };
  }

  /** The best first, from the vault as it is now. */
  async passages(progress?: IndexProgress): Promise<Hit[]> {
    await this.searcher.refresh(this.search.today, "transcript", progress);
    return (await this.searcher.find(this.search)).hits;
  }

  /** Null when the user declined or cancelled. Private text is never sent, whatever a debrief may read. */
  async answer(access: ModelAccess): Promise<CampaignAnswer | null> {
    const { workspace, search } = this;
    const excerpts = (await this.passages()).filter((hit) => hit.type === "transcript");
    const sources = await this.searcher.sources([...new Set(excerpts.flatMap((hit) => hit.sources))]);
    const job = new Job(workspace, await workspace.engine.call("startAsk", { search, sources }), []);
    try {
      const isAnswered = await consult(job, {}, { ...access, config: { ...access.config, allowPrivate: false } });
      return isAnswered ? await job.data<CampaignAnswer>({}) : null;
    } finally {
      await job.close();
    }
  }
}

import type { Found, HitKind, Search } from "#core";
import { embed, type ModelAccess } from "./model/run";
import { nameOf } from "./paths";
import type { Workspace } from "./workspace";

const VECTOR_CACHE = "recall/embeddings.json";
const TEXTS_IN_A_RUN = 256;
const NOTHING = new Uint8Array();
const SENT = "new or changed recall units, recaps and entity notes, and the words that you search for";

/** Searches the vault as it was when {@link refresh} last read it. */
export class Searcher {
  /** Set once the user has agreed and every passage has its vector. */
  private agreed: ModelAccess | undefined;
  private queries = new AbortController();

  constructor(private readonly workspace: Workspace) {}

  get usesEmbeddings(): boolean {
    return this.agreed !== undefined;
  }

  /** Resolves to the number of passages that there are to search. A search for one `kind` may need no transcripts. */
  async refresh(today: string, kind: HitKind = "transcript"): Promise<number> {
    this.dropEmbeddings();
    await this.workspace.load("");
    if (kind === "transcript") await this.readTranscripts();
    return (await this.find({ query: "", today, limit: 0 })).passages;
  }

  /**
   * Embeds what is new, and from then on each query. Nothing changes if the user declines or cancels.
   * `agreedBefore` spares the question, unless there is new text to send.
   */
  async addEmbeddings(access: ModelAccess, agreedBefore = false): Promise<void> {
    const { engine, files } = this.workspace;
    const cache = await files.store.read(VECTOR_CACHE);
    const missing = await engine.call("planEmbedding", { config: access.config, cache });
    if (!(agreedBefore && missing.length === 0) && !(await this.askConsent(missing, access))) return;

    // The vectors have a cache of their own.
    const agreed = { ...access, store: undefined, used: undefined, consent: () => Promise.resolve(true) };
    try {
      for (let done = 0; done < missing.length; done += TEXTS_IN_A_RUN) {
        const texts = missing.slice(done, done + TEXTS_IN_A_RUN);
        const progress = () => access.progress?.({ message: "Embedding your notes", done, total: missing.length });
        const vectors = await embed(engine, texts, SENT, { ...agreed, progress });
        if (!vectors) return;
        await engine.call("addVectors", { texts, vectors });
      }
    } finally {
      // What was done before a cancel or a failure need not be sent again.
      if (missing.length > 0) await files.store.write(VECTOR_CACHE, await engine.call("saveVectors", null));
    }
    this.queries = new AbortController();
    this.agreed = { ...agreed, signal: this.queries.signal, progress: undefined };
  }

  dropEmbeddings(): void {
    this.agreed = undefined;
    this.queries.abort();
  }

  async find(search: Search): Promise<Found> {
    const { engine } = this.workspace;
    const vectors = this.agreed && search.query.trim() ? await embed(engine, [search.query], SENT, this.agreed) : null;
    return engine.call("search", { ...search, vector: vectors?.[0] });
  }

  private async readTranscripts(): Promise<void> {
    const { engine, files } = this.workspace;
    const unsearched = await engine.call("listUnsearched", { modified: this.workspace.modifiedUnder("") });
    for (const { note, paths, stamp } of unsearched) {
      const read = async (path: string) => ({ name: nameOf(path), path, bytes: (await files.read(path)) ?? NOTHING });
      await engine.call("indexTranscript", { note, stamp, sources: await Promise.all(paths.map(read)) });
    }
  }

  /** One question for all the runs: this one only gets as far as its disclosure. */
  private async askConsent(missing: string[], access: ModelAccess): Promise<boolean> {
    let isAgreed = false;
    await embed(this.workspace.engine, [...missing, "query"], SENT, {
      ...access,
      store: undefined,
      async consent(disclosure) {
        isAgreed = await access.consent(disclosure);
        return false;
      },
    });
    return isAgreed;
  }
}

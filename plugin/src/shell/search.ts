import type { Found, HitKind, Search, SourceFile } from "#core";
import { embed, type ModelAccess } from "./model/run";
import { nameOf } from "./paths";
import type { Workspace } from "./workspace";

const VECTOR_CACHE = "recall/embeddings.json";
const INDEX_FOLDER = "search";
/** A first reading that is cancelled keeps all but its last few transcripts. */
const TRANSCRIPTS_BETWEEN_SAVES = 20;
const TEXTS_IN_A_RUN = 256;
const NOTHING = new Uint8Array();
const SENT = "new or changed recall units and passages of your campaigns' notes, and the words that you search for";

export type IndexProgress = (message: string, done: number, total: number) => void;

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
  async refresh(today: string, kind: HitKind = "transcript", progress?: IndexProgress): Promise<number> {
    this.dropEmbeddings();
    await this.workspace.load("");
    await this.restore(await this.workspace.engine.call("listIndexFiles", null));
    if (kind === "transcript") await this.readTranscripts(progress);
    const { passages } = await this.find({ query: "", today, limit: 0 });
    await this.save();
    return passages;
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
    for (;;) {
      const found = await engine.call("search", { ...search, vector: vectors?.[0] });
      if (found.wanted.length === 0) return found;
      await this.restore(found.wanted);
      // A session whose saved sentences were missing or damaged is read again.
      await this.readTranscripts();
      await this.save();
    }
  }

  sources(paths: string[]): Promise<SourceFile[]> {
    const { files } = this.workspace;
    const read = async (path: string) => ({ name: nameOf(path), path, bytes: (await files.read(path)) ?? NOTHING });
    return Promise.all(paths.map(read));
  }

  private async readTranscripts(progress?: IndexProgress): Promise<void> {
    const { engine } = this.workspace;
    const unsearched = await engine.call("listUnsearched", { modified: this.workspace.modifiedUnder("") });
    for (const [done, { key, paths, stamp }] of unsearched.entries()) {
      progress?.("Reading the transcripts that are new to the search", done, unsearched.length);
      await engine.call("indexTranscript", { key, stamp, sources: await this.sources(paths) });
      if ((done + 1) % TRANSCRIPTS_BETWEEN_SAVES === 0) await this.save();
    }
  }

  private async restore(names: string[]): Promise<void> {
    const { engine, files } = this.workspace;
    for (const name of names) {
      const text = await files.store.read(`${INDEX_FOLDER}/${name}`).catch(() => null);
      await engine.call("restoreIndex", { name, text: text ?? "" });
    }
  }

  private async save(): Promise<void> {
    const { store } = this.workspace.files;
    const { changed, kept } = await this.workspace.engine.call("saveIndex", null);
    if (changed.length === 0) return;
    try {
      const spent = (await store.list(INDEX_FOLDER)).filter((name) => !kept.includes(name));
      for (const name of spent) await store.remove(`${INDEX_FOLDER}/${name}`);
      for (const { name, text } of changed) await store.write(`${INDEX_FOLDER}/${name}`, text);
    } catch {
      // A vault that cannot be written to is still searched, from the index in memory.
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

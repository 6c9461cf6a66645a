import type { Review } from "#core";

/** Where a run of debriefs stands. Each entry holds one session, or several that are read in turn. */
export class Backlog<Entry> {
  index = 0;
  /** Which session of the current entry is next; undefined for its first. */
  part: number | undefined;

  constructor(readonly entries: Entry[]) {}

  /** Undefined once all are done. */
  get current(): Entry | undefined {
    return this.entries[this.index];
  }

  get left(): Entry[] {
    return this.entries.slice(this.index);
  }

  /** Moves past the session that was reviewed, or with no review past the whole entry. */
  advance(review?: Review): void {
    this.part = review?.nextPart ?? undefined;
    if (this.part === undefined) this.index++;
  }
}

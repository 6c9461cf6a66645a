import { ProblemError } from "../../engine/engine";
import type { Store } from "../files";

const FOLDER = "locks";
const RENEW_AFTER_MS = 1_000;
const DEAD_AFTER_MS = 8_000;
const GIVE_UP_AFTER_MS = 60_000;

export interface Clock {
  now: () => number;
  sleep: (milliseconds: number) => Promise<void>;
}

/** Another writer took this one for dead, and has the vault now. */
export class LockLost extends ProblemError {
  constructor() {
    const message = "Writing stalled for so long that another run took over the vault. Check your notes, then retry.";
    super({ code: "bad-input", message, choices: [] });
  }
}

/**
 * Keeps writers apart, across processes. Obsidian cannot create a file exclusively, so each writer puts down a claim of
 * its own and then looks for others. Of two that race, at least one sees the other and steps back.
 */
export class Lock {
  private readonly name = `${Math.random().toString(36).slice(2)}.json`;
  private renewed = 0;
  /** When each rival's claim was first seen with its present text. */
  private readonly sightings = new Map<string, number>();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

  async acquire(): Promise<void> {
    const deadline = this.clock.now() + GIVE_UP_AFTER_MS;
    while (this.clock.now() < deadline) {
      if (!(await this.hasRival())) {
        await this.claim();
        if (!(await this.hasRival())) return;
        await this.release();
      }
      await this.clock.sleep(30 + Math.random() * 120);
    }
    throw ProblemError.badInput("Another run of Session Debrief is writing to this vault. Retry when it has finished.");
  }

  /** Call before every write: it shows that the holder is alive, and stops one that was taken for dead. */
  async keep(): Promise<void> {
    if (Math.abs(this.clock.now() - this.renewed) < RENEW_AFTER_MS) return;
    if ((await this.store.read(`${FOLDER}/${this.name}`)) === null) throw new LockLost();
    await this.claim();
  }

  release(): Promise<void> {
    return this.store.remove(`${FOLDER}/${this.name}`);
  }

  private claim(): Promise<void> {
    this.renewed = this.clock.now();
    return this.store.write(`${FOLDER}/${this.name}`, JSON.stringify({ version: 1, renewed: this.renewed }));
  }

  private async hasRival(): Promise<boolean> {
    let found = false;
    for (const name of await this.store.list(FOLDER)) {
      if (name === this.name || !name.endsWith(".json")) continue;
      const claim = await this.store.read(`${FOLDER}/${name}`);
      if (claim === null) continue;
      if (this.isDead(name, claim)) await this.store.remove(`${FOLDER}/${name}`);
      else found = true;
    }
    return found;
  }

  /** A claim that is cut short, or dated in the future, dies once it has been seen not to change. */
  private isDead(name: string, claim: string): boolean {
    const firstSeen = this.sightings.get(name + claim) ?? this.clock.now();
    this.sightings.set(name + claim, firstSeen);
    const renewed = Number(/"renewed":(\d+)[,}]/.exec(claim)?.[1] ?? Infinity);
    return this.clock.now() - Math.min(renewed, firstSeen) > DEAD_AFTER_MS;
  }
}

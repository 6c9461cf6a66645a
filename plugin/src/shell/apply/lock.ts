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

const claimName = () => `${Math.random().toString(36).slice(2)}.json`;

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
  private name = claimName();
  private renewed = 0;
  private isLost = false;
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
        this.renewed = await this.claim(this.name);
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
    if (this.isLost) throw new LockLost();
    // Rewriting the old claim could bring back one that a rival has just removed, and hide that it did.
    const old = `${FOLDER}/${this.name}`;
    const name = claimName();
    const renewed = await this.claim(name);
    this.name = name;
    this.isLost = (await this.store.read(old)) === null;
    if (this.isLost) throw new LockLost();
    this.renewed = renewed;
    await this.store.remove(old);
  }

  release(): Promise<void> {
    return this.store.remove(`${FOLDER}/${this.name}`);
  }

  /** Resolves to the claim's time. */
  private async claim(name: string): Promise<number> {
    const renewed = this.clock.now();
    await this.store.write(`${FOLDER}/${name}`, JSON.stringify({ version: 1, renewed }));
    return renewed;
  }

  private async hasRival(): Promise<boolean> {
    let found = false;
    for (const name of await this.store.list(FOLDER)) {
      if (name === this.name || !name.endsWith(".json")) continue;
      const claim = await this.store.read(`${FOLDER}/${name}`);
      // One that is gone may have been renewed under another name.
      if (claim !== null && this.isDead(name, claim)) await this.store.remove(`${FOLDER}/${name}`);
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

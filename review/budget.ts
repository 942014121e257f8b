/** Money set aside for one run of one job. */
export interface Grant {
  usd: number;
  /** Nothing else is running, so waiting would free no more. */
  isAllThereIs: boolean;
}

/** Far below Temporal's limit on pending activities. */
const MAX_RUNNING = 200;

/** The one pool from which every call of a review reserves its worst case. */
export class Budget {
  ceilingUsd = 0;
  spentUsd = 0;
  /** Kept for the judge, without whom nothing that was bought counts. */
  heldBackUsd = 0;
  private readonly waiting = new Map<string, number>();
  private readonly running = new Map<string, number>();

  /** Queues a job whose next call costs at most `needsUsd`. */
  request(key: string, needsUsd: number): void {
    this.waiting.set(key, needsUsd);
  }

  canGrant(key: string): boolean {
    if (this.running.size >= MAX_RUNNING) return false;
    return this.running.size === 0 || this.freeUsd() >= (this.waiting.get(key) ?? 0);
  }

  /** What the job needs, and its share of whatever no waiting job needs, so that it seldom has to ask again. */
  grant(key: string): Grant {
    const needsUsd = this.waiting.get(key) ?? 0;
    const freeUsd = this.freeUsd();
    const spareUsd = Math.max(0, freeUsd - total(this.waiting)) / this.waiting.size;
    const usd = Math.min(freeUsd, needsUsd + spareUsd);
    this.waiting.delete(key);
    this.running.set(key, usd);
    return { usd, isAllThereIs: freeUsd < needsUsd };
  }

  settle(key: string, spentUsd: number): void {
    this.running.delete(key);
    this.spentUsd += spentUsd;
  }

  private freeUsd(): number {
    return Math.max(0, this.ceilingUsd - this.spentUsd - this.heldBackUsd - total(this.running));
  }
}

function total(amounts: ReadonlyMap<string, number>): number {
  let sum = 0;
  for (const amount of amounts.values()) sum += amount;
  return sum;
}

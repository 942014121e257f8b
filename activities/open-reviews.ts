import type { Operator } from '../adapters/settings/operator.js';
import { OpenReview } from './open-review.js';

/** The next step of a review usually follows at once, but may go to another worker and never come. */
const LINGER_MS = 30_000;

interface Entry {
  review: OpenReview;
  users: number;
  closer?: NodeJS.Timeout;
}

/** Lets the steps and seats of a review share one diff and one checkout, and removes them afterwards. */
export class OpenReviews {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly operator: Operator) {}

  async use<Result>(id: string, work: (review: OpenReview) => Promise<Result>): Promise<Result> {
    const entry = this.entries.get(id) ?? (await this.open(id));
    clearTimeout(entry.closer);
    entry.users++;
    try {
      return await work(entry.review);
    } finally {
      // A folder that cannot be removed now is swept up by the next worker to start.
      if (--entry.users === 0) entry.closer = setTimeout(() => this.close(id).catch(() => {}), LINGER_MS).unref();
    }
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.close(id)));
  }

  private async open(id: string): Promise<Entry> {
    const pin = await this.operator.store.read(id, 'pin');
    const entry = this.entries.get(id) ?? { review: new OpenReview(pin, this.operator), users: 0 };
    this.entries.set(id, entry);
    return entry;
  }

  private async close(id: string): Promise<void> {
    const entry = this.entries.get(id);
    this.entries.delete(id);
    clearTimeout(entry?.closer);
    await entry?.review.close();
  }
}

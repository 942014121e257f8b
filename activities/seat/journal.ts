import type { ReviewStore } from '../../adapters/store/reviews.js';
import type { JobRecord } from '../../review/jobs.js';
import type { Ticket } from '../../review/steps.js';

/** A job's record, and its way to the store. */
export class Journal {
  private lastSave: Promise<void> = Promise.resolve();

  private constructor(
    readonly record: JobRecord,
    private readonly write: () => Promise<void>,
  ) {}

  static async open(store: ReviewStore, id: string, { key, briefing }: Ticket): Promise<Journal> {
    const saved = await store.find(id, `jobs/${key}`);
    const record = { turns: [], replaced: [], strikes: 0, charges: [], ...saved, briefing, gap: undefined };
    return new Journal(record, () => store.write(id, `jobs/${key}`, record));
  }

  /** Saves are made in order, so an older record never lands on a newer one. */
  save(): Promise<void> {
    this.lastSave = this.lastSave.then(this.write, this.write);
    return this.lastSave;
  }
}

import type { ReviewStore } from '../../adapters/store/reviews.js';
import { digest } from '../../review/digest.js';
import type { JobRecord, Prompt } from '../../review/jobs.js';

/** A job's record, and its way to the store. */
export class Journal {
  private lastSave: Promise<void> = Promise.resolve();

  private constructor(
    readonly record: JobRecord,
    private readonly write: () => Promise<void>,
  ) {}

  static async open(store: ReviewStore, id: string, key: string, prompt: Prompt): Promise<Journal> {
    const promptDigest = digest(prompt);
    const saved = await store.find(id, `jobs/${key}`);
    // Turns cannot be continued under another prompt, as when a check that had not run now has output.
    const turns = saved?.promptDigest === promptDigest ? saved.turns : [];
    const record = { replaced: [], strikes: 0, charges: [], ...saved, promptDigest, turns, gap: undefined };
    return new Journal(record, () => store.write(id, `jobs/${key}`, record));
  }

  /** Saves are made in order, so an older record never lands on a newer one. */
  save(): Promise<void> {
    this.lastSave = this.lastSave.then(this.write, this.write);
    return this.lastSave;
  }
}

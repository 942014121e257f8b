import { randomUUID } from 'node:crypto';
import type { PullRef } from '../../review/change.js';
import { digest } from '../../review/digest.js';
import type { ReviewStore } from './reviews.js';

/** A pull request that the supervisor follows, as its workflow was last told of it. */
export interface Claim {
  change: PullRef;
  head: string;
  baseBranch: string;
  /** Whose draft it gets, as in a brief. */
  person?: string;
  terms: Terms;
}

/** The settings under which a claim was last followed. */
export interface Terms {
  digest: string;
  shadow: boolean;
}

/** What the supervisor remembers of one repository. */
export interface WatchRecord {
  /** As `owner/name`. */
  repository: string;
  /** By number. */
  claims: Record<number, Claim>;
  /** Comments are read from this time on, in milliseconds since 1970. */
  commentsFrom: number;
  /** Those of them that have been dealt with: the time of each, by its id. */
  seenComments: Record<number, number>;
}

/** Names the workflow and the task queue of this store's supervisor, whatever the machine is called. */
export async function supervisorName(store: ReviewStore): Promise<string> {
  const name = (await store.get<string>('supervisor/name')) ?? `supervisor-${digest(randomUUID())}`;
  await store.put('supervisor/name', name);
  return name;
}

export class WatchRecords {
  private readonly folder: string;

  /** The same name on another GitHub is another repository. */
  constructor(
    private readonly store: ReviewStore,
    origin: string,
  ) {
    this.folder = `supervisor/${digest(origin)}`;
  }

  find(repository: string): Promise<WatchRecord | undefined> {
    return this.store.get(this.keyOf(repository));
  }

  all(): Promise<WatchRecord[]> {
    const read = (name: string): Promise<unknown> => this.store.get(`${this.folder}/${name}`);
    return Promise.all(this.store.names(this.folder).map(read)) as Promise<WatchRecord[]>;
  }

  write(record: WatchRecord): Promise<void> {
    return this.store.put(this.keyOf(record.repository), record);
  }

  remove(repository: string): Promise<void> {
    return this.store.remove(this.keyOf(repository));
  }

  private keyOf(repository: string): string {
    return `${this.folder}/${digest(repository)}`;
  }
}

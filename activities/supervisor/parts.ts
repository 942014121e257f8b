import type { GitHub } from '../../adapters/github/index.js';
import type { ReviewStore } from '../../adapters/store/reviews.js';
import type { Claim, Terms, WatchRecords } from '../../adapters/store/supervisor.js';
import type { ServeSettings } from '../../review/settings/serve.js';
import type { Person } from '../../review/supervisor/selection.js';

/** The `change` workflow of one pull request. Each signal starts it if need be. */
export interface Change {
  readonly workflowId: string;
  /** Without a head, it begins a round even if it has seen the head. */
  newHead(head?: string): Promise<void>;
  rerunRepros(): Promise<void>;
  reviewAgain(once: string): Promise<void>;
  wontFix(waiver: { id: string; reason: string; by: string }): Promise<void>;
  approveSpend(): Promise<void>;
  closed(): Promise<void>;
}

export interface Changes {
  of(claim: Claim): Change;
  /** On the supervisor's task queue. */
  isRunning(workflowId: string): Promise<boolean>;
  /** As a person would call it. */
  nameOf(workflowId: string): string;
}

export interface SupervisorParts {
  settings: ServeSettings;
  terms: Terms;
  /** The first gets the drafts that are nobody else's. */
  people: Person[];
  origin: string;
  github: GitHub;
  store: ReviewStore;
  records: WatchRecords;
  changes: Changes;
  log(line: string): void;
}

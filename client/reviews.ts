import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, ServiceError, type WorkflowHandle } from '@temporalio/client';
import type { ReviewStore } from '../adapters/store/reviews.js';
import { errorOf } from '../review/change-status.js';
import type { Pin } from '../review/pin.js';
import type { Report } from '../review/verdict/report.js';
import {
  approveSpendSignal,
  declineSpendSignal,
  type Progress,
  progressQuery,
  type ReviewInput,
} from '../workflows/contract.js';
import { failureOf } from '../workflows/failure.js';
import { reviewOptions } from '../workflows/review-options.js';

export const WATCH_INTERVAL_MS = 250;
const RECONNECT_MS = 1_000;
const MAX_LOST_CONNECTIONS = 30;

export interface StartOptions extends Partial<Pick<ReviewInput, 'overCeiling'>> {
  /** Replace a run of the same review whose worker is known to be gone, instead of joining it. */
  takeOver?: boolean;
}

/** Starts reviews on one task queue. A worker on that queue must share the store. */
export class ReviewClient {
  constructor(
    private readonly temporal: Client,
    private readonly taskQueue: string,
    private readonly store: ReviewStore,
  ) {}

  async start(pin: Pin, { overCeiling = 'stop', takeOver = false }: StartOptions = {}): Promise<RunningReview> {
    const { id } = pin;
    await this.store.write(id, 'pin', pin);
    const input: ReviewInput = { id, overCeiling };
    const { workflowId, firstExecutionRunId } = await this.temporal.workflow.start('review', {
      ...reviewOptions(pin),
      workflowIdConflictPolicy: takeOver ? 'TERMINATE_EXISTING' : 'USE_EXISTING',
      taskQueue: this.taskQueue,
      args: [input],
    });
    return new RunningReview(id, this.temporal.workflow.getHandle(workflowId, firstExecutionRunId), this.store);
  }
}

export class RunningReview {
  private report?: Promise<Report>;

  constructor(
    readonly id: string,
    private readonly handle: WorkflowHandle,
    private readonly store: ReviewStore,
  ) {}

  /** Resolves for every outcome. It rejects, with an `EruError`, only when the review could not reach one. */
  result(): Promise<Report> {
    this.report ??= this.awaitEnd().then(() => this.store.read(this.id, 'report'));
    return this.report;
  }

  progress(): Promise<Progress> {
    return this.handle.query(progressQuery);
  }

  /** Yields the progress several times a second, and once more when the review has ended. */
  async *watch(): AsyncGenerator<Progress> {
    const ended = this.result().then(
      () => true,
      () => true,
    );
    for (let hasEnded = false; !hasEnded; ) {
      hasEnded = await Promise.race([ended, sleep(WATCH_INTERVAL_MS, false, { ref: false })]);
      // A query can fail while the server restarts. The result is what counts.
      const progress = await this.progress().catch(() => undefined);
      if (progress) yield progress;
    }
  }

  approveSpend(ceilingUsd: number): Promise<void> {
    return this.handle.signal(approveSpendSignal, { ceilingUsd });
  }

  declineSpend(): Promise<void> {
    return this.handle.signal(declineSpendSignal);
  }

  /** Stops the spending. Starting the same pin again goes on from what was saved. */
  async interrupt(): Promise<void> {
    await this.handle.terminate('Interrupted. The same command resumes it.');
  }

  /** The workflow outlives a restart of its server, so the wait for it must too. */
  private async awaitEnd(): Promise<void> {
    for (let failures = 1; ; failures++) {
      try {
        await this.handle.result();
        return;
      } catch (error) {
        if (!(error instanceof ServiceError) || failures === MAX_LOST_CONNECTIONS) throw errorOf(failureOf(error));
        await sleep(RECONNECT_MS);
      }
    }
  }
}

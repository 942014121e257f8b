import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApplicationFailure, type Client, WorkflowFailedError, type WorkflowHandle } from '@temporalio/client';
import { rootCause } from '@temporalio/common';
import type { ReviewStore } from '../adapters/store/reviews.js';
import { EruError, isErrorCode } from '../review/errors.js';
import type { Pin } from '../review/pin.js';
import { fenced } from '../review/text.js';
import type { Report } from '../review/verdict/report.js';
import {
  approveSpendSignal,
  declineSpendSignal,
  type Progress,
  progressQuery,
  type ReviewInput,
  SEARCH_ATTRIBUTES,
} from '../workflows/contract.js';

const WATCH_INTERVAL_MS = 250;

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
    const { id, repository, range, base, head } = pin;
    await this.store.write(id, 'pin', pin);
    const input: ReviewInput = { id, overCeiling };
    const { workflowId, firstExecutionRunId } = await this.temporal.workflow.start('review', {
      workflowId: `review-${id}`,
      workflowIdConflictPolicy: takeOver ? 'TERMINATE_EXISTING' : 'USE_EXISTING',
      taskQueue: this.taskQueue,
      args: [input],
      staticDetails: fenced(`repository ${repository}\nrange      ${range}\nbase       ${base}\nhead       ${head}`),
      typedSearchAttributes: [
        { key: SEARCH_ATTRIBUTES.repository, value: basename(repository) },
        { key: SEARCH_ATTRIBUTES.head, value: head },
      ],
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
    this.report ??= this.handle.result().then(
      () => this.store.read(this.id, 'report'),
      (error) => Promise.reject(explained(error)),
    );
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
      hasEnded = await Promise.race([ended, sleep(WATCH_INTERVAL_MS, false)]);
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
}

function explained(error: unknown): unknown {
  if (!(error instanceof WorkflowFailedError)) return error;
  for (let cause: unknown = error.cause; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof ApplicationFailure && isErrorCode(cause.type))
      return new EruError(cause.type, cause.message, String(cause.details?.[0]));
  }
  const remedy = 'Run the same command again: finished work is kept. `eru ui` shows the history.';
  return new EruError(
    'temporal',
    `The review stopped before its verdict: ${rootCause(error.cause) ?? error.message}`,
    remedy,
  );
}

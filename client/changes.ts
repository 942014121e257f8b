import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, WorkflowNotFoundError } from '@temporalio/client';
import type { QueryDefinition, SignalDefinition, Workflow } from '@temporalio/common';
import { readChangeRecord, readChangeStatus, writeChangeRecord } from '../adapters/store/changes.js';
import type { ReviewStore } from '../adapters/store/reviews.js';
import { type ChangeRef, changeKey, describeChange } from '../review/change.js';
import { type ChangeStatus, failed, interrupted, isAtRest } from '../review/change-status.js';
import { EruError } from '../review/errors.js';
import { fenced } from '../review/text.js';
import type { Report } from '../review/verdict/report.js';
import {
  approveChangeSpendSignal,
  briefSignal,
  type ChangeInput,
  closedSignal,
  newHeadSignal,
  type RoundRequest,
  requestReviewSignal,
  rerunSignal,
  reviewAgainSignal,
  statusQuery,
  wontFixSignal,
} from '../workflows/change-contract.js';
import { type Progress, progressQuery } from '../workflows/contract.js';
import { failureOf } from '../workflows/failure.js';
import { reviewWorkflowId } from '../workflows/review-options.js';
import { WATCH_INTERVAL_MS } from './reviews.js';

/** Temporal lists a dead worker for minutes, so a worker counts as alive if it answers a query within this time. */
const ANSWER_MS = 5_000;
/** Long enough for a server or a worker to restart. */
const MAX_SILENCE_MS = 60_000;

export interface ChangeProgress extends ChangeStatus {
  /** That of the review which this watch saw running. */
  progress?: Progress;
}

export function changeWorkflowId(change: ChangeRef): string {
  return `change-${changeKey(change)}`;
}

/** Drives changes on one task queue. A worker on that queue must share the store. */
export class ChangeClient {
  constructor(
    readonly temporal: Client,
    readonly taskQueue: string,
    readonly store: ReviewStore,
  ) {}

  handle(input: ChangeInput): ChangeHandle {
    return new ChangeHandle(this, input);
  }
}

/** One pull request or branch. Each signal starts its workflow, unless that is running. */
export class ChangeHandle {
  readonly workflowId: string;

  constructor(
    private readonly client: ChangeClient,
    private readonly input: ChangeInput,
  ) {
    this.workflowId = changeWorkflowId(input.change);
  }

  newHead(head?: string): Promise<void> {
    return this.send(newHeadSignal, { head });
  }

  requestReview(request: RoundRequest = {}): Promise<void> {
    return this.send(requestReviewSignal, request);
  }

  rerunRepros(): Promise<void> {
    return this.send(rerunSignal);
  }

  /** Of several calls with the same `once`, only the first counts. */
  reviewAgain(once?: string): Promise<void> {
    return this.send(reviewAgainSignal, { once });
  }

  wontFix({ id, reason, by }: { id: string; reason: string; by: string }): Promise<void> {
    return this.send(wontFixSignal, { id, reason, by });
  }

  approveSpend(ceilingUsd?: number): Promise<void> {
    return this.send(approveChangeSpendSignal, { ceilingUsd });
  }

  closed(): Promise<void> {
    return this.send(closedSignal);
  }

  /** Gives this handle's brief to a workflow that began on this queue with an older one. */
  async updateBrief(): Promise<void> {
    if (await this.isRunningHere()) await this.send(briefSignal, this.input.brief);
  }

  /** Stops the spending of a workflow on this queue. Any signal that asks for a round goes on from what was saved. */
  async interrupt(): Promise<void> {
    if (await this.isRunningHere()) await this.terminate();
  }

  /** Ends a run on another queue that has lost its worker, and so would never hear a signal. False if it has one. */
  async claim(): Promise<boolean> {
    const run = await this.latestRun();
    if (run?.state !== 'RUNNING' || run.taskQueue === this.client.taskQueue) return true;
    const answer = await this.ask(this.workflowId, statusQuery).catch(() => this.terminate(run.runId));
    return answer === undefined;
  }

  /** From the workflow while it runs, and otherwise from the store. */
  async status(): Promise<ChangeStatus> {
    const { state = 'COMPLETED' } = (await this.latestRun()) ?? {};
    if (state === 'RUNNING') return this.ask(this.workflowId, statusQuery);
    const stored = (await readChangeStatus(this.client.store, this.input.change)) ?? { state: 'idle' };
    if (state !== 'FAILED') return state === 'COMPLETED' ? stored : interrupted(stored);
    const run = this.client.temporal.workflow.getHandle(this.workflowId);
    return run.result().catch((error) => ({ ...stored, ...failed(failureOf(error)) }));
  }

  /** Yields the status several times a second. The last one is at rest, and answers every signal sent before. */
  async *watch(signal?: AbortSignal): AsyncGenerator<ChangeProgress> {
    let watched: string | undefined;
    for (; ; await sleep(WATCH_INTERVAL_MS, undefined, { signal })) {
      const status = await this.awaitStatus();
      if (status.state === 'reviewing') watched = status.review;
      const progress = watched && watched === status.review ? await this.progressOf(watched) : undefined;
      yield { ...status, progress };
      if (isAtRest(status)) return;
    }
  }

  /** That of the last review, if it reached a verdict. */
  async report(): Promise<Report | undefined> {
    const { store } = this.client;
    const { review, outcome } = (await readChangeStatus(store, this.input.change)) ?? {};
    return review && outcome ? store.read(review, 'report') : undefined;
  }

  private async send<Args extends unknown[]>(signal: SignalDefinition<Args>, ...signalArgs: Args): Promise<void> {
    const { temporal, taskQueue } = this.client;
    await this.claim();
    await temporal.workflow.signalWithStart<Workflow, unknown[]>('change', {
      workflowId: this.workflowId,
      taskQueue,
      args: [this.input],
      staticDetails: fenced(describeChange(this.input.change)),
      signal: signal.name,
      signalArgs,
    });
  }

  private async terminate(runId?: string): Promise<void> {
    const { temporal, store } = this.client;
    const run = temporal.workflow.getHandle(this.workflowId, runId);
    if (!(await unlessGone(run.terminate('Interrupted. The next signal resumes it.')))) return;
    const record = await readChangeRecord(store, this.input.change);
    if (!record || isAtRest(record.status)) return;
    await writeChangeRecord(store, this.input.change, { ...record, status: interrupted(record.status) });
  }

  private async isRunningHere(): Promise<boolean> {
    const run = await this.latestRun();
    return run?.state === 'RUNNING' && run.taskQueue === this.client.taskQueue;
  }

  private async latestRun(): Promise<{ state: string; taskQueue: string; runId: string } | undefined> {
    const run = await unlessGone(this.client.temporal.workflow.getHandle(this.workflowId).describe());
    return run && { state: run.status.name, taskQueue: run.taskQueue, runId: run.runId };
  }

  private async awaitStatus(): Promise<ChangeStatus> {
    for (const deadline = Date.now() + MAX_SILENCE_MS; Date.now() < deadline; await sleep(WATCH_INTERVAL_MS)) {
      try {
        return await this.status();
      } catch (error) {
        if (error instanceof EruError) throw error;
      }
    }
    const problem = `No worker answers for ${describeChange(this.input.change)}.`;
    throw new EruError('temporal', problem, 'Run the same command again: finished work is kept.');
  }

  /** The status is what counts, so a review that does not answer is no failure. */
  private progressOf(review: string): Promise<Progress | undefined> {
    return this.ask(reviewWorkflowId(review), progressQuery).catch(() => undefined);
  }

  private ask<Answer>(workflowId: string, query: QueryDefinition<Answer>): Promise<Answer> {
    const { temporal } = this.client;
    return temporal.withDeadline(Date.now() + ANSWER_MS, () => temporal.workflow.getHandle(workflowId).query(query));
  }
}

function unlessGone<Result>(call: Promise<Result>): Promise<Result | undefined> {
  return call.catch((error) => {
    if (error instanceof WorkflowNotFoundError) return undefined;
    throw error;
  });
}

import { hostname } from 'node:os';
import { join } from 'node:path';
import { OpenReviews } from '../activities/open-reviews.js';
import { createModels } from '../adapters/models/index.js';
import type { Operator } from '../adapters/settings/operator.js';
import { withLock } from '../adapters/system/lock.js';
import { sweepScratch } from '../adapters/system/scratch.js';
import { ReviewClient, type RunningReview, type StartOptions } from '../client/reviews.js';
import { digest } from '../review/digest.js';
import type { Pin } from '../review/pin.js';
import type { Report } from '../review/verdict/report.js';
import { connectTemporal } from './connect.js';
import { createWorker } from './worker.js';

export interface LocalOptions extends Pick<StartOptions, 'overCeiling'> {
  /** Runs beside the review, to watch or to signal it. */
  attend?: (review: RunningReview) => Promise<void>;
  /** Told of waits that a person should know the cause of. */
  onNotice?: (notice: string) => void;
  /** Interrupts the review. Running the same pin again resumes it. */
  signal?: AbortSignal;
}

/**
 * Runs one review to its verdict, on a worker in this process that serves no other. So the spending stops when this
 * process does, and whoever holds the review's lock knows that any earlier run has lost its worker.
 */
export async function reviewLocally(operator: Operator, pin: Pin, options: LocalOptions = {}): Promise<Report> {
  const { onNotice, signal } = options;
  const models = await createModels(operator);
  const onWait = (): void =>
    onNotice?.('Another process is running this same review. Waiting for it, to reuse its work.');
  const run = async (): Promise<Report> => {
    await sweepScratch(operator.home);
    const { connection, client, close } = await connectTemporal(operator, onNotice);
    const reviews = new OpenReviews(operator);
    try {
      const taskQueue = `eru-${pin.id}-${digest(hostname(), 6)}`;
      const worker = await createWorker({
        connection,
        namespace: client.options.namespace,
        taskQueue,
        reviews,
        models,
      });
      return await worker.runUntil(() =>
        runToVerdict(new ReviewClient(client, taskQueue, operator.store), pin, options),
      );
    } finally {
      await Promise.all([reviews.closeAll(), close()]);
    }
  };
  return withLock(join(operator.home, 'locks', pin.id), run, { onWait, signal });
}

async function runToVerdict(
  client: ReviewClient,
  pin: Pin,
  { overCeiling, attend, signal }: LocalOptions,
): Promise<Report> {
  signal?.throwIfAborted();
  const review = await client.start(pin, { overCeiling, takeOver: true });
  // It fails only when the review has already ended.
  const interrupt = (): void => void review.interrupt().catch(() => {});
  if (signal?.aborted) interrupt();
  signal?.addEventListener('abort', interrupt);
  try {
    const [report] = await Promise.all([review.result(), attend?.(review)]);
    return report;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', interrupt);
  }
}

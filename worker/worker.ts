import { fileURLToPath } from 'node:url';
import { type NativeConnection, Worker } from '@temporalio/worker';
import { createActivities } from '../activities/index.js';
import type { OpenReviews } from '../activities/open-reviews.js';
import type { Models } from '../adapters/models/index.js';

export const WORKFLOW_BUNDLE = fileURLToPath(new URL('../workflows/bundle.js', import.meta.url));

export interface WorkerParts {
  connection: NativeConnection;
  namespace: string;
  taskQueue: string;
  reviews: OpenReviews;
  models: Models | undefined;
  /** Those of the workflows around `review`. */
  activities?: object;
}

export function createWorker(parts: WorkerParts): Promise<Worker> {
  const { connection, namespace, taskQueue, reviews, models, activities } = parts;
  return Worker.create({
    connection,
    namespace,
    taskQueue,
    workflowBundle: { codePath: WORKFLOW_BUNDLE },
    activities: { ...createActivities(reviews, models), ...activities },
    maxConcurrentActivityTaskExecutions: 72,
    // A cancellation travels on a heartbeat, and money is spent until it arrives.
    maxHeartbeatThrottleInterval: '500 ms',
    stickyQueueScheduleToStartTimeout: '1s',
  });
}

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
}

export function createWorker({ connection, namespace, taskQueue, reviews, models }: WorkerParts): Promise<Worker> {
  return Worker.create({
    connection,
    namespace,
    taskQueue,
    workflowBundle: { codePath: WORKFLOW_BUNDLE },
    activities: createActivities(reviews, models),
    maxConcurrentActivityTaskExecutions: 72,
    // A cancellation travels on a heartbeat, and money is spent until it arrives.
    maxHeartbeatThrottleInterval: '1s',
    stickyQueueScheduleToStartTimeout: '1s',
  });
}

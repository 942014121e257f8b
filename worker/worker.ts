import { type NativeConnection, Worker } from '@temporalio/worker';
import { createActivities } from '../activities/index.js';
import type { OpenReviews } from '../activities/open-reviews.js';
import type { Models } from '../adapters/models/index.js';
import { packagePath } from '../adapters/system/package.js';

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
    workflowBundle: { codePath: packagePath('dist/workflows/bundle.js') },
    activities: { ...createActivities(reviews, models), ...activities },
    maxConcurrentActivityTaskExecutions: 72,
    // A cancellation travels on a heartbeat, and money is spent until it arrives.
    maxHeartbeatThrottleInterval: '500 ms',
    stickyQueueScheduleToStartTimeout: '1s',
  });
}

import { isCancellation, proxyActivities } from '@temporalio/workflow';
import type { SupervisorActivities } from '../activities/supervisor/index.js';

export const chores = proxyActivities<SupervisorActivities>({
  startToCloseTimeout: '2 hours',
  heartbeatTimeout: '30 seconds',
  retry: { initialInterval: '100 ms', maximumAttempts: 2 },
});

/** Undefined when it failed. Nothing that fails may end the supervisor, and the next poll tries again. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (isCancellation(error)) throw error;
    return undefined;
  }
}

import { proxyActivities } from '@temporalio/workflow';
import type { ChangeActivities } from '../activities/change/index.js';

/** A cancelled step is waited for, so that nothing of an old round is written after the next has begun. */
export const changeSteps = proxyActivities<ChangeActivities>({
  startToCloseTimeout: '12 hours',
  heartbeatTimeout: '30 seconds',
  cancellationType: 'WAIT_CANCELLATION_COMPLETED',
  retry: { initialInterval: '500 ms', maximumAttempts: 4 },
});

import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';

/** Each step bounds its own waits; the heartbeat is what notices a lost worker. */
export const steps = proxyActivities<Activities>({
  startToCloseTimeout: '12 hours',
  heartbeatTimeout: '30 seconds',
  retry: { initialInterval: '500 ms', maximumAttempts: 4 },
});

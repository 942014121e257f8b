import { EruError } from '../review/errors.js';
import { spentOn } from '../review/jobs.js';
import { PROTOCOL } from '../review/protocol.js';
import type { PinSummary } from '../review/steps.js';
import type { OpenReview } from './open-review.js';

/** Confirms that this worker can serve the pinned review, and finds what earlier runs of it have spent. */
export async function openPin({ pin, operator: { store } }: OpenReview): Promise<PinSummary> {
  const { id, base, head, protocol, policy, repository, range } = pin;
  if (protocol !== PROTOCOL) {
    const problem = `Review ${id} began under protocol ${protocol}, and this worker speaks ${PROTOCOL}.`;
    throw new EruError('store', problem, 'Start the review again.');
  }
  const [records] = await Promise.all([
    store.jobs(id),
    store.writeListing({ id, repository, range, head, outcome: 'unfinished', at: new Date().toISOString() }),
  ]);
  return { base, head, protocol, ceilingUsd: policy.maxCostUsd, spentUsd: spentOn(records.values()) };
}

import { setStatus } from '../../adapters/github/commits.js';
import { openGitHub } from '../../adapters/github/index.js';
import type { Operator } from '../../adapters/settings/operator.js';
import type { PullRef } from '../../review/change.js';
import { STATUS_WITHOUT_VERDICT, statusOf } from '../../review/comments/status.js';

export type ReviewState = 'reviewing' | 'awaiting-approval' | { review: string } | { failed: true };

/** Sets the commit status, if the operator has allowed one. */
export async function reportStatus(
  operator: Operator,
  ref: PullRef,
  head: string,
  state: ReviewState,
  person?: string,
): Promise<void> {
  if (!operator.settings.value.github.commitStatus) return;
  const { connection } = openGitHub(operator, ref.origin, person);
  if (typeof state === 'string' || 'failed' in state) {
    return setStatus(connection, ref, head, STATUS_WITHOUT_VERDICT[typeof state === 'string' ? state : 'failed']);
  }
  const report = await operator.store.read(state.review, 'report');
  // A verdict vouches only for the commit that it was reached on.
  return setStatus(connection, ref, report.head, statusOf(report));
}

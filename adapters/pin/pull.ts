import { describeChange, type PullRef } from '../../review/change.js';
import type { Pin } from '../../review/pin.js';
import { Mirror } from '../github/mirror.js';
import { readProposal } from '../github/proposal.js';
import type { Operator } from '../settings/operator.js';
import { type PinRequest, pinSource } from './pin.js';

export interface PullPinRequest extends PinRequest {
  /** Whose token reads it. By default `GITHUB_TOKEN`. */
  person?: string;
  signal?: AbortSignal;
}

/** Pins a pull request at its current head. It has no work tree, so every rule comes from its base. */
export async function pinPull(operator: Operator, ref: PullRef, request: PullPinRequest): Promise<Pin> {
  const { openGitHub } = await import('../github/index.js');
  const { connection } = openGitHub(operator, ref.origin, request.person);
  const mirror = new Mirror(operator, connection.access, ref);
  const { intent, commits } = await connection.retrying(async () => {
    const proposal = await readProposal(connection, ref);
    return { intent: proposal.intent, commits: await mirror.update(proposal, request.signal) };
  });
  return pinSource(
    operator,
    { change: ref, repository: mirror.repository, ...commits, range: describeChange(ref) },
    { ...request, intent: [request.intent, intent].filter(Boolean).join('\n\n') },
  );
}

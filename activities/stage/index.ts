import { join } from 'node:path';
import { openGitHub } from '../../adapters/github/index.js';
import type { Operator } from '../../adapters/settings/operator.js';
import { withLock } from '../../adapters/system/lock.js';
import { changeKey } from '../../review/change.js';
import { STAGINGS, type Staging } from '../../review/comments/staging.js';
import { digest } from '../../review/digest.js';
import { EruError } from '../../review/errors.js';
import { Stager } from './stager.js';

export type { Staging } from '../../review/comments/staging.js';
export { type ReviewState, reportStatus } from './status.js';

export interface StageOptions {
  /** `post` submits the review, as a comment. */
  mode: 'draft' | 'post';
  /** Whose review it is. By default the owner of `GITHUB_TOKEN`. */
  person?: string;
}

/** Leaves a finished review on its pull request. It is safe to call again, whatever became of the last call. */
export async function stageReview(operator: Operator, id: string, { mode, person }: StageOptions): Promise<Staging> {
  const report = await operator.store.read(id, 'report');
  const ref = report.change;
  if (ref.kind !== 'pull') return STAGINGS.local;
  if (report.plan.quick) return STAGINGS.quick;
  // A failed hard check outranks `invalid` as the outcome.
  if (report.outcome === 'invalid' || report.unjudged.length > 0) return STAGINGS.invalid;
  const github = openGitHub(operator, ref.origin, person);
  const login = mode === 'draft' ? await checkDraftOwner(operator, ref.origin, person) : await github.viewer();
  const name = digest([changeKey(ref), login]);
  const stager = new Stager(github, operator.store, { report, ref, mode, login, key: `drafts/${name}` });
  return withLock(join(operator.home, 'locks', `draft-${name}`), () => stager.run());
}

/** The login whose draft it would be. Call it before any money is spent on a review that nobody could see. */
export async function checkDraftOwner(operator: Operator, origin: string, person?: string): Promise<string> {
  const github = openGitHub(operator, origin, person);
  const login = await github.viewer();
  const token = `The token in ${github.connection.access.variable}`;
  if (login === undefined) {
    const problem = `${token} is an app's or a workflow's. Only its owner sees a draft, so nobody could read this one.`;
    const remedy = "Use the reviewer's own token, or give --post to publish the review, or --no-post to only print it.";
    throw new EruError('github-setup', problem, remedy);
  }
  if (person === undefined || person.toLowerCase() === login.toLowerCase()) return login;
  const problem = `${token} belongs to ${login}, so ${person} would not see the draft.`;
  throw new EruError('github-setup', problem, 'Correct `github.people` in your settings, or that variable.');
}

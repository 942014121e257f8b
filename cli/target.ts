import { resolveRange } from '../adapters/git/range.js';
import { WorkTree } from '../adapters/git/work-tree.js';
import type { Operator } from '../adapters/settings/operator.js';
import { readChangeStatus } from '../adapters/store/changes.js';
import type { ReviewStore } from '../adapters/store/reviews.js';
import { type ChangeRef, type PullRef, parsePullUrl } from '../review/change.js';
import { EruError } from '../review/errors.js';
import type { GlobalOptions } from './options.js';

/** Undefined for anything that is no address. No name in git has `://` in it. */
export function pullNamed(target = ''): PullRef | undefined {
  const pull = parsePullUrl(target);
  if (pull || !target.includes('://')) return pull;
  const remedy = 'One looks like https://github.com/OWNER/REPO/pull/123.';
  throw new EruError('bad-usage', 'That is not the address of a pull request.', remedy);
}

/** A pull request, a branch, or else the current branch. A branch that Eru has followed may since have been deleted. */
export async function changeNamed(
  target: string | undefined,
  { repo }: GlobalOptions,
  store: ReviewStore,
): Promise<ChangeRef> {
  const pull = pullNamed(target);
  if (pull) return pull;
  const workTree = await WorkTree.open(repo);
  const named = { kind: 'branch', repository: workTree.root, branch: target ?? 'HEAD' } as const;
  if (await readChangeStatus(store, named)) return named;
  const { branch } = await resolveRange(workTree, `...${named.branch}`);
  if (branch) return { ...named, branch };
  throw new EruError('bad-usage', `${named.branch} is not a branch.`, 'Name a branch or a pull request.');
}

export async function headOf(operator: Operator, change: ChangeRef): Promise<string> {
  if (change.kind === 'branch')
    return (await resolveRange(await WorkTree.open(change.repository), `...${change.branch}`)).head;
  const { openGitHub } = await import('../adapters/github/index.js');
  return (await openGitHub(operator, change.origin).pull(change)).head;
}

import { EruError } from '../../review/errors.js';
import type { Commits } from './diff.js';
import type { WorkTree } from './work-tree.js';

const USUAL_DEFAULTS = ['main', 'master', 'trunk', 'develop'];

export interface Range extends Commits {
  label: string;
  /** The head's branch, when it has one, and the base as it was named. */
  branch?: string;
  namedBase?: string;
  /** True when no head was named, so that uncommitted changes belong to the review. */
  isOpenEnded: boolean;
}

/** Resolves `BASE...HEAD`, `BASE` or nothing to a merge base and a head. */
export async function resolveRange(workTree: WorkTree, range: string | undefined): Promise<Range> {
  const [, namedBase, namedHead] = /^(.*?)(?:\.{2,3}(.*))?$/s.exec(range ?? '') ?? [];
  const baseRef = namedBase || (await defaultBranch(workTree));
  const headRef = namedHead || 'HEAD';
  const baseTip = await commitOf(workTree, baseRef);
  const [head, branch] = await Promise.all([commitOf(workTree, headRef), branchOf(workTree, headRef)]);
  const base = await workTree.ask(['merge-base', baseTip, head]);
  if (!base) throw await noMergeBase(workTree, baseRef, headRef);
  const label = [baseRef, branch || headRef]
    .map((ref) => ref.replace(/^([0-9a-f]{12})[0-9a-f]{28,}/, '$1'))
    .join('...');
  return { base, head, label, branch, namedBase: namedBase || undefined, isOpenEnded: namedHead === undefined };
}

async function commitOf(workTree: WorkTree, ref: string): Promise<string> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  const commit = await workTree.ask(args, { allow: [1, 128] });
  if (commit && /^[0-9a-f]+$/.test(commit)) return commit;
  const remedy = (await workTree.isShallow())
    ? 'This clone is shallow: run `git fetch --unshallow`, and fetch that branch.'
    : 'Check the spelling, or fetch it first. A range looks like main...my-branch.';
  throw new EruError('unknown-ref', `"${ref}" is not a branch, tag or commit in ${workTree.root}.`, remedy);
}

async function branchOf(workTree: WorkTree, ref: string): Promise<string | undefined> {
  const args = ['rev-parse', '--verify', '--quiet', '--symbolic-full-name', '--end-of-options', ref];
  return /^refs\/(?:heads|remotes)\/(.+)/.exec((await workTree.ask(args, { allow: [1, 128] })) ?? '')?.[1];
}

async function defaultBranch(workTree: WorkTree): Promise<string> {
  const remote = ['HEAD', ...USUAL_DEFAULTS].map((name) => `refs/remotes/origin/${name}`);
  const candidates = [...remote, ...USUAL_DEFAULTS.map((name) => `refs/heads/${name}`)];
  const listing = await workTree.ask(['for-each-ref', '--format=%(refname) %(symref)', ...candidates]);
  const targets = new Map((listing ?? '').split('\n').map((row) => row.split(' ') as [string, string]));
  const found = candidates.find((ref) => targets.has(ref));
  if (found) return (targets.get(found) || found).replace(/^refs\/(remotes|heads)\//, '');
  const problem = `Eru cannot tell which branch of ${workTree.root} is the default one.`;
  throw new EruError('unknown-ref', problem, 'Name the range, as in: eru review my-base...HEAD');
}

async function noMergeBase(workTree: WorkTree, base: string, head: string): Promise<EruError> {
  if (await workTree.isShallow()) {
    const problem = `This clone is shallow, and the merge base of ${base} and ${head} is not in it.`;
    return new EruError('no-merge-base', problem, 'Run `git fetch --unshallow`, or check out with full history in CI.');
  }
  return new EruError(
    'no-merge-base',
    `${base} and ${head} share no history.`,
    'Name the branch that this one began from.',
  );
}

import { digest } from './digest.js';

export interface PullRef {
  kind: 'pull';
  /** Such as `https://github.com`. */
  origin: string;
  owner: string;
  repo: string;
  number: number;
}

export interface BranchRef {
  kind: 'branch';
  /** The root of the user's repository. */
  repository: string;
  branch: string;
  /** What it is reviewed against. By default the default branch. */
  base?: string;
}

/** One line of work, reviewed in rounds as its head moves. */
export type ChangeRef = PullRef | BranchRef;

/** Undefined for anything but the address of a pull request, or of one of its pages. */
export function parsePullUrl(text: string): PullRef | undefined {
  const [, origin, owner, repo, number] =
    /^(https?:\/\/[\w.:-]+)\/([\w-][\w.-]*)\/([\w.-]+)\/pull\/([1-9]\d{0,9})(?:[/?#].*)?$/.exec(
      text.trim().toLowerCase(),
    ) ?? [];
  return origin && owner && repo ? { kind: 'pull', origin, owner, repo, number: Number(number) } : undefined;
}

/** The repository's path, or its address. */
export function repositoryOf(change: ChangeRef): string {
  return change.kind === 'pull' ? `${change.origin}/${change.owner}/${change.repo}`.toLowerCase() : change.repository;
}

/** The pull request's address, or the branch's name. */
export function describeChange(change: ChangeRef): string {
  return change.kind === 'pull' ? `${repositoryOf(change)}/pull/${change.number}` : change.branch;
}

/** Names a change in the store and in Temporal. */
export function changeKey(change: ChangeRef): string {
  return digest([repositoryOf(change), describeChange(change)]);
}

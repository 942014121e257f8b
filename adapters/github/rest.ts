import type { RestEndpointMethodTypes as Endpoints } from '@octokit/rest';
import type { PullRef } from '../../review/change.js';

export type RepoRef = Pick<PullRef, 'owner' | 'repo'>;

/** What an endpoint answers, by its name in Octokit. */
export type Reply<Scope extends keyof Endpoints, Name extends keyof Endpoints[Scope]> = Endpoints[Scope][Name] extends {
  response: { data: infer Data };
}
  ? Data
  : never;

export function repoPath({ owner, repo }: RepoRef): string {
  return `/repos/${encodeURIComponent(owner)}/${encodeURIComponent(repo)}`;
}

export function pullPath(ref: PullRef): string {
  return `${repoPath(ref)}/pulls/${ref.number}`;
}

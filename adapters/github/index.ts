import { type PullRef, parsePullUrl } from '../../review/change.js';
import type { Operator } from '../settings/operator.js';
import { Connection } from './connection.js';
import { tolerate } from './failures.js';
import { accessTo } from './host.js';
import { pullPath, type Reply, type RepoRef, repoPath } from './rest.js';

export interface Pull {
  ref: PullRef;
  state: 'open' | 'closed';
  isDraft: boolean;
  author: string;
  head: string;
  baseBranch: string;
  labels: string[];
  requestedReviewers: string[];
  title: string;
  updatedAt: string;
}

/** A comment in a pull request's conversation. */
export interface PullComment {
  id: number;
  number: number;
  author: string;
  body: string;
  createdAt: string;
}

/** GitHub's name for a deleted account. */
const GHOST = 'ghost';

const opened = new WeakMap<Operator, Map<string, GitHub>>();

/** GitHub as `person`, or as the owner of `GITHUB_TOKEN`. One operator's callers share its cache and its rate limit. */
export function openGitHub(operator: Operator, origin: string, person?: string): GitHub {
  const access = accessTo(operator, origin, person);
  const byToken = opened.get(operator) ?? new Map<string, GitHub>();
  const pauseMs = operator.settings.value.github.pauseSeconds * 1_000;
  const github = byToken.get(access.token) ?? new GitHub(new Connection(access, pauseMs));
  opened.set(operator, byToken.set(access.token, github));
  return github;
}

export class GitHub {
  constructor(readonly connection: Connection) {}

  /** Undefined for a token that is no person's, such as an app's or a workflow's. */
  viewer(): Promise<string | undefined> {
    const loginOf = ({ login, type }: Reply<'users', 'getAuthenticated'>): string | undefined =>
      type === 'Bot' ? undefined : login;
    return this.connection.get('/user', loginOf).catch(tolerate('forbidden'));
  }

  pull(ref: PullRef): Promise<Pull> {
    return this.connection.get(pullPath(ref), (pull: Reply<'pulls', 'get'>) => this.pullOf(ref, pull));
  }

  /** Oldest first, so that a new one changes only the last page. */
  openPulls(repo: RepoRef): Promise<Pull[]> {
    return this.connection.list(
      `${repoPath(repo)}/pulls`,
      (pulls: Reply<'pulls', 'list'>) => pulls.map((pull) => this.pullOf(repo, pull)),
      { state: 'open', sort: 'created', direction: 'asc' },
    );
  }

  /** Those written at or after `since`, oldest first. An older one that was only edited is left out. */
  async commentsSince(repo: RepoRef, since: string): Promise<PullComment[]> {
    const from = new Date(since).setMilliseconds(0);
    const comments = await this.connection.list(
      `${repoPath(repo)}/issues/comments`,
      (page: Reply<'issues', 'listCommentsForRepo'>) =>
        page.map(({ id, html_url, user, body = '', created_at }) => {
          const number = parsePullUrl(html_url)?.number ?? 0;
          return { id, number, author: user?.login ?? GHOST, body, createdAt: created_at };
        }),
      { since: new Date(from).toISOString().replace('.000', ''), sort: 'created', direction: 'asc' },
    );
    return comments.filter(({ number, createdAt }) => number > 0 && Date.parse(createdAt) >= from);
  }

  async canWrite(repo: RepoRef, login: string): Promise<boolean> {
    const path = `${repoPath(repo)}/collaborators/${encodeURIComponent(login)}/permission`;
    const permission = await this.connection
      .get(path, (level: Reply<'repos', 'getCollaboratorPermissionLevel'>) => level.permission)
      .catch(tolerate('not-found'));
    return permission === 'admin' || permission === 'write';
  }

  private pullOf({ owner, repo }: RepoRef, pull: Reply<'pulls', 'get'> | Reply<'pulls', 'list'>[number]): Pull {
    const { origin } = this.connection.access;
    return {
      ref: { kind: 'pull', origin, owner: owner.toLowerCase(), repo: repo.toLowerCase(), number: pull.number },
      state: pull.state === 'open' ? 'open' : 'closed',
      isDraft: pull.draft ?? false,
      author: pull.user?.login ?? GHOST,
      head: pull.head.sha,
      baseBranch: pull.base.ref,
      labels: pull.labels.map(({ name }) => name),
      requestedReviewers: (pull.requested_reviewers ?? []).map(({ login }) => login),
      title: pull.title,
      updatedAt: pull.updated_at,
    };
  }
}

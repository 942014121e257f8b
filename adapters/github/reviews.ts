import { describeChange, type PullRef } from '../../review/change.js';
import type { InlineComment } from '../../review/comments/draft.js';
import { type FileDiff, parseHunks } from '../../review/diff.js';
import type { Connection } from './connection.js';
import { pullPath, type Reply } from './rest.js';

const ADD_FILE_COMMENT = `mutation ($review: ID!, $path: String!, $body: String!) {
  addPullRequestReviewThread(input: { pullRequestReviewId: $review, path: $path, body: $body, subjectType: FILE }) {
    thread { id }
  }
}`;

export interface HostedReview {
  id: number;
  nodeId: string;
  url: string;
  commit: string;
  body: string;
  isPending: boolean;
}

export interface PendingReview extends HostedReview {
  comments: string[];
}

interface Authored {
  user: { login: string; type: string } | null;
}

/** One token's reviews of one pull request. Anyone can write a marker, so other people's are never read. */
export class OwnReviews {
  private readonly path: string;
  private readonly subject: string;

  /** `login` is undefined for an app, whose token is not told its name. */
  constructor(
    private readonly connection: Connection,
    private readonly ref: PullRef,
    private readonly login: string | undefined,
  ) {
    this.path = pullPath(ref);
    this.subject = `the review of ${describeChange(ref)}`;
  }

  /** The diff as GitHub shows it, which alone decides where a comment can go. */
  patches(): Promise<FileDiff[]> {
    return this.connection.list(`${this.path}/files`, (files: Reply<'pulls', 'listFiles'>) =>
      files.map(({ filename, patch = '' }): FileDiff => {
        // Only the line numbers are needed, and the reply is cached.
        const hunks = parseHunks(patch.replace(/^([-+ ]).*/gm, '$1'));
        return { path: filename, status: 'changed', modes: {}, hunks };
      }),
    );
  }

  async read(): Promise<{ submitted: HostedReview[]; pending?: PendingReview }> {
    const all = await this.connection.list(`${this.path}/reviews`, (reviews: Reply<'pulls', 'listReviews'>) =>
      reviews.map(({ id, node_id, html_url, commit_id, body, state, user }) => {
        const isPending = state === 'PENDING';
        return { id: Number(id), nodeId: node_id, url: html_url, commit: commit_id ?? '', body, isPending, user };
      }),
    );
    const own = all.filter((review) => this.isOwn(review));
    const pending = own.find(({ isPending }) => isPending);
    return {
      submitted: own.filter(({ isPending }) => !isPending),
      pending: pending && { ...pending, comments: await this.commentsOf(pending) },
    };
  }

  async submittedComments(): Promise<{ body: string; url: string }[]> {
    const all = await this.connection.list(`${this.path}/comments`, (page: Reply<'pulls', 'listReviewComments'>) =>
      page.map(({ body, html_url, user }) => ({ body, url: html_url, user })),
    );
    return all.filter((comment) => this.isOwn(comment));
  }

  /** With no `event`, the review stays pending. */
  async create(commit: string, body: string, comments: readonly InlineComment[]): Promise<void> {
    const review = { ...this.target(), commit_id: commit, body, comments: comments.map(asRestComment) };
    await this.connection.write(this.subject, ({ rest }) => rest.pulls.createReview(review));
  }

  /** GitHub may accept it and show nothing. */
  async addFileComment({ nodeId }: HostedReview, path: string, body: string): Promise<void> {
    await this.connection.write(this.subject, ({ graphql }) =>
      graphql(ADD_FILE_COMMENT, { review: nodeId, path, body }),
    );
  }

  async setBody({ id }: HostedReview, body: string): Promise<void> {
    const review = { ...this.target(), review_id: id, body };
    await this.connection.write(this.subject, ({ rest }) => rest.pulls.updateReview(review));
  }

  async discard({ id }: HostedReview): Promise<void> {
    const review = { ...this.target(), review_id: id };
    await this.connection.write(this.subject, ({ rest }) => rest.pulls.deletePendingReview(review));
  }

  /** Never an approval or a request for changes: those are for people. */
  async submitAsComment({ id }: HostedReview): Promise<void> {
    const review = { ...this.target(), review_id: id, event: 'COMMENT' as const };
    await this.connection.write(this.subject, ({ rest }) => rest.pulls.submitReview(review));
  }

  private commentsOf({ id }: HostedReview): Promise<string[]> {
    return this.connection.list(
      `${this.path}/reviews/${id}/comments`,
      (page: Reply<'pulls', 'listCommentsForReview'>) => page.map(({ body }) => body),
    );
  }

  private isOwn({ user }: Authored): boolean {
    return this.login === undefined ? user?.type === 'Bot' : user?.login === this.login;
  }

  private target(): { owner: string; repo: string; pull_number: number } {
    return { owner: this.ref.owner, repo: this.ref.repo, pull_number: this.ref.number };
  }
}

function asRestComment({ path, body, side, line, endLine }: InlineComment): { path: string; body: string } {
  const end = { line: endLine, side: side === 'head' ? 'RIGHT' : 'LEFT' };
  return { path, body, ...end, ...(line < endLine && { start_line: line, start_side: end.side }) };
}

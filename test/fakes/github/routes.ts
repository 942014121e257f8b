// The REST operations that the fake serves, by their ids in GitHub's description.
import { Pull } from './pull.js';
import { found, invalid, Refusal, Violation } from './refusal.js';
import type { Repository } from './repository.js';
import { commentsSeenBy, createReview, type NewComment, type Review, reviewsSeenBy } from './reviews.js';
import * as shapes from './shapes.js';
import { canWrite, type Person, type Publication, type World } from './world.js';

/** One checked request, and the things that its path names. */
export class Call {
  /** How many pages the reply has. */
  pages = 1;

  constructor(
    readonly world: World,
    readonly viewer: Person,
    readonly input: any,
  ) {}

  get repository() {
    return found(this.world.repositoryFor(this.viewer, `${this.input.owner}/${this.input.repo}`));
  }

  get issue() {
    return found(this.repository.issues[(this.input.issue_number ?? this.input.pull_number) - 1]);
  }

  get pull() {
    const { issue } = this;
    return found(issue instanceof Pull && issue);
  }

  get review() {
    return found(reviewsSeenBy(this.pull, this.viewer).find(({ id }) => id === this.input.review_id));
  }

  get ownReview() {
    return found(this.review.author === this.viewer && this.review);
  }

  get commit() {
    const revision = this.input.ref ?? this.input.sha;
    const sha = this.repository.bare.commitOf(revision);
    if (!sha) throw new Refusal(422, `No commit found for SHA: ${revision}`);
    return sha;
  }

  page<Item>(items: Item[]) {
    const { page = 1, per_page = 30 } = this.input;
    const size = Math.min(per_page, 100);
    this.pages = Math.ceil(items.length / size);
    return items.slice((page - 1) * size, page * size);
  }

  publish(kind: Publication['kind'], details: Partial<Publication>) {
    this.world.publications.push({ kind, by: this.viewer.login, pull: this.issue.number, ...details });
  }
}

const MAX_FILES = 3000;
const PERMISSIONS = { maintain: 'write', triage: 'read' };

export const routes: Record<string, (call: Call) => unknown> = {
  'users/get-authenticated': ({ viewer }) => {
    if (viewer.type === 'Bot') throw new Refusal(403, 'Resource not accessible by integration');
    return { ...shapes.user(viewer), user_view_type: 'private' };
  },
  'repos/get': ({ repository }) => shapes.repository(repository),
  'repos/get-collaborator-permission-level': ({ repository, input }) => {
    const person = found(repository.world.personNamed(input.username));
    const permission = PERMISSIONS[person.access] ?? person.access;
    return { permission, role_name: person.access, user: shapes.user(person) };
  },

  'pulls/get': ({ pull }) => shapes.pull(pull),
  'pulls/list': (call) => {
    const {
      state = 'open',
      base,
      head,
      sort = 'created',
      direction = sort === 'created' ? 'desc' : 'asc',
    } = call.input;
    const pulls = call.repository.pulls
      .filter((pull) => [pull.state, 'all'].includes(state) && (!base || pull.base === base))
      .filter((pull) => !head || head === `${pull.headRepository?.owner}:${pull.branch}`);
    return call.page(sorted(pulls, sort, direction)).map(shapes.listedPull);
  },
  'pulls/list-files': (call) => call.page(call.pull.diff().slice(0, MAX_FILES)).map(shapes.file),

  'issues/get': ({ issue }) => shapes.issue(issue),
  'issues/get-comment': ({ repository, input }) =>
    shapes.issueComment(found(issueComments(repository).find(({ id }) => id === input.comment_id))),
  'issues/list-comments': (call) => call.page(since(call.issue.comments, call.input)).map(shapes.issueComment),
  'issues/list-comments-for-repo': (call) => {
    const { sort, direction } = call.input;
    // GitHub ignores `direction` without `sort`.
    const comments = sorted(since(issueComments(call.repository), call.input), sort, sort && direction);
    return call.page(comments).map(shapes.issueComment);
  },
  'issues/create-comment': (call) => {
    const comment = call.issue.comment(call.viewer, call.input.body);
    call.publish('comment', { body: comment.body });
    return shapes.issueComment(comment);
  },

  'pulls/list-reviews': (call) => call.page(reviewsSeenBy(call.pull, call.viewer)).map(shapes.review),
  'pulls/get-review': ({ review }) => shapes.review(review),
  'pulls/create-review': (call) => {
    const { commit_id: commit, body, event, comments = [] } = call.input;
    const review = createReview(call.pull, call.viewer, { commit, body, event, comments: comments.map(newComment) });
    return event ? published(call, review) : shapes.review(review);
  },
  'pulls/update-review': (call) => {
    const review = call.ownReview;
    review.update(call.input.body);
    return review.pending ? shapes.review(review) : published(call, review);
  },
  'pulls/delete-pending-review': ({ ownReview }) => {
    ownReview.discard();
    return shapes.review(ownReview);
  },
  'pulls/submit-review': (call) => {
    call.ownReview.submit(call.input.event, call.input.body);
    return published(call, call.review);
  },
  'pulls/list-comments-for-review': (call) => call.page(call.review.comments).map(shapes.unanchoredComment),
  'pulls/list-review-comments': (call) => {
    const { sort, direction } = call.input;
    return call.page(sorted(since(publicComments(call), call.input), sort, sort && direction)).map(shapes.comment);
  },
  'pulls/create-reply-for-review-comment': (call) => {
    const { comment_id, body } = call.input;
    const reply = found(publicComments(call).find(({ id }) => id === comment_id)).reply(call.viewer, body);
    call.publish('reply', { body });
    return shapes.comment(reply);
  },

  'repos/create-commit-status': ({ repository, viewer, input, commit }) => {
    const { owner: _owner, repo: _repo, sha: _sha, ...status } = input;
    if (!canWrite(viewer)) throw new Refusal(404, 'Not Found');
    if (status.description?.length > 140) {
      throw invalid('Status', 'description', 'description is too long (maximum is 140 characters)');
    }
    return shapes.status(repository.status(commit, status, viewer));
  },
  'repos/list-commit-statuses-for-ref': (call) => call.page(statusesOf(call).reverse()).map(shapes.status),
  'repos/get-combined-status-for-ref': (call) => {
    const statuses = latest(statusesOf(call), ({ context }) => context!.toLowerCase());
    return {
      state: combined(statuses.map(({ state }) => state)),
      sha: call.commit,
      total_count: statuses.length,
      statuses: call.page(statuses).map(shapes.status),
      repository: shapes.repository(call.repository),
    };
  },
  'checks/list-for-ref': (call) => {
    const { commit, input } = call;
    const all = call.repository.checkRuns.filter(({ head_sha }) => head_sha === commit);
    const runs = (input.filter === 'all' ? all : latest(all, (run) => `${run.check_suite.id} ${run.name}`))
      .filter(({ name, status }) => name === (input.check_name ?? name) && status === (input.status ?? status))
      .reverse();
    return { total_count: runs.length, check_runs: call.page(runs) };
  },
  'actions/list-workflow-runs-for-repo': (call) => {
    const runs = call.repository.workflowRuns.filter((run) => run.head_sha === (call.input.head_sha ?? run.head_sha));
    return { total_count: runs.length, workflow_runs: call.page(runs.reverse()) };
  },
};

function newComment({ start_line: startLine, start_side: startSide, position, ...rest }): NewComment {
  if (position !== undefined) throw new Violation('the deprecated `position` is not served');
  return { ...(rest as NewComment), startLine, startSide };
}

function published(call: Call, review: Review) {
  call.publish('review', { body: review.body, state: review.state });
  return shapes.review(review);
}

function publicComments({ pull, viewer }: Call) {
  return commentsSeenBy(pull, viewer).filter(({ review }) => !review.pending);
}

function issueComments(repository: Repository) {
  return repository.issues.flatMap(({ comments }) => comments);
}

function statusesOf({ repository, commit }: Call) {
  return repository.statuses.filter(({ sha }) => sha === commit);
}

function combined(states: string[]) {
  if (states.includes('failure') || states.includes('error')) return 'failure';
  return states.length === 0 || states.includes('pending') ? 'pending' : 'success';
}

function latest<Item>(items: Item[], keyOf: (item: Item) => string) {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

type Dated = { id: number; createdAt: string; updatedAt: string };

function since<Item extends Dated>(items: Item[], input: { since?: string }) {
  return items.filter(({ updatedAt }) => !input.since || Date.parse(updatedAt) >= Date.parse(input.since));
}

function sorted<Item extends Dated>(items: Item[], sort = 'created', direction = 'asc') {
  if (!['created', 'updated'].includes(sort)) throw new Violation(`sort=${sort} is not served`);
  const ascending = items.toSorted((a, b) => a[`${sort}At`].localeCompare(b[`${sort}At`]) || a.id - b.id);
  return direction === 'asc' ? ascending : ascending.reverse();
}

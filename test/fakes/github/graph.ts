// The fake's state as GraphQL objects, as one viewer sees it. A function is a field that is worked out when asked for.
import type { Issue } from './issue.js';
import type { Pull } from './pull.js';
import { Refusal, Violation } from './refusal.js';
import type { Repository } from './repository.js';
import { type Comment, commentsSeenBy, type Review, reviewsSeenBy } from './reviews.js';
import * as shapes from './shapes.js';
import { type Person, sameName, type World } from './world.js';

const { nodeId } = shapes;
const NODES = { PR: 'pull', PRR: 'review', PRRC: 'comment', PRRT: 'thread' };

export class Graph {
  constructor(
    readonly world: World,
    readonly viewer: Person,
  ) {}

  queries() {
    return {
      viewer: () => actor(this.viewer),
      node: ({ id }) => {
        const prefix = id.split('_')[0];
        const thing = this.find(prefix, id);
        return this[NODES[prefix]](thing);
      },
      repository: ({ owner, name }) => {
        const repository = this.world.repositoryFor(this.viewer, `${owner}/${name}`);
        return this.repository(resolved(repository, `a Repository with the name '${owner}/${name}'.`));
      },
    };
  }

  /** The thing behind a node id, if it is of the kind that `prefix` names and the viewer can see it. */
  find(prefix: string, id: string): any {
    const pulls = this.viewer.access === 'none' ? [] : this.world.repositories.flatMap((it) => it.pulls);
    const reviews = pulls.flatMap((pull) => reviewsSeenBy(pull, this.viewer));
    const comments = reviews.flatMap((review) => review.comments);
    const things = { PR: pulls, PRR: reviews, PRRC: comments, PRRT: comments }[prefix];
    const thing = things?.find((it) => nodeId(prefix, it) === id);
    return resolved(thing, `a node with the global id of '${id}'`);
  }

  repository(it: Repository) {
    return {
      id: nodeId('R', it),
      name: it.name,
      nameWithOwner: it.fullName,
      url: it.url,
      isPrivate: true,
      pullRequest: ({ number }) => {
        const pull = it.pulls.find((other) => other.number === number);
        return this.pull(resolved(pull, `a PullRequest with the number of ${number}.`));
      },
    };
  }

  issue(it: Issue) {
    return {
      __typename: 'Issue',
      id: nodeId('I', it),
      number: it.number,
      url: it.url,
      title: it.title,
      body: it.body ?? '',
      state: it.state.toUpperCase(),
      author: actor(it.author),
      repository: () => this.repository(it.repository),
    };
  }

  pull(it: Pull) {
    const threads = () => commentsSeenBy(it, this.viewer).filter((comment) => !comment.replyTo);
    const reviews = ({ states, author }) =>
      reviewsSeenBy(it, this.viewer)
        .filter((review) => !states || states.includes(review.state))
        .filter((review) => !author || sameName(author, review.author.login));
    return {
      ...this.issue(it),
      __typename: 'PullRequest',
      id: nodeId('PR', it),
      state: it.merged ? 'MERGED' : it.state.toUpperCase(),
      closed: it.state === 'closed',
      merged: it.merged,
      isDraft: it.draft,
      headRefOid: it.head,
      headRefName: it.branch,
      baseRefOid: it.baseSha,
      baseRefName: it.base,
      isCrossRepository: it.headRepository !== it.repository,
      viewerDidAuthor: it.author === this.viewer,
      closingIssuesReferences: (paging) => connection(it.closingIssues(), paging, (issue) => this.issue(issue)),
      reviewThreads: (paging) => connection(threads(), paging, (comment) => this.thread(comment)),
      reviews: ({ states, author, ...paging }) =>
        connection(reviews({ states, author }), paging, (review) => this.review(review)),
    };
  }

  review(it: Review) {
    return {
      ...this.writing(it),
      __typename: 'PullRequestReview',
      id: nodeId('PRR', it),
      url: shapes.review(it).html_url,
      state: it.state,
      submittedAt: it.submittedAt,
      commit: { oid: it.commit },
      comments: (paging) => connection(it.comments, paging, (comment) => this.comment(comment)),
    };
  }

  comment(it: Comment) {
    return {
      ...this.writing(it),
      ...anchor(it),
      __typename: 'PullRequestReviewComment',
      id: nodeId('PRRC', it),
      url: () => shapes.comment(it).html_url,
      state: it.review.pending ? 'PENDING' : 'SUBMITTED',
      outdated: () => it.outdated,
      commit: () => ({ oid: shapes.comment(it).commit_id }),
      originalCommit: { oid: it.review.commit },
      replyTo: () => it.replyTo && this.comment(it.replyTo),
      pullRequestReview: () => this.review(it.review),
    };
  }

  thread(it: Comment) {
    const replies = () => commentsSeenBy(it.pull, this.viewer).filter(({ replyTo }) => replyTo === it);
    return {
      ...anchor(it),
      __typename: 'PullRequestReviewThread',
      id: nodeId('PRRT', it),
      diffSide: it.side,
      startDiffSide: it.startSide,
      isOutdated: () => it.outdated,
      isResolved: it.resolvedBy !== null,
      resolvedBy: it.resolvedBy && actor(it.resolvedBy),
      comments: (paging) => connection([it, ...replies()], paging, (comment) => this.comment(comment)),
    };
  }

  private writing(it: Review | Comment) {
    return {
      // `databaseId` is declared as a 32-bit Int, which ids have outgrown, so it is not served.
      fullDatabaseId: `${it.id}`,
      body: it.body,
      author: actor(it.author),
      authorAssociation: shapes.ASSOCIATION,
      viewerDidAuthor: it.author === this.viewer,
      createdAt: it.createdAt,
      updatedAt: it.updatedAt,
      lastEditedAt: it.lastEditedAt,
      pullRequest: () => this.pull(it.pull),
    };
  }
}

function actor(person: Person) {
  return { __typename: person.type, id: nodeId('U', person), databaseId: person.id, login: person.login };
}

function anchor(it: Comment) {
  return {
    path: it.path,
    subjectType: it.subjectType,
    line: () => it.atHead(it.line),
    startLine: () => it.atHead(it.startLine),
    originalLine: it.line,
    originalStartLine: it.startLine,
  };
}

function resolved<Thing>(thing: Thing | undefined, what: string) {
  if (!thing) throw new Refusal(404, `Could not resolve to ${what}`);
  return thing;
}

function connection<Item>(items: Item[], { first, last, after, before, ...rest }: any, view: (item: Item) => object) {
  const unserved = Object.keys(rest).find((name) => rest[name]);
  if (unserved) throw new Violation(`the argument ${unserved} is not served`);
  const size = first ?? last;
  if (!(size >= 1 && size <= 100)) throw new Violation('a connection needs `first` or `last`, from 1 to 100');
  const all = items.map((item, index) => ({ item, index, cursor: btoa(`${index}`) }));
  const between = all.slice(after ? Number(atob(after)) + 1 : 0, before ? Number(atob(before)) : undefined);
  const page = first ? between.slice(0, first) : between.slice(-last);
  const edges = page.map(({ item, cursor }) => ({ cursor, node: view(item) }));
  const pageInfo = {
    hasPreviousPage: page[0]?.index > 0,
    hasNextPage: page.at(-1)?.index < items.length - 1,
    startCursor: page[0]?.cursor,
    endCursor: page.at(-1)?.cursor,
  };
  return { totalCount: items.length, edges, nodes: edges.map(({ node }) => node), pageInfo };
}

// GitHub's rules for reviews. REST, GraphQL and the browser all go through them.
import { type Anchor, anchorProblem, lineAfter } from './diff.js';
import type { Pull } from './pull.js';
import { checkSize, unprocessable } from './refusal.js';
import { now, type Person } from './world.js';

export type NewComment = Anchor & { body: string };
export type ReviewEvent = keyof typeof STATES;

export interface NewReview {
  commit?: string;
  body?: string;
  comments?: NewComment[];
  event?: ReviewEvent;
}

const STATES = { COMMENT: 'COMMENTED', APPROVE: 'APPROVED', REQUEST_CHANGES: 'CHANGES_REQUESTED' };
const OWN_PULL = {
  APPROVE: 'Can not approve your own pull request',
  REQUEST_CHANGES: 'Can not request changes on your own pull request',
};

/** A draft is visible only to its owner. */
export function reviewsSeenBy(pull: Pull, viewer: Person) {
  return pull.reviews.filter((review) => !review.pending || review.author === viewer);
}

export function commentsSeenBy(pull: Pull, viewer: Person) {
  return reviewsSeenBy(pull, viewer).flatMap((review) => review.comments);
}

export function draftOf(pull: Pull, owner: Person) {
  return pull.reviews.find((review) => review.pending && review.author === owner);
}

/** All or nothing: one bad comment fails the review, and is not named. */
export function createReview(pull: Pull, author: Person, given: NewReview) {
  const { commit = pull.head, body = '', comments = [], event } = given;
  if (draftOf(pull, author)) throw unprocessable('User can only have one pending review per pull request');
  if (!pull.heads.includes(commit) && !pull.commits(pull.heads).includes(commit)) {
    throw unprocessable('The commitOID is not part of the pull request');
  }
  checkSize(body);
  const diff = pull.diff(commit);
  const problems = new Set(comments.flatMap((comment) => anchorProblem(diff, comment) ?? []));
  if (problems.size > 0) throw unprocessable([...problems].join(' and '));
  const review = new Review(pull, author, commit, body);
  for (const comment of comments) review.keep(new Comment(review, comment));
  if (event) review.submit(event);
  pull.reviews.push(review);
  return review;
}

class Editable {
  readonly id: number;
  readonly createdAt = now();
  lastEditedAt: string | null = null;

  constructor(
    readonly pull: Pull,
    readonly author: Person,
    public body: string,
  ) {
    this.id = pull.repository.world.nextId();
  }

  get updatedAt() {
    return this.lastEditedAt ?? this.createdAt;
  }

  edit(body: string) {
    checkSize(body);
    this.body = body;
    this.lastEditedAt = now();
  }
}

export class Review extends Editable {
  state = 'PENDING';
  submittedAt?: string;
  comments: Comment[] = [];

  constructor(
    pull: Pull,
    author: Person,
    readonly commit: string,
    body: string,
  ) {
    super(pull, author, body);
  }

  get pending() {
    return this.state === 'PENDING';
  }

  /** Unlike the browser, the API cannot give a body to a review that has none. */
  update(body: string) {
    if (!this.body) throw unprocessable('Could not edit a review with a missing body');
    this.edit(body);
  }

  /** A bad anchor gives null, and no error. */
  add(given: NewComment) {
    if (!this.pending) throw unprocessable('Review has already been submitted');
    return anchorProblem(this.pull.diff(this.commit), given) ? null : this.keep(new Comment(this, given));
  }

  keep(comment: Comment) {
    if (!this.pull.repository.world.losses.some((loses) => loses(comment))) this.comments.push(comment);
    return comment;
  }

  /** The draft goes with its last comment. */
  remove(comment: Comment) {
    this.comments = this.comments.filter((other) => other !== comment);
    if (this.pending && this.comments.length === 0) this.discard();
  }

  discard() {
    if (!this.pending) throw unprocessable('Can not delete a non-pending pull request review');
    this.pull.reviews = this.pull.reviews.filter((other) => other !== this);
  }

  submit(event: ReviewEvent, body = this.body) {
    const { pull, author } = this;
    if (!this.pending) throw unprocessable('Could not comment pull request review.');
    if (author === pull.author && event in OWN_PULL) throw unprocessable(OWN_PULL[event]);
    if (event !== 'APPROVE' && !body && this.comments.length === 0) throw unprocessable('');
    checkSize(body);
    Object.assign(this, { body, state: STATES[event], submittedAt: now() });
    pull.reviewers = pull.reviewers.filter((reviewer) => reviewer !== author);
    pull.updatedAt = now();
    const happening = { action: 'submitted', pull, sender: author, details: { review: this } };
    pull.repository.world.announce({ event: 'pull_request_review', ...happening });
  }
}

/** One without `replyTo` also stands for the thread that it starts. */
export class Comment extends Editable {
  readonly path: string;
  readonly subjectType: 'LINE' | 'FILE';
  readonly line: number | null = null;
  readonly side: string = 'RIGHT';
  readonly startLine: number | null = null;
  readonly startSide: string | null = null;
  resolvedBy: Person | null = null;

  constructor(
    readonly review: Review,
    given: NewComment,
    readonly replyTo?: Comment,
  ) {
    super(review.pull, review.author, given.body);
    checkSize(given.body);
    if (!given.body.trim()) throw unprocessable("Body can't be blank");
    this.path = given.path;
    this.subjectType = given.subjectType ?? 'LINE';
    if (this.subjectType === 'FILE') return;
    this.line = given.line!;
    this.side = given.side ?? 'RIGHT';
    this.startLine = given.startLine ?? null;
    this.startSide = given.startLine ? (given.startSide ?? 'RIGHT') : null;
  }

  /** Pushes move a comment with its line; once that line has changed, it has none. */
  atHead(line: number | null) {
    const { pull, review } = this;
    if (line === null || this.side === 'LEFT' || review.commit === pull.head) return line;
    const change = pull
      .diffBetween(review.commit, pull.head)
      .find((file) => (file.previous ?? file.path) === this.path);
    return lineAfter(change, line);
  }

  get outdated() {
    return this.line !== null && this.atHead(this.line) === null;
  }

  /** A reply is a submitted review of its own, so a draft blocks it. */
  reply(author: Person, body: string) {
    if (draftOf(this.pull, author)) throw unprocessable('user_id can only have one pending review per pull request');
    const review = new Review(this.pull, author, this.review.commit, '');
    const reply = review.keep(new Comment(review, { ...(this as Anchor), body }, this));
    review.submit('COMMENT');
    this.pull.reviews.push(review);
    return reply;
  }
}

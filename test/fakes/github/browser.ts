import type { Pull } from './pull.js';
import { createReview, draftOf, type NewComment, type NewReview, type ReviewEvent } from './reviews.js';
import type { Person } from './world.js';

/** What a person does to their own draft on the pull request's page. */
export class Browser {
  constructor(
    private readonly pull: Pull,
    private readonly person: Person,
  ) {}

  start(review: NewReview = {}) {
    createReview(this.pull, this.person, review);
  }

  /** Starts a draft if there is none. */
  add(comment: NewComment) {
    if (!draftOf(this.pull, this.person)) this.start();
    if (!this.draft.add(comment)) throw new Error(`${comment.path}:${comment.line} is not in the diff`);
  }

  editBody(body: string) {
    this.draft.edit(body);
  }

  editComment(index: number, body: string) {
    this.draft.comments[index].edit(body);
  }

  deleteComment(index: number) {
    this.draft.remove(this.draft.comments[index]);
  }

  /** The form's text replaces the draft's body; pass '' for a form that came up blank. */
  submit(event: ReviewEvent = 'COMMENT', body?: string) {
    this.draft.submit(event, body);
  }

  discard() {
    this.draft.discard();
  }

  private get draft() {
    const draft = draftOf(this.pull, this.person);
    if (!draft) throw new Error(`${this.person.login} has no draft on ${this.pull.url}`);
    return draft;
  }
}

import { tolerate } from '../../adapters/github/failures.js';
import type { GitHub } from '../../adapters/github/index.js';
import { type HostedReview, OwnReviews, type PendingReview } from '../../adapters/github/reviews.js';
import type { ReviewStore } from '../../adapters/store/reviews.js';
import type { PullRef } from '../../review/change.js';
import { Draft, type Remark, verdictKey } from '../../review/comments/draft.js';
import { markerOf } from '../../review/comments/marker.js';
import { STAGINGS, type Staging } from '../../review/comments/staging.js';
import type { FileDiff } from '../../review/diff.js';
import { EruError } from '../../review/errors.js';
import type { Report } from '../../review/verdict/report.js';

/** The longest way takes six: discard, a refused draft, a bare one, file comments, the body, and submitting. */
const MAX_WRITES = 12;

export interface Order {
  report: Report;
  ref: PullRef;
  mode: 'draft' | 'post';
  login: string | undefined;
  /** Where the store keeps this person's `Receipt` for this pull request. */
  key: string;
}

/** The last draft that was seen whole. GitHub keeps no trace of a discarded draft or of a deleted comment. */
interface Receipt {
  verdict: string;
  review: number;
  comments: number;
}

/**
 * Brings GitHub to the verdict by looking, making one write, and looking again. So every write is read back, and a
 * retry after a crash or a lost reply is no special case.
 */
export class Stager {
  private readonly reviews: OwnReviews;
  private readonly verdict: string;
  private readonly triedOnFile = new Set<string>();
  private wereAnchorsRefused = false;
  private patches?: FileDiff[];

  constructor(
    private readonly github: GitHub,
    private readonly store: ReviewStore,
    private readonly order: Order,
  ) {
    this.reviews = new OwnReviews(github.connection, order.ref, order.login);
    this.verdict = verdictKey(order.report);
  }

  async run(): Promise<Staging> {
    for (let writes = 0; writes <= MAX_WRITES; writes++) {
      const staging = await this.github.connection.retrying(() => this.step());
      if (staging) return staging;
    }
    throw new EruError('github', 'GitHub does not show the review that Eru wrote.', 'Try again. The verdict is kept.');
  }

  /** Undefined after a write. */
  private async step(): Promise<Staging | undefined> {
    const { ref, report, mode, key } = this.order;
    const [draft, pull, receipt] = await Promise.all([
      this.compose(),
      this.github.pull(ref),
      this.store.get<Receipt>(key),
    ]);
    // Read last, so that the person has the least time to edit between this look and a write.
    const { submitted, pending } = await this.reviews.read();
    const ours = pending && isUntouched(pending, receipt) ? pending : undefined;
    const stagedAs = receipt?.verdict === this.verdict ? receipt.review : undefined;
    // Submitting in a browser can blank the body, marker and all.
    const published = submitted.find(({ id, body }) => id === stagedAs || markerOf(body)?.id === this.verdict);

    if (published && mode === 'post') return STAGINGS.posted(published.url);
    if (pull.state === 'closed') return STAGINGS.closed;
    if (ours && ours.commit !== pull.head) return this.withdraw(ours, receipt);
    if (pull.head !== report.head) return STAGINGS.headMoved;
    if (published) return STAGINGS.submitted;
    if (mode === 'draft' && stagedAs && stagedAs !== pending?.id) return STAGINGS.discarded;
    if (!pending) return this.create(draft);
    if (ours) return this.finish(ours, draft, receipt);
    return stagedAs === pending.id ? STAGINGS.edited : STAGINGS.leftAlone;
  }

  private async compose(): Promise<Draft> {
    const { report } = this.order;
    if (report.findings.length === 0) return new Draft(report, [], new Map());
    this.patches ??= await this.reviews.patches();
    const comments = await this.reviews.submittedComments();
    return new Draft(report, this.patches, new Map(comments.map(({ body, url }) => [markerOf(body)?.id ?? '', url])));
  }

  private async create(draft: Draft): Promise<undefined> {
    const comments = this.wereAnchorsRefused ? [] : draft.remarks.flatMap(({ inline }) => inline ?? []);
    await this.reviews.create(this.order.report.head, draft.body(), comments).catch((error) => {
      if (comments.length === 0) throw error;
      tolerate('refused')(error);
      // One bad anchor fails them all, and GitHub does not say which.
      this.wereAnchorsRefused = true;
    });
  }

  private async finish(review: PendingReview, draft: Draft, receipt?: Receipt): Promise<Staging | undefined> {
    const missing = draft.missingFrom(review);
    if (!missing) return this.withdraw(review, receipt);
    if (missing.length > 0) return this.place(missing, review, draft);
    const whole: Receipt = { verdict: this.verdict, review: review.id, comments: review.comments.length };
    await this.store.put(this.order.key, whole);
    if (this.order.mode === 'draft') return STAGINGS.staged(review.url);
    await this.reviews.submitAsComment(review);
    return undefined;
  }

  /** A finding that is not on its lines goes on its file, and one that does not show there goes in the body. */
  private async place(missing: Remark[], review: HostedReview, draft: Draft): Promise<undefined> {
    const untried = missing.filter(({ finding }) => !this.triedOnFile.has(finding.id));
    if (untried.length === 0) await this.reviews.setBody(review, draft.body(missing));
    for (const { finding, onFile } of untried) {
      await this.reviews.addFileComment(review, finding.path, onFile).catch(tolerate('refused', 'not-found'));
      this.triedOnFile.add(finding.id);
    }
  }

  private async withdraw(review: HostedReview, receipt?: Receipt): Promise<undefined> {
    // The receipt goes first, or a crash here would read as the person's own discarding.
    if (receipt?.review === review.id) await this.store.remove(this.order.key);
    await this.reviews.discard(review).catch(tolerate('not-found', 'refused'));
  }
}

function isUntouched({ id, body, comments }: PendingReview, receipt?: Receipt): boolean {
  const hasLostComments = receipt?.review === id && comments.length < receipt.comments;
  return !hasLostComments && [body, ...comments].every((text) => markerOf(text)?.isUntouched);
}

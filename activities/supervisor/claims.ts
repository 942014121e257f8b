import { tolerate } from '../../adapters/github/failures.js';
import type { Pull } from '../../adapters/github/index.js';
import { readChangeStatus } from '../../adapters/store/changes.js';
import type { Claim, WatchRecord } from '../../adapters/store/supervisor.js';
import { isHandled } from '../../review/change-status.js';
import { shortName } from '../../review/supervisor/news.js';
import { groundToReview, personAmong } from '../../review/supervisor/selection.js';
import type { Change, SupervisorParts } from './parts.js';

export type Signal = (change: Change) => Promise<void>;

/** Keeps one repository's claims in step with its pull requests. It signals before it saves, so a crash loses nothing. */
export class Claims {
  constructor(
    private readonly parts: SupervisorParts,
    private readonly record: WatchRecord,
  ) {}

  on({ ref }: Pull): Claim | undefined {
    return this.record.claims[ref.number];
  }

  async follow(open: ReadonlyMap<number, Pull>): Promise<void> {
    for (const pull of open.values()) {
      const claim = this.on(pull);
      await (claim ? this.keepUp(claim, pull) : this.consider(pull));
    }
  }

  /** A list read page by page can skip an open pull request, so each is asked after. One that is deleted is closed. */
  async dropClosed(open: ReadonlyMap<number, Pull>): Promise<void> {
    const { github, changes, records } = this.parts;
    for (const claim of Object.values(this.record.claims).filter(({ change }) => !open.has(change.number))) {
      const pull = await github.pull(claim.change).catch(tolerate('not-found'));
      if (pull?.state === 'open') continue;
      await changes.of(claim).closed();
      delete this.record.claims[claim.change.number];
      await records.write(this.record);
    }
  }

  /** `begin` starts its first round. The draft is for whoever is asked to review, or else for `asker`. */
  async take(pull: Pull, ground: string, begin: Signal, asker = ''): Promise<void> {
    const { people, terms, log } = this.parts;
    const person = personAmong(pull.requestedReviewers, people) ?? personAmong([asker], people) ?? people[0];
    const { ref: change, head, baseBranch } = pull;
    await this.tell({ change, head, baseBranch, person: person?.key, terms }, begin);
    log(`${shortName(change)} is claimed${person ? ` for ${person.login}` : ''}: ${ground}.`);
  }

  private async consider(pull: Pull): Promise<void> {
    const ground = groundToReview(pull, this.parts.settings.select, this.parts.people);
    if (ground) await this.take(pull, ground, (change) => change.newHead());
  }

  private async keepUp(claim: Claim, { head, baseBranch }: Pull): Promise<void> {
    const { terms, log } = this.parts;
    if (baseBranch !== claim.baseBranch) {
      await this.tell({ ...claim, head, baseBranch, terms }, (change) => change.newHead());
      log(`${shortName(claim.change)} now goes into ${baseBranch}.`);
    } else if (head !== claim.head) {
      await this.tell({ ...claim, head, terms }, (change) => change.newHead(head));
      log(`${shortName(claim.change)} has a new head, ${head.slice(0, 7)}.`);
    } else if (terms.digest !== claim.terms.digest) {
      await this.tell({ ...claim, terms }, (change) => this.applyTerms(claim, change));
    } else await this.resume(claim);
  }

  /** A review that still waits is pinned afresh. One that shadow mode made is staged, by a round that buys nothing. */
  private async applyTerms(claim: Claim, change: Change): Promise<void> {
    const { store, terms } = this.parts;
    const status = await readChangeStatus(store, claim.change);
    if (status?.state === 'queued' || status?.state === 'awaiting-approval') await change.newHead();
    else if (claim.terms.shadow && !terms.shadow) await change.rerunRepros();
  }

  /** A round that failed or was lost is taken up again once its workflow has ended, which spaces the tries. */
  private async resume(claim: Claim): Promise<void> {
    const { store, changes } = this.parts;
    if (isHandled(await readChangeStatus(store, claim.change), claim.head)) return;
    const change = changes.of(claim);
    if (!(await changes.isRunning(change.workflowId))) await change.newHead(claim.head);
  }

  private async tell(claim: Claim, signal: Signal): Promise<void> {
    await signal(this.parts.changes.of(claim));
    this.record.claims[claim.change.number] = claim;
    await this.parts.records.write(this.record);
  }
}

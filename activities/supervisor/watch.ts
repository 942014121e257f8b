import pLimit from 'p-limit';
import type { PullComment } from '../../adapters/github/index.js';
import type { RepoRef } from '../../adapters/github/rest.js';
import type { WatchRecord } from '../../adapters/store/supervisor.js';
import { messageOf } from '../../review/errors.js';
import { shortName } from '../../review/supervisor/news.js';
import { Claims } from './claims.js';
import { CommentReader } from './comments.js';
import type { SupervisorParts } from './parts.js';

/** Comments are read again this far back, since one can show late, and GitHub's clock is not ours. */
const OVERLAP_MS = 10 * 60_000;

/** One watched repository. */
export class Watch {
  private readonly repo: RepoRef;
  /** A look that an ended run left behind may still be under way. */
  private readonly inTurn = pLimit(1);
  private wasWell?: boolean;

  constructor(
    private readonly parts: SupervisorParts,
    private readonly repository: string,
  ) {
    const [owner = '', repo = ''] = repository.split('/');
    this.repo = { owner, repo };
  }

  /** Acts on all that has happened since the last look. What it fails to do is left for the next. */
  look(): Promise<void> {
    return this.inTurn(() =>
      this.catchUp().then(
        () => this.report(true, 'is watched.'),
        (error) => this.report(false, `cannot be watched, and is tried again at each poll. ${messageOf(error)}`),
      ),
    );
  }

  private async catchUp(): Promise<void> {
    const { github, records } = this.parts;
    const record = (await records.find(this.repository)) ?? (await this.begin());
    // Comments are read first and obeyed last, so that each follows the claim or the push that came before it.
    const comments = await this.commentsFrom(record.commentsFrom);
    const open = new Map((await github.openPulls(this.repo)).map((pull) => [pull.ref.number, pull]));
    const claims = new Claims(this.parts, record);
    await claims.follow(open);
    await claims.dropClosed(open);
    await this.obey(comments, record, new CommentReader(this.parts, claims));
  }

  /** Whatever has been said so far counts as dealt with. */
  private async begin(): Promise<WatchRecord> {
    // In whole seconds, as GitHub counts.
    const commentsFrom = new Date(Date.now() - OVERLAP_MS).setMilliseconds(0);
    const said = await this.commentsFrom(commentsFrom);
    const seenComments = Object.fromEntries(said.map(({ id, createdAt }) => [id, Date.parse(createdAt)]));
    const record = { repository: this.repository, claims: {}, commentsFrom, seenComments };
    await this.parts.records.write(record);
    return record;
  }

  private async obey(comments: readonly PullComment[], record: WatchRecord, reader: CommentReader): Promise<void> {
    const { origin, records, log } = this.parts;
    const fresh = comments.filter(({ id }) => !(id in record.seenComments));
    for (const comment of fresh) {
      const ref = { kind: 'pull', origin, ...this.repo, number: comment.number } as const;
      const results = await reader.read(comment, ref);
      record.seenComments[comment.id] = Date.parse(comment.createdAt);
      if (results.length > 0) await records.write(record);
      for (const result of results) log(`${shortName(ref)} ${result}`);
    }
    if (fresh.length > 0) await records.write(movedOn(record));
  }

  private commentsFrom(time: number): Promise<PullComment[]> {
    return this.parts.github.commentsSince(this.repo, new Date(time).toISOString());
  }

  private report(isWell: boolean, news: string): void {
    if (isWell !== this.wasWell) this.parts.log(`${this.repository} ${news}`);
    this.wasWell = isWell;
  }
}

/** Forgets the comments that will not be read again. */
function movedOn(record: WatchRecord): WatchRecord {
  const seen = Object.entries(record.seenComments);
  const commentsFrom = seen.reduce((from, [, time]) => Math.max(from, time - OVERLAP_MS), record.commentsFrom);
  return { ...record, commentsFrom, seenComments: Object.fromEntries(seen.filter(([, time]) => time >= commentsFrom)) };
}

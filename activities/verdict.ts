import { replyTo } from '../review/jobs.js';
import type { Role } from '../review/protocol.js';
import type { Proceedings, VerdictSummary } from '../review/steps.js';
import { Anchors } from '../review/tally/citations.js';
import { applyLedger } from '../review/verdict/rulings.js';
import { listingOf, summaryOf } from '../review/verdict/summary.js';
import { reachVerdict } from '../review/verdict/verdict.js';
import { readExcerpts } from './excerpts.js';
import { challengesIn } from './hearing.js';
import type { OpenReview } from './open-review.js';

const MARGIN_LINES = 2;

export async function giveVerdict(review: OpenReview, proceedings: Proceedings): Promise<VerdictSummary> {
  const { pin } = review;
  const { store } = review.operator;
  const [{ files }, gate, plan, tally, records] = await Promise.all([
    review.change(),
    store.read(pin.id, 'gate'),
    store.read(pin.id, 'plan'),
    store.read(pin.id, 'tally'),
    store.jobs(pin.id),
  ]);
  const keysOf = (role: Role): string[] => proceedings.jobs.filter((job) => job.role === role).map(({ key }) => key);
  const ledger = replyTo('judge', records.get(keysOf('judge')[0] ?? ''));
  const hearing = {
    candidates: tally.candidates,
    challenges: challengesIn(records, keysOf('challenger')),
    anchors: new Anchors(files),
  };
  const judgment = ledger && { summary: ledger.summary, rulings: applyLedger(ledger.dispositions, hearing) };
  const excerptAt = await readExcerpts(review, judgment?.rulings ?? [], MARGIN_LINES);

  const report = reachVerdict({ pin, gate, plan, tally, proceedings, records, judgment, excerptAt });
  await store.write(pin.id, 'report', report);
  await store.writeListing(listingOf(report, new Date().toISOString()));
  return summaryOf(report, proceedings.halt);
}

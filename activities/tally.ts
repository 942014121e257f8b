import { changeKey } from '../review/change.js';
import { tiesOf } from '../review/facts/facts.js';
import { replyTo } from '../review/jobs.js';
import type { TallySummary } from '../review/steps.js';
import { Anchors } from '../review/tally/citations.js';
import { describeQuorum, tally } from '../review/tally/tally.js';
import { callChallengers } from './hearing.js';
import type { OpenReview } from './open-review.js';

/** `briefing` names the reviewers' jobs; it is absent when none ran. */
export async function takeTally(review: OpenReview, briefing: string | undefined): Promise<TallySummary> {
  const { id } = review.pin;
  const { store } = review.operator;
  const [{ files }, { facts }, plan, { open }, records] = await Promise.all([
    review.change(),
    store.read(id, 'gate'),
    store.read(id, 'plan'),
    store.read(id, 'round'),
    store.jobs(id),
  ]);
  const jobs = briefing ? (await review.briefing(briefing)).jobs : [];
  const ballots = jobs.map(({ key, dimension = '', seat }) => ({
    key,
    dimension,
    seat,
    ...replyTo('reviewer', records.get(key)),
  }));
  const result = tally(ballots, new Anchors(files, tiesOf(facts)), briefing ? plan.dimensions : [], {
    change: changeKey(review.pin.change),
    open,
  });
  const [challengers] = await Promise.all([
    callChallengers(review, result.candidates, plan.challengers),
    store.write(id, 'tally', result),
  ]);
  return {
    votes: result.quorum.map(describeQuorum),
    candidates: result.candidates.length,
    dropped: result.dropped.length,
    challengers,
  };
}

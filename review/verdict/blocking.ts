import { isMajority, type Votes } from '../tally/votes.js';
import type { Ruling } from './rulings.js';

/** One seat that sees a problem at this height is enough, unless the judge disagrees. */
const ONE_SEAT_UNLESS_LOWERED = ['premise', 'architecture', 'parity'];
/** One seat is enough here when the judge, who cannot see that vote, agrees. */
const ONE_SEAT_IF_SECONDED = ['correctness', 'security'];

/** Why a dimension's votes make this ruling block, or undefined when they do not. */
export function blockingGround(
  ruling: Ruling,
  votes: Votes,
  blockOn: readonly string[] | undefined,
): string | undefined {
  const { dimension, blocking, seats } = votes;
  const canBlock = blockOn?.includes(dimension) ?? dimension !== 'simplicity';
  if (ruling.disposition !== 'confirmed' || !canBlock || blocking === 0) return undefined;

  const called = `${blocking} of ${seats} in ${dimension} called it blocking`;
  if (isMajority(votes)) return called;
  if (ONE_SEAT_UNLESS_LOWERED.includes(dimension) && (ruling.severity ?? 'blocking') === 'blocking') {
    return `${called}, and the judge did not rate it lower`;
  }
  if (ONE_SEAT_IF_SECONDED.includes(dimension) && ruling.severity === 'blocking' && isUnrefuted(ruling, dimension)) {
    return `${called}, no challenger refuted it, and the judge rated it blocking too`;
  }
  return undefined;
}

function isUnrefuted({ sources, challenges }: Ruling, dimension: string): boolean {
  return sources
    .filter((source) => source.dimension === dimension && source.severity === 'blocking')
    .some((source) => challenges.every((challenge) => challenge.id !== source.candidate || challenge.stands));
}

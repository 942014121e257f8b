import type { Evidence } from '../repros.js';
import { isMajority, type Votes } from '../tally/votes.js';
import type { Ruling } from './rulings.js';

/** One seat that sees a problem at this height is enough, unless the judge disagrees. */
const ONE_SEAT_UNLESS_LOWERED = ['premise', 'architecture', 'parity'];
/** One seat is enough here when the judge, who cannot see that vote, agrees. */
const ONE_SEAT_IF_SECONDED = ['correctness', 'security'];

export interface Grounds extends Ruling {
  evidence?: Evidence;
  round: 'new' | 'open' | 'late';
}

export function canBlock(dimension: string, blockOn: readonly string[] | undefined): boolean {
  return blockOn?.includes(dimension) ?? dimension !== 'simplicity';
}

/** Why a finding blocks in one dimension, given that dimension's votes. Undefined when it does not. */
export function blockingGround(finding: Grounds, votes: Votes): string | undefined {
  const { disposition, earlier, evidence, round } = finding;
  if (disposition !== 'rejected' && earlier?.blocking) return 'it blocked in an earlier round, and is not fixed';
  if (disposition !== 'confirmed') return undefined;
  const called = `${votes.blocking} of ${votes.seats} in ${votes.dimension} called it blocking`;
  if (isMajority(votes)) return called;
  if (evidence === 'verified') return 'it is a verified regression';
  // Otherwise each round's fresh eyes would find one more reason to block code that has not changed.
  if (votes.blocking === 0 || (round === 'late' && evidence !== 'reproduced')) return undefined;
  const support = supportFor(finding, votes.dimension);
  return support && `${called}, ${support}`;
}

function supportFor(ruling: Ruling, dimension: string): string | undefined {
  if (ONE_SEAT_UNLESS_LOWERED.includes(dimension) && (ruling.severity ?? 'blocking') === 'blocking') {
    return 'and the judge did not rate it lower';
  }
  const isSeconded = ONE_SEAT_IF_SECONDED.includes(dimension) && ruling.severity === 'blocking';
  return isSeconded && isUnrefuted(ruling, dimension)
    ? 'no challenger refuted it, and the judge rated it blocking too'
    : undefined;
}

function isUnrefuted({ sources, challenges }: Ruling, dimension: string): boolean {
  return sources
    .filter((source) => source.dimension === dimension && source.severity === 'blocking')
    .some((source) => challenges.every((challenge) => challenge.id !== source.candidate || challenge.stands));
}

import type { ExcerptLine } from '../excerpt.js';
import type { Location } from '../location.js';
import type { Evidence, Trial } from '../repros.js';
import { countVotes, isMajority, type Votes } from '../tally/votes.js';
import { blockingGround } from './blocking.js';
import type { Ruling } from './rulings.js';

/** A ruling with its votes counted. */
export interface Finding extends Ruling {
  /** The dimension that makes it block, or else the one with the most votes. */
  dimension: string;
  votes: Votes[];
  blocking: boolean;
  blocksBecause?: string;
  /** True when a majority called it blocking and the judge did not confirm it. */
  overruledMajority: boolean;
  excerpt: ExcerptLine[];
  /** `open`: from an earlier round. `late`: new, on lines that an earlier round already reviewed. */
  round: 'new' | 'open' | 'late';
  /** What its repro showed. */
  evidence?: Evidence;
  repro?: Trial;
}

export interface Count {
  /** Highest altitude first. */
  dimensions: readonly string[];
  width: number;
  blockOn?: readonly string[];
  excerptAt(location: Location): ExcerptLine[];
}

/** Blockers first, notes last, each in altitude order and then in the judge's. */
export function weighRulings(rulings: readonly Ruling[], count: Count): Finding[] {
  const rank = (finding: Finding): number => Number(!finding.blocking) + Number(finding.disposition === 'note');
  const height = (finding: Finding): number => count.dimensions.indexOf(finding.dimension);
  return rulings.map((ruling) => weigh(ruling, count)).sort((a, b) => rank(a) - rank(b) || height(a) - height(b));
}

function weigh(ruling: Ruling, { dimensions, width, blockOn, excerptAt }: Count): Finding {
  const votes = countVotes(ruling.sources, width).sort(
    (a, b) =>
      b.blocking - a.blocking ||
      b.raised - a.raised ||
      dimensions.indexOf(a.dimension) - dimensions.indexOf(b.dimension),
  );
  const deciding = votes.find((own) => blockingGround(ruling, own, blockOn));
  return {
    ...ruling,
    dimension: (deciding ?? (votes[0] as Votes)).dimension,
    votes,
    blocking: deciding !== undefined,
    blocksBecause: deciding && blockingGround(ruling, deciding, blockOn),
    overruledMajority: ruling.disposition !== 'confirmed' && votes.some(isMajority),
    excerpt: excerptAt(ruling),
    round: 'new',
  };
}

import { groupBy, unique } from '../collections.js';
import type { AnchoredFinding } from './finding.js';

/** How one dimension's seats voted on one finding. */
export interface Votes {
  dimension: string;
  /** Seats planned, so that silence never makes a majority. */
  seats: number;
  raised: number;
  blocking: number;
}

/** Counts within each dimension, one vote per seat. */
export function countVotes(findings: readonly AnchoredFinding[], width: number): Votes[] {
  const cast = findings.filter(({ earlier }) => !earlier);
  return [...groupBy(cast, (finding) => finding.dimension)].map(([dimension, own]) => ({
    dimension,
    seats: width,
    raised: seatsBehind(own),
    blocking: seatsBehind(own.filter((finding) => finding.severity === 'blocking')),
  }));
}

export function isMajority({ blocking, seats }: Pick<Votes, 'blocking' | 'seats'>): boolean {
  return blocking * 2 > seats;
}

function seatsBehind(findings: readonly AnchoredFinding[]): number {
  return unique(findings.map((finding) => finding.seat)).length;
}

// Plain values for testing the pure rules.
import type { FileDiff } from '../../review/diff.js';
import { Anchors } from '../../review/tally/citations.js';
import { tally } from '../../review/tally/tally.js';

export const SEEDED = { seed: 20270102, numRuns: 200 };

export const DIMENSIONS = ['premise', 'architecture', 'correctness', 'parity', 'simplicity', 'tests', 'security'];

/** A changed file whose hunks cover the given ranges of lines, on both sides. */
export function fileWithHunks(path: string, ...ranges: [number, number][]): FileDiff {
  const hunks = ranges.map(([from, to]) => ({
    heading: '',
    lines: Array.from({ length: to - from + 1 }, (_, index) => ({
      kind: 'context' as const,
      text: '',
      base: from + index,
      head: from + index,
    })),
  }));
  return { path, status: 'changed', modes: {}, hunks };
}

export const ANCHORS = new Anchors([fileWithHunks('a.ts', [1, 20], [60, 80]), fileWithHunks('b.ts', [1, 20])]);

export function finding(fields = {}) {
  return {
    concern: 'off-by-one',
    title: 'The loop skips the last item',
    claim: 'The bound is length - 1, so the last item is never added to the total.',
    rationale: 'Totals come out too low.',
    severity: 'blocking',
    path: 'a.ts',
    side: 'head',
    line: 2,
    ...fields,
  };
}

/** Unlike `finding` in every word. */
export function otherFinding(fields = {}) {
  return finding({
    concern: 'leak',
    title: 'Handle stays open',
    claim: 'Nothing closes this socket after errors.',
    ...fields,
  });
}

/** Tallies replies given as `{ 'correctness 1': [findings] }`. */
export function tallyOf(replies: Record<string, any[] | undefined>, open = []) {
  const ballots = Object.entries(replies).map(([key, findings]) => {
    const [dimension, seat] = key.split(' ');
    return { key, dimension, seat: Number(seat), findings };
  });
  return tally(ballots, ANCHORS, [...new Set(ballots.map((ballot) => ballot.dimension))].sort(), {
    change: 'change',
    open,
  });
}

import type { FileDiff } from '../diff.js';
import type { Citation } from '../protocol.js';
import { Anchors } from '../tally/citations.js';
import type { Ruling } from '../verdict/rulings.js';

/** Tells the rulings that rest only on lines which `since`, the diff from the last settled head, leaves alone. */
export function lateness(since: readonly FileDiff[]): (ruling: Ruling) => boolean {
  const anchors = new Anchors(since);
  // A line of the base has no place in that diff, so any change to its file counts.
  const hasChanged = (cited: Citation): boolean =>
    cited.side === 'base' ? since.some(({ path }) => path === cited.path) : anchors.inDiff(cited) !== undefined;
  return (ruling) => ![ruling, ...ruling.sources.flatMap(({ evidence = [] }) => evidence)].some(hasChanged);
}

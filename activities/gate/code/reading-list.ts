import { unique } from '../../../review/collections.js';
import type { Evidence } from '../../../review/facts/code/answers.js';
import type { Reader } from '../../../review/facts/code/outline.js';
import type { Head } from './head.js';

const MAX_FILES_LOADED = 600;
const LOADED_PER_PARSED = 5;

const MAX_CHARACTERS_PARSED = 1_000_000;

/** One fact's need to read files of the head. */
export interface Errand {
  /** The likeliest first. */
  candidates: string[];
  maxParsed: number;
  /** Which of the loaded candidates to parse, the likeliest first. */
  choose: (paths: string[]) => string[];
  /** The name whose uses it needs. */
  name?: string;
  needsOutline?: boolean;
}

/** Reads what the errands need within one budget. They take turns, so that no common name starves the rest. */
export async function runErrands<Key>(head: Head, errands: Map<Key, Errand>): Promise<(key: Key) => Evidence> {
  const shortlists = [...errands.values()].map(({ candidates, maxParsed }) =>
    candidates.slice(0, maxParsed * LOADED_PER_PARSED),
  );
  const loaded = takeTurns(shortlists, () => 1, MAX_FILES_LOADED);
  await head.load([...loaded]);
  const plans = [...errands].map(([key, errand]) => {
    const chosen = errand.choose(errand.candidates.filter((path) => loaded.has(path)));
    return { ...errand, key, chosen, wanted: chosen.slice(0, errand.maxParsed) };
  });
  const readers = await parseFor(head, plans);
  const evidence = new Map(
    plans.map(({ key, candidates, chosen }) => {
      const isSearchCut =
        candidates.some((path) => !loaded.has(path)) || chosen.some((path) => readers.get(path)?.isCut ?? true);
      return [key, { readers: chosen.flatMap((path) => readers.get(path) ?? []), isSearchCut }];
    }),
  );
  // What got no errand was not sought at all.
  return (key) => evidence.get(key) ?? { readers: [], isSearchCut: true };
}

/** A file that is parsed for one errand serves every other that chose it. */
function parseFor(
  head: Head,
  plans: (Errand & { chosen: string[]; wanted: string[] })[],
): Promise<Map<string, Reader>> {
  const parsed = takeTurns(
    plans.map(({ wanted }) => wanted),
    (path) => head.text(path).length,
    MAX_CHARACTERS_PARSED,
  );
  const names = new Map([...parsed].map((path): [string, string[]] => [path, []]));
  for (const { name, chosen } of plans) {
    for (const path of chosen) if (name) names.get(path)?.push(name);
  }
  return head.parse(names, new Set(plans.flatMap(({ needsOutline, wanted }) => (needsOutline ? wanted : []))));
}

/** The first path of each queue, then the second of each, and so on, as far as the budget goes. */
function takeTurns(queues: string[][], costOf: (path: string) => number, budget: number): Set<string> {
  const turns = queues.flatMap((queue) => queue.map((path, turn) => ({ path, turn }))).sort((a, b) => a.turn - b.turn);
  let spent = 0;
  return new Set(
    unique(turns.map(({ path }) => path)).filter((path) => {
      const isAffordable = spent + costOf(path) <= budget;
      if (isAffordable) spent += costOf(path);
      return isAffordable;
    }),
  );
}

import { unique } from '../../../review/collections.js';
import type { Evidence } from '../../../review/facts/code/answers.js';
import type { Head } from './head.js';

const MAX_FILES_LOADED = 600;
/** About a third of a second of parsing. */
const MAX_CHARACTERS_PARSED = 1_000_000;

/** One fact's need to read files of the head. */
export interface Errand {
  /** The likeliest first. */
  candidates: string[];
  /** True when there may be more candidates than these. */
  isSearchCut: boolean;
  maxParsed: number;
  /** Which of the loaded candidates to parse, the likeliest first. */
  choose: (paths: string[]) => string[];
  /** The name whose uses it needs. */
  name?: string;
  needsOutline?: boolean;
}

/** Reads what the errands need within one budget. They take turns, so that no common name starves the rest. */
export async function runErrands<Key>(head: Head, errands: Map<Key, Errand>): Promise<(key: Key) => Evidence> {
  const list = [...errands.values()];
  const loaded = takeTurns(
    list.map(({ candidates, maxParsed }) => candidates.slice(0, maxParsed * 5)),
    () => 1,
    MAX_FILES_LOADED,
  );
  await head.load([...loaded]);
  const chosen = list.map(({ candidates, choose }) => choose(candidates.filter((path) => loaded.has(path))));
  const wanted = list.map(({ maxParsed }, index) => chosen[index]?.slice(0, maxParsed) ?? []);
  const parsed = takeTurns(wanted, (path) => head.text(path).length, MAX_CHARACTERS_PARSED);
  const names = new Map([...parsed].map((path): [string, string[]] => [path, []]));
  for (const [index, { name }] of list.entries()) {
    for (const path of chosen[index] ?? []) if (name) names.get(path)?.push(name);
  }
  const readers = await head.parse(
    names,
    new Set(list.flatMap(({ needsOutline }, index) => (needsOutline && wanted[index]) || [])),
  );
  const evidence = new Map(
    [...errands].map(([key, errand], index) => {
      const own = chosen[index] ?? [];
      const isUnread = errand.candidates.some((path) => !loaded.has(path)) || own.some((path) => !parsed.has(path));
      return [
        key,
        { readers: own.flatMap((path) => readers.get(path) ?? []), isSearchCut: errand.isSearchCut || isUnread },
      ];
    }),
  );
  return (key) => evidence.get(key) ?? { readers: [], isSearchCut: true };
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

import fc from 'fast-check';
import { DIMENSIONS } from './review.js';

const words = fc.array(fc.constantFrom('loop', 'skips', 'last', 'item', 'socket', 'leaks', 'total', 'null'), {
  minLength: 1,
  maxLength: 5,
});
const sentence = words.map((list) => list.join(' '));
const citation = {
  path: fc.constantFrom('a.ts', 'a.ts', 'b.ts', 'elsewhere.ts'),
  side: fc.constantFrom('head', 'head', 'base'),
  line: fc.integer({ min: 0, max: 30 }),
};

const finding = fc.record({
  concern: fc.constantFrom('bounds', 'leak', 'naming'),
  title: sentence,
  claim: sentence,
  rationale: sentence,
  severity: fc.constantFrom('blocking', 'advisory', 'note'),
  ...citation,
  endLine: fc.option(fc.integer({ min: 0, max: 70 }), { nil: undefined }),
  evidence: fc.array(fc.record(citation), { maxLength: 1 }),
});

/** Replies for `tallyOf`, some of them missing. */
export const replies = fc.dictionary(
  fc.tuple(fc.constantFrom(...DIMENSIONS), fc.integer({ min: 1, max: 3 })).map((key) => key.join(' ')),
  fc.option(fc.array(finding, { maxLength: 4 }), { nil: undefined }),
  { minKeys: 3, maxKeys: 14 },
);

export function shuffled<Item>(items: Item[]) {
  return fc.shuffledSubarray(items, { minLength: items.length });
}

import type { CheckProblem } from '../../checks.js';
import { overlap } from '../../collections.js';
import type { Revision } from './compare.js';
import { ANONYMOUS, type MeasuredFunction } from './outline.js';
import { isInTests } from './symbols.js';
import { fingerprint } from './words.js';

/** The share of a function that must come from another for it to count as that one, moved or split. */
const INHERITED_SHARE = 0.7;

/** The functions that this change pushed over the limit. */
export function complexityProblems(revisions: Revision[], limit: number): CheckProblem[] {
  const isOver = ({ complexity }: MeasuredFunction): boolean => complexity > limit;
  const alreadyOver = revisions.flatMap(({ base }) => base?.functions.filter(isOver) ?? []);
  const oldPrints = alreadyOver.map(({ text }) => fingerprint(text));
  return revisions.flatMap(({ base, head, addedLines }) => {
    if (!head) return [];
    return head.functions.filter(isOver).flatMap((measured) => {
      if (isInTests(head, measured.line)) return [];
      const print = fingerprint(measured.text);
      const before = formerSelf(measured, print, base?.functions ?? []);
      // Without a former self, an old first line means that the base could not be measured.
      if (before ? isOver(before) : !addedLines.has(measured.line) && base?.hasErrors) return [];
      const gained = before ? without(print, fingerprint(before.text)) : print;
      if (oldPrints.some((old) => without(gained, old).size < gained.size * (1 - INHERITED_SHARE))) return [];
      return [{ path: head.path, line: measured.line, message: messageFor(measured, before, limit) }];
    });
  });
}

/** Overloads and anonymous functions share a name, so the likest of them is the one. */
function formerSelf(
  measured: MeasuredFunction,
  print: Set<string>,
  functions: MeasuredFunction[],
): MeasuredFunction | undefined {
  const [likest] = functions
    .filter(({ name }) => name === measured.name)
    .map((candidate) => ({ candidate, likeness: overlap(print, fingerprint(candidate.text)) }))
    .sort((a, b) => b.likeness - a.likeness);
  return measured.name !== ANONYMOUS || (likest?.likeness ?? 0) > 0.3 ? likest?.candidate : undefined;
}

function without(items: Set<string>, others: Set<string>): Set<string> {
  return new Set([...items].filter((item) => !others.has(item)));
}

function messageFor(
  { name, complexity }: MeasuredFunction,
  before: MeasuredFunction | undefined,
  limit: number,
): string {
  const growth = before ? `rose from ${before.complexity} to` : 'is';
  return `The complexity of ${name} ${growth} ${complexity}; the limit is ${limit}. Return early, or move nested branches into functions of their own.`;
}

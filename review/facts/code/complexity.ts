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
    // In a file with errors, an old function may have been missed at the base.
    const mayBeOld = ({ line }: MeasuredFunction): boolean => base?.hasErrors === true && !addedLines.has(line);
    return head.functions
      .filter((measured) => isOver(measured) && !isInTests(head, measured.line))
      .map((measured) => ({ measured, before: formerSelf(measured, base?.functions ?? []) }))
      .filter(({ measured, before }) => !(before ? isOver(before) : mayBeOld(measured)))
      .filter(({ measured, before }) => !isInherited(measured, before, oldPrints))
      .map(({ measured, before }) => ({
        path: head.path,
        line: measured.line,
        message: messageFor(measured, before, limit),
      }));
  });
}

/** Whether what a function gained came from one that was already over the limit. */
function isInherited(
  measured: MeasuredFunction,
  before: MeasuredFunction | undefined,
  oldPrints: Set<string>[],
): boolean {
  const gained = without(fingerprint(measured.text), fingerprint(before?.text ?? ''));
  return oldPrints.some((old) => without(gained, old).size < gained.size * (1 - INHERITED_SHARE));
}

/** Overloads and anonymous functions share a name, so the likest of them is the one. */
function formerSelf(measured: MeasuredFunction, functions: MeasuredFunction[]): MeasuredFunction | undefined {
  const print = fingerprint(measured.text);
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

import { groupBy } from './collections.js';

export type CheckStatus = 'passed' | 'failed' | 'not-run';

export const BUILT_IN_CHECKS = ['migrations', 'complexity', 'secrets', 'conflict-markers'] as const;
export type BuiltInCheck = (typeof BUILT_IN_CHECKS)[number];

/** One thing that a built-in check objects to, at a line of the head. */
export interface CheckProblem {
  /** What a won't-fix names it by. The gate gives it. */
  id?: string;
  path: string;
  line: number;
  /** What is wrong and what to do about it. */
  message: string;
}

export interface CheckResult {
  name: string;
  status: CheckStatus;
  /** Why it failed or did not run, with the remedy when there is one. */
  reason?: string;
  /** What a project check printed. */
  output?: string;
  /** True when the same check fails without the change. */
  failsOnBase?: boolean;
  problems?: CheckProblem[];
  /** Places that would have failed it, each with the reason why it was waived. */
  waived?: string[];
}

/** "test: failed (exit 1), as it does at the base" */
export function describeCheck({ name, status, reason, failsOnBase }: CheckResult): string {
  return `${name}: ${status}${reason ? ` (${reason})` : ''}${failsOnBase ? ', as it does at the base' : ''}`;
}

/** "4 passed, 1 failed" */
export function tallyChecks(checks: readonly CheckResult[]): string {
  return [...groupBy(checks, ({ status }) => status)].map(([status, own]) => `${own.length} ${status}`).join(', ');
}

/** Something that did not run, did not answer or was not read. A review with a gap never exits 0. */
export interface Gap {
  reason: string;
}

import type { BuiltInCheck, CheckProblem, CheckResult, Gap } from './checks.js';
import { digest } from './digest.js';
import type { Facts } from './facts/facts.js';
import { globMatcher } from './paths.js';
import { describeWontFix, type WontFix } from './rounds/wont-fix.js';
import type { Waiver } from './settings/built-in-checks.js';
import type { Policy } from './settings/schema.js';
import { plural, someOf } from './text.js';

export interface Gate {
  facts: Facts;
  checks: CheckResult[];
}

/** What a built-in check found, before any waiver. */
export interface Found {
  problems: readonly CheckProblem[];
  notRun?: string;
}

/** The deliberate exceptions to the built-in checks: those of the base side's settings, and people's won't-fixes. */
export interface Waivers {
  settings: readonly Waiver[];
  wontFixes: readonly WontFix[];
}

/** A built-in check fails on any problem that is not waived. */
export function builtInResult(
  name: BuiltInCheck,
  { problems: unnamed, notRun }: Found,
  { settings, wontFixes }: Waivers,
): CheckResult {
  const found = unnamed.map((problem) => ({ id: `c${digest([name, problem], 8)}`, ...problem }));
  const own = settings
    .filter(({ check }) => check === name)
    .map(({ paths, reason }) => ({ covers: globMatcher(paths), reason }));
  const waiverOf = ({ id, path }: CheckProblem): string | undefined =>
    own.find(({ covers }) => covers(path))?.reason ?? wontFixes.filter((one) => one.id === id).map(describeWontFix)[0];
  const problems = found.filter((problem) => !waiverOf(problem));
  const waived = found.filter(waiverOf).map((problem) => `${problem.path}:${problem.line} (${waiverOf(problem)})`);
  const result = { name, waived: waived.length > 0 ? waived : undefined };
  if (problems.length > 0) return { ...result, status: 'failed', reason: plural(problems.length, 'problem'), problems };
  return notRun ? { ...result, status: 'not-run', reason: notRun } : { ...result, status: 'passed' };
}

export function hasFailed({ checks }: Gate): boolean {
  return checks.some((check) => check.status === 'failed');
}

export function gateGaps({ checks }: Gate): Gap[] {
  return checks
    .filter((check) => check.status === 'not-run')
    .map(({ name, reason }) => ({ reason: `The check "${name}" did not run: ${reason}` }));
}

/** What a person should know, though it is no gap. */
export function gateNotices({ facts, checks }: Gate, policy: Policy): string[] {
  const setAside = facts.files.filter((file) => file.setAside).map((file) => `${file.path} (${file.setAside})`);
  const listed = (opening: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`${opening}: ${someOf(items, 10)}.`] : [];
  return [
    ...(policy.checks.length === 0 ? ['No project checks are configured. `eru init` sets them up.'] : []),
    ...listed('Set aside, and read by no reviewer', setAside),
    ...listed('This change edits its own rules, and is judged by the base versions', facts.editedRules),
    ...listed('This change edits the scripts or settings behind a check', facts.editedCheckInputs),
    ...listed(
      'Too large or too broken to parse, so without symbol facts or a complexity check',
      facts.unparsed.map(({ path }) => path),
    ),
    ...checks.flatMap(({ name, waived = [] }) => listed(`Waived in the ${name} check`, waived)),
  ];
}

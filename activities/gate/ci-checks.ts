import { setTimeout as sleep } from 'node:timers/promises';
import { type CiResult, ciResults } from '../../adapters/github/commits.js';
import { openGitHub } from '../../adapters/github/index.js';
import type { Operator } from '../../adapters/settings/operator.js';
import type { CheckResult } from '../../review/checks.js';
import { unique } from '../../review/collections.js';
import { pathOn } from '../../review/diff.js';
import { EruError } from '../../review/errors.js';
import { globMatcher } from '../../review/paths.js';
import type { ProjectCheck } from '../../review/settings/checks.js';
import { someOf } from '../../review/text.js';
import type { OpenReview } from '../open-review.js';

const PAUSES_PER_POLL = 10;
/** How often to look for a job that has not appeared, while nothing else is running that could start it. */
const POLLS_FOR_MISSING = 6;

/** The results of those `checks` whose paths changed, taken from the pull request's own CI at the pinned head. */
export async function takeFromCi(
  review: OpenReview,
  checks: readonly ProjectCheck[],
  signal?: AbortSignal,
): Promise<CheckResult[]> {
  const { operator, pin } = review;
  const { change: ref, base, head } = pin;
  const changed = (await review.change()).files.flatMap((file) => [file.path, pathOn('base', file)]);
  const due = checks.filter(({ paths }) => !paths || changed.some(globMatcher(paths)));
  const notRun = (reason: string): CheckResult[] => due.map(({ name }) => ({ name, status: 'not-run', reason }));
  if (due.length === 0) return [];
  if (ref.kind !== 'pull') return notRun("It is taken from a pull request's CI. Give it a `run` for local reviews.");
  try {
    const { connection } = openGitHub(operator, ref.origin, readerOf(operator));
    const pollMs = operator.settings.value.github.pauseSeconds * PAUSES_PER_POLL * 1_000;
    const atHead = await awaitCi(() => ciResults(connection, ref, head), due, { pollMs, signal });
    const atBase = atHead.some(hasFailed) ? await ciResults(connection, ref, base).catch(() => []) : [];
    return due.map((check) => resultOf(check, atHead, atBase));
  } catch (error) {
    if (!(error instanceof EruError)) throw error;
    return notRun(`${error.problem} ${error.remedy}`);
  }
}

/** A supervisor may hold only its people's tokens. */
function readerOf({ env, settings }: Operator): string | undefined {
  return env.GITHUB_TOKEN ? undefined : Object.keys(settings.value.github.people)[0];
}

async function awaitCi(
  read: () => Promise<CiResult[]>,
  checks: readonly ProjectCheck[],
  { pollMs, signal }: { pollMs: number; signal?: AbortSignal },
): Promise<CiResult[]> {
  const began = Date.now();
  for (let polls = 1; ; polls++) {
    const results = await read();
    const mayAppear = polls <= POLLS_FOR_MISSING || results.some(isPending);
    const awaited = checks.filter((check) => {
      const own = resultsFor(check, results);
      return own.length === 0 ? mayAppear : own.some(isPending);
    });
    const leftMs = Math.max(0, ...awaited.map(({ timeoutSeconds }) => began + timeoutSeconds * 1_000 - Date.now()));
    if (leftMs === 0) return results;
    await sleep(Math.min(pollMs, leftMs), undefined, { signal });
  }
}

function isPending({ state }: CiResult): boolean {
  return state === 'pending';
}

function hasFailed({ state }: CiResult): boolean {
  return state === 'failure';
}

function fullName({ workflow, name }: CiResult): string {
  return workflow ? `${workflow} / ${name}` : name;
}

function resultsFor({ ci = '' }: ProjectCheck, results: readonly CiResult[]): CiResult[] {
  const wanted = ci.toLowerCase();
  return results.filter((result) => [result.name, fullName(result)].some((name) => name.toLowerCase() === wanted));
}

/** Several jobs can share a name. It passes only when all of them do. */
function resultOf(check: ProjectCheck, results: readonly CiResult[], atBase: readonly CiResult[]): CheckResult {
  const { name, ci, timeoutSeconds } = check;
  const own = resultsFor(check, results);
  if (own.length === 0) {
    const others = results.length > 0 ? `, only ${someOf(unique(results.map(fullName)), 10)}` : '';
    return { name, status: 'not-run', reason: `CI has no "${ci}" at this head${others}.` };
  }
  const failed = own.find(hasFailed);
  if (failed) {
    const reason = `"${ci}" failed in CI${failed.url ? `: ${failed.url}` : '.'}`;
    return { name, status: 'failed', reason, failsOnBase: resultsFor(check, atBase).some(hasFailed) || undefined };
  }
  const unpassed = own.find(({ state }) => state !== 'success');
  if (!unpassed) return { name, status: 'passed' };
  const fate = isPending(unpassed) ? `was still pending after ${timeoutSeconds} s` : `ended as ${unpassed.state}`;
  return { name, status: 'not-run', reason: `"${ci}" ${fate} in CI. Review again once it has run.` };
}

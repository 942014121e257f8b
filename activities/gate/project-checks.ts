import pLimit from 'p-limit';
import type { Change } from '../../adapters/git/change.js';
import { commandRunner } from '../../adapters/sandbox/runner.js';
import type { Outcome, SandboxContext } from '../../adapters/sandbox/sandbox.js';
import { withTetheredScratch } from '../../adapters/system/scratch.js';
import type { CheckResult } from '../../review/checks.js';
import { pathOn, type Side } from '../../review/diff.js';
import { globMatcher } from '../../review/paths.js';
import type { ProjectCheck } from '../../review/settings/checks.js';
import type { Policy, Settings } from '../../review/settings/schema.js';
import { someOf } from '../../review/text.js';

interface Options {
  /** From the base side. */
  policy: Policy;
  sandbox: Settings['sandbox'];
  home: string;
  /** The user's work tree, in a local review. */
  workTree?: string;
  /** The worker's environment. */
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Results of an earlier run of the same review, which are not run again. */
  finished?: CheckResult[];
}

/** One run of a check on one side. */
interface Trial {
  result: CheckResult;
  missingSubmodules: string[];
}

type Runner = (check: ProjectCheck, side: Side) => Promise<Trial>;

/** The results of the project's own checks whose paths changed, in the order of the settings. */
export async function runProjectChecks(change: Change, options: Options): Promise<CheckResult[]> {
  const { policy, sandbox: settings, home, workTree, env, signal, finished = [] } = options;
  const changedPaths = change.files.flatMap((file) => [file.path, pathOn('base', file)]);
  const due = policy.checks.filter((check) => !check.paths || watches(check, changedPaths));
  const earlier = due.map((check) => finished.find(({ name, status }) => name === check.name && status !== 'not-run'));
  if (earlier.every((result) => result !== undefined)) return earlier;

  return withTetheredScratch(home, async (folder) => {
    const run = createRunner(change, policy, folder, { settings, home, workTree, env, signal });
    const limit = pLimit(settings.parallel);
    const results = due.map((check, index) => earlier[index] ?? limit(() => judge(check, change, run)));
    // The checkouts stay until the last command has stopped.
    await Promise.allSettled(results);
    signal?.throwIfAborted();
    return Promise.all(results);
  });
}

function watches({ paths }: ProjectCheck, changedPaths: string[]): boolean {
  return changedPaths.some(globMatcher(paths ?? ['*']));
}

function createRunner(change: Change, policy: Policy, folder: string, context: SandboxContext): Runner {
  const run = commandRunner(change, policy, folder, context);
  return async ({ name, run: command, timeoutSeconds }, side) => {
    const { outcome, missingSubmodules } = await run(side, command, timeoutSeconds);
    return { result: resultOf(name, outcome), missingSubmodules };
  };
}

function resultOf(name: string, outcome: Outcome): CheckResult {
  const { output } = outcome;
  if (outcome.kind === 'not-run')
    return { name, status: 'not-run', reason: `${outcome.problem} ${outcome.remedy}`, output };
  if (outcome.exitCode === 0) return { name, status: 'passed', output };
  return { name, status: 'failed', reason: `It exited with ${outcome.exitCode}.`, output };
}

async function judge(check: ProjectCheck, change: Change, run: Runner): Promise<CheckResult> {
  const head = await run(check, 'head');
  const { result, missingSubmodules } = head;
  const changedAndMissing = missingSubmodules.filter((path) => change.files.some((file) => file.path === path));
  if (result.status === 'passed') {
    return watches(check, changedAndMissing) ? withoutSubmodules(result, changedAndMissing) : result;
  }
  const base = result.status === 'failed' && change.base !== change.head ? await run(check, 'base') : head;
  // Only a pass on the base, which lacks the same submodules, shows that their absence is not the cause.
  const isBlameless =
    base.result.status === 'passed' && missingSubmodules.every((path) => base.missingSubmodules.includes(path));
  if (missingSubmodules.length > 0 && !isBlameless) return withoutSubmodules(result, missingSubmodules);
  return base.result.status === 'not-run' ? result : { ...result, failsOnBase: base.result.status === 'failed' };
}

function withoutSubmodules(result: CheckResult, paths: string[]): CheckResult {
  const gap = `It may need a submodule that is not at hand: ${someOf(paths)}. Run \`git submodule update --init --recursive\` and review locally.`;
  return { ...result, status: 'not-run', reason: result.reason ? `${result.reason} ${gap}` : gap };
}

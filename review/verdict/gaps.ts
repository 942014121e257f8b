import type { Gap } from '../checks.js';
import { groupBy } from '../collections.js';
import type { JobRecord } from '../jobs.js';
import type { Plan } from '../plan/plan.js';
import type { Halt, Proceedings } from '../steps.js';
import { dollars, someOf } from '../text.js';

export const NO_MODEL =
  'No model is set up, so nobody reviewed the code. Set ANTHROPIC_API_KEY, or name a model under `models` in your settings.';

/** Names every job that has no reply. Jobs that failed alike share a line. */
export function jobGaps(
  { jobs, halt, ceilingUsd }: Proceedings,
  records: ReadonlyMap<string, JobRecord>,
  plan: Plan,
): Gap[] {
  if (halt) return [{ reason: haltReason(halt, plan, ceilingUsd) }];
  const silent = jobs.filter(({ key }) => !records.get(key)?.reply);
  const byCause = groupBy(
    silent,
    ({ key }) => records.get(key)?.gap ?? 'its worker failed; the Temporal history has the error',
  );
  return [...byCause].map(([cause, own]) => ({
    reason: `No answer from ${someOf(
      own.map(({ label }) => label),
      30,
    )}: ${cause}.`,
  }));
}

function haltReason(halt: Halt, plan: Plan, ceilingUsd: number): string {
  if (halt === 'no-model') return NO_MODEL;
  if (halt === 'fail-fast') return 'No reviewer ran, because a hard check failed and --fail-fast was given.';
  const amounts = `the estimate of ${dollars(plan.estimateUsd)} is over the cost ceiling of ${dollars(ceilingUsd)}`;
  return `No reviewer ran, because ${amounts}. Raise it with --max-cost-usd.`;
}

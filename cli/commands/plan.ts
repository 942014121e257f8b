import { inspectChange } from '../../activities/gate/index.js';
import { OpenReview } from '../../activities/open-review.js';
import { planFor } from '../../activities/plan.js';
import type { FileFact } from '../../review/facts/files.js';
import type { Pin } from '../../review/pin.js';
import { describeRoute, type Plan } from '../../review/plan/plan.js';
import { dollars, plural } from '../../review/text.js';
import type { RangeOptions } from '../options.js';
import { nothingToReview, pinFromFlags } from '../pin.js';
import { writeFiles } from '../terminal/files.js';
import { Page, printJson } from '../terminal/page.js';

export async function plan(range: string | undefined, options: RangeOptions): Promise<number> {
  const { operator, pin } = await pinFromFlags(range, options);
  const review = new OpenReview(pin, operator);
  const gate = await inspectChange(review);
  const { plan: planned } = await planFor(review, gate);
  const { files } = gate.facts;
  if (options.json) printJson({ ...planned, ceilingUsd: pin.policy.maxCostUsd, files });
  else if (pin.isEmpty) new Page().line(0, nothingToReview(pin)).print();
  else printPlan(planned, pin, files);
  return 0;
}

function printPlan(planned: Plan, pin: Pin, files: readonly FileFact[]): void {
  const page = new Page().line(
    0,
    [`Plan: ${describeRoute(planned)}`, 'bold'],
    [`  ${pin.range} at ${pin.head.slice(0, 7)}`, 'dim'],
  );
  page.list('Why', planned.reasons);
  writeFiles(page, files);
  if (planned.dimensions.length > 0) writeSeats(page, planned, pin);
  page.list(
    'Project checks',
    pin.policy.checks.map(({ name, run, ci }) => `${name}: ${run || `"${ci}" in the pull request's CI`}`),
  );
  page
    .list(
      'Gaps',
      planned.gaps.map(({ reason }) => reason),
      'yellow',
    )
    .list('Notices', [...pin.notices, ...planned.notices]);
  page.gap().text(0, ['Estimated cost: ', 'bold'], describeEstimate(planned, pin)).print();
}

function writeSeats(page: Page, { dimensions, width, parts, challengers }: Plan, pin: Pin): void {
  const seats = plural(width, 'seat') + (parts > 1 ? `, each in ${parts} parts` : '');
  const modelOf = (tier: 'frontier' | 'balanced'): string => pin.models?.[tier].label ?? tier;
  page
    .gap()
    .line(0, ['Seats', 'bold'])
    .table(2, [
      ...pin.dimensions
        .filter(({ name }) => dimensions.includes(name))
        .map(({ name, tier }) => [name, seats, modelOf(tier)]),
      ...(challengers > 0 ? [['challengers', plural(challengers, 'seat'), modelOf('frontier')]] : []),
      ['judge', '1 seat', modelOf('frontier')],
    ]);
}

function describeEstimate({ estimateUsd, hasUnpricedModel }: Plan, { models, policy }: Pin): string {
  if (hasUnpricedModel && estimateUsd === 0) return 'unpriced. The model reports no price, so it is limited by calls.';
  const ceiling = `${estimateUsd > policy.maxCostUsd ? 'over' : 'under'} the ceiling of ${dollars(policy.maxCostUsd)}`;
  const caveat = models ? '' : ' That is with the default models: none is set up yet.';
  return `${dollars(estimateUsd)}${hasUnpricedModel ? ' plus unpriced calls' : ''}, ${ceiling}.${caveat}`;
}

import { createInterface } from 'node:readline/promises';
import type { RunningReview } from '../../client/reviews.js';
import { unique } from '../../review/collections.js';
import type { Pin } from '../../review/pin.js';
import { dollars } from '../../review/text.js';
import { EXIT_CODES } from '../../review/verdict/outcome.js';
import { reviewLocally } from '../../worker/local.js';
import type { Progress } from '../../workflows/contract.js';
import { interruptibly } from '../interruption.js';
import type { RangeOptions } from '../options.js';
import { nothingToReview, pinFromFlags } from '../pin.js';
import { Page, printJson, say } from '../terminal/page.js';
import { progressView } from '../terminal/progress.js';
import { printVerdict } from '../terminal/verdict.js';

/** An approval leaves room above the estimate, which is only a usual case. */
const APPROVAL_MARGIN = 1.5;

export async function review(range: string | undefined, options: RangeOptions): Promise<number> {
  const { operator, pin } = await pinFromFlags(range, options);
  if (pin.isEmpty) return sayNothingToReview(pin, options);
  say(announcement(pin));
  return interruptibly('Interrupted. The same command resumes this review.', async (signal) => {
    const report = await reviewLocally(operator, pin, {
      overCeiling: process.stdin.isTTY && process.stderr.isTTY && !process.env.CI ? 'ask' : 'stop',
      attend: (running) => attend(running, pin, signal),
      onNotice: say,
      signal,
    });
    printVerdict(report, options);
    return EXIT_CODES[report.outcome];
  });
}

function sayNothingToReview(pin: Pin, { json }: RangeOptions): number {
  const { base, head, protocol } = pin;
  const empty = { checks: [], gaps: [], findings: [], rejected: [], dropped: [], cost: { usd: 0 } };
  if (json)
    printJson({
      id: null,
      outcome: 'clean',
      base,
      head,
      protocol,
      plan: null,
      ...empty,
      notices: [nothingToReview(pin)],
    });
  else new Page().line(0, nothingToReview(pin)).print();
  return 0;
}

function announcement({ range, hasUncommitted, models, policy }: Pin): string {
  const subject = `Reviewing ${range}${hasUncommitted ? ' with its uncommitted changes' : ''}.`;
  if (!models) return `${subject} No model is set up, so only the gate runs.`;
  const recipients = unique([models.frontier.label, models.balanced.label]).join(' and ');
  const unpriced =
    models.frontier.price && models.balanced.price ? '' : '; a model without a price is limited by calls';
  return `${subject} The code goes to ${recipients}. The ceiling is ${dollars(policy.maxCostUsd)}${unpriced}.`;
}

async function attend(running: RunningReview, { models }: Pin, signal: AbortSignal): Promise<void> {
  const view = progressView(!models || Boolean(models.frontier.price ?? models.balanced.price));
  let hasAsked = false;
  try {
    for await (const progress of running.watch()) {
      if (progress.stage !== 'approval') view.show(progress);
      else if (!hasAsked) {
        hasAsked = true;
        view.settle();
        await askToSpend(running, progress, signal);
      }
    }
  } finally {
    view.settle();
  }
}

async function askToSpend(
  running: RunningReview,
  { estimateUsd = 0, ceilingUsd }: Progress,
  signal: AbortSignal,
): Promise<void> {
  const raisedUsd = Math.ceil(estimateUsd * APPROVAL_MARGIN);
  const question = `The estimate of ${dollars(estimateUsd)} is over the ceiling of ${dollars(ceilingUsd)}. Raise it to ${dollars(raisedUsd)}? [y/N] `;
  // Without `terminal`, Ctrl-C stays a signal.
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question(question, { signal }), closed]).finally(() => terminal.close());
  await (/^y/i.test(answer.trim()) ? running.approveSpend(raisedUsd) : running.declineSpend());
}

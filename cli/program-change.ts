import { Argument, type Command, type Option } from 'commander';
import type { Define } from './define.js';
import { amount } from './options.js';

export const SIGNAL_NAMES = ['new-head', 'rerun', 'review-again', 'approve-spend', 'closed'] as const;

const CHANGE = ['[change]', 'a branch, or the address of a pull request (default: this branch)'] as const;

/** Lets `review` take a pull request, and adds the commands that drive a change through its rounds. */
export function defineChangeCommands(define: Define, program: Command): void {
  const review = program.commands.find((command) => command.name() === 'review') as Command;
  const [range] = review.registeredArguments as [Argument];
  range.description += ', or the address of a pull request';
  review
    .option('--post', "submit a pull request's verdict as one advisory review, instead of staging a draft")
    .option('--no-post', 'stage no draft either');
  const json = review.options.find(({ long }) => long === '--json') as Option;

  const rerun = define(
    'rerun',
    'after a fix: run the repros again, then review what changed',
    async () => (await import('./commands/rerun.js')).rerun,
  ).addArgument(range);
  for (const option of review.options) rerun.addOption(option);

  define(
    'signal',
    'send a signal to a branch or a pull request, and follow its round',
    async () => (await import('./commands/signal.js')).signal,
  )
    .addArgument(new Argument('<signal>', 'what to tell it').choices(SIGNAL_NAMES))
    .argument(...CHANGE)
    .option('--max-cost-usd <dollars>', 'the ceiling that approve-spend sets (default: above the estimate)', amount)
    .addOption(json);

  define(
    'status',
    'show where a branch or a pull request stands',
    async () => (await import('./commands/status.js')).status,
  )
    .argument(...CHANGE)
    .addOption(json);
}

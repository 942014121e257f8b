import { createRequire } from 'node:module';
import { Command } from 'commander';
import { definer } from './define.js';
import { wholeNumber, withPlanFlags } from './options.js';
import { defineChangeCommands } from './program-change.js';
import { defineServeCommands } from './program-serve.js';

const RANGE = 'BASE...HEAD (default: this branch and its uncommitted changes, against the default branch)';
const JSON_FLAG = ['--json', 'print the result as JSON'] as const;
const EXPLAIN_FLAG = ['--explain-rejections', 'also print every dropped and rejected claim, with its reason'] as const;

const EXAMPLES = `
Examples:
  eru review                        Review this branch against the default one
  eru review main...fix --repo app  Review a range of another repository
  eru review --quick                A cheap look before opening a pull request
  eru plan                          See what would run, and what it would cost
  eru init && eru gate              Set up and run the hard checks, with no model
  eru show 3f2a --explain-rejections

Exit codes:
  0  clean, or findings that do not block
  1  a hard check failed, or a finding blocks
  2  bad usage or settings
  3  something did not run, did not answer or was not read`;

const REVIEW_EXAMPLES = `
Examples:
  eru review
  eru review origin/main...HEAD --json
  eru review --width 5 --max-cost-usd 20 --intent ticket.md

Ctrl-C stops the spending, and the same command resumes.`;

export function createProgram(onExit: (exitCode: number) => void): Command {
  const { version } = createRequire(import.meta.url)('eru-review/package.json');
  const program = new Command('eru')
    .description('AI code review that a team can trust with its merges.')
    .version(version)
    .option('--repo <dir>', 'the repository to act on (default: that of the current folder)')
    .option('--config <file>', "operator settings (default: eru/config.yml in the user's config folder)")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', EXAMPLES)
    .exitOverride();

  const define = definer(program, onExit);

  withPlanFlags(
    define(
      'review',
      'review a change and print the verdict',
      async () => (await import('./commands/review.js')).review,
    ),
  )
    .argument('[range]', RANGE)
    .option('--fail-fast', 'call no model when a hard check fails')
    .option('--again', 'start a new pass that reuses nothing')
    .option(...EXPLAIN_FLAG)
    .option(...JSON_FLAG)
    .addHelpText('after', REVIEW_EXAMPLES);
  define(
    'gate',
    'gather the facts and run the hard checks, with no model',
    async () => (await import('./commands/gate.js')).gate,
  )
    .argument('[range]', RANGE)
    .option(...JSON_FLAG);
  withPlanFlags(
    define(
      'plan',
      'show what a review would run and cost, with no model',
      async () => (await import('./commands/plan.js')).plan,
    ),
  )
    .argument('[range]', RANGE)
    .option(...JSON_FLAG);
  define('show', 'print a stored verdict in full', async () => (await import('./commands/show.js')).show)
    .argument('<id>', "a review's id, or the start of it")
    .option(...EXPLAIN_FLAG)
    .option(...JSON_FLAG);
  define('list', "list this repository's reviews, newest first", async () => (await import('./commands/list.js')).list)
    .option('--all', 'of every repository')
    .option('--limit <count>', 'how many to list', wholeNumber, 30)
    .option(...JSON_FLAG);
  define(
    'init',
    "write .eru.yml from the project's own tools, and a starter REVIEW.md",
    async () => (await import('./commands/init.js')).init,
  ).option('--force', 'replace the files if they exist');
  define(
    'doctor',
    'check git, Temporal, the sandbox, the model and the token',
    async () => (await import('./commands/doctor.js')).doctor,
  ).option(...JSON_FLAG);
  define(
    'ui',
    'open the Temporal UI, starting the embedded server if need be',
    async () => (await import('./commands/ui.js')).ui,
  );
  define('down', 'stop the embedded Temporal server', async () => (await import('./commands/down.js')).down);
  define(
    'wontfix',
    'record that a finding will not be fixed, so that it is not raised again',
    async () => (await import('./commands/wontfix.js')).wontfix,
  )
    .argument('[id]', "a finding's id")
    .option('--reason <text>', 'why; it is recorded with your name and the time')
    .option('--list', 'list what is waived')
    .option('--undo', 'take the decision back')
    .option(...JSON_FLAG);
  defineChangeCommands(define, program);
  defineServeCommands(define);
  return program;
}

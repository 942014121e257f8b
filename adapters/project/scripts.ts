import { CHECK_KINDS, type CheckKind } from './project.js';

export type Scripts = Record<string, string>;

/** The usual names of each kind of script, the most fitting first. */
const NAMES: Record<CheckKind, string[]> = {
  format: [
    'format:check',
    'format-check',
    'check:format',
    'check-format',
    'fmt:check',
    'prettier:check',
    'format',
    'fmt',
  ],
  lint: ['lint', 'lint:check', 'lint:ci', 'check:lint', 'test:lint', 'eslint', 'cs', 'phpcs', 'check'],
  types: ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'types', 'tsc', 'analyse', 'phpstan'],
  test: ['test', 'test:ci', 'test:run', 'test:unit', 'tests', 'unit'],
};

const REWRITES =
  /\s--(fix|write|apply|apply-unsafe|updateSnapshot|update-snapshots?|update)(?![\w=-])|\b(jest|vitest|ava)\b.*\s-u\b|\bprettier\b.*\s-w\b|\b(phpcbf|dprint fmt)\b/;
const REWRITES_UNLESS_ASKED = /\b(php-cs-fixer fix|pint|rector|deno fmt|oxfmt)\b/;
const ONLY_CHECKS =
  /\s(--(check|dry-run|test|list-different|diff)|-[cl])\b|\bbiome (format|check|ci)\b|\bdprint check\b/;
const WATCHES =
  /\s--(watch(All)?|ui)(?![\w-]|[= ]false)|\b(tsc|mocha|ava|vitest|tap)\b.*\s-w\b|\b(nodemon|chokidar|onchange|vitest (watch|dev)|cypress open)\b/;
const WATCHES_UNLESS_ASKED = /\b(ng test|karma start)\b(?!.*(--watch[= ]false|--no-watch|--single-run))/;
const PLACEHOLDER = /^\s*(echo\b[^&|;]*)?(&&|;)?\s*(exit \d|true)?\s*$/;

/** The script to run for each kind of check, and a note for each kind whose scripts are all unfit. */
export function chooseScripts(scripts: Scripts): { chosen: [CheckKind, string][]; notes: string[] } {
  const chosen: [CheckKind, string][] = [];
  const notes: string[] = [];
  for (const kind of CHECK_KINDS) {
    const names = NAMES[kind].filter((name) => !PLACEHOLDER.test(scripts[name] ?? ''));
    const fit = names.find((name) => !objectionTo(kind, commandsOf(name, scripts)));
    if (fit) chosen.push([kind, fit]);
    else notes.push(...names.map((name) => `the script "${name}" ${objectionTo(kind, commandsOf(name, scripts))}`));
  }
  return { chosen, notes };
}

/** The commands that a script runs, with those of its hooks and of the scripts that it calls. */
export function commandsOf(name: string, scripts: Scripts): string[] {
  const reached = new Set([name]);
  for (const script of reached) {
    for (const hook of [`pre${script}`, `post${script}`]) if (Object.hasOwn(scripts, hook)) reached.add(hook);
    for (const called of calledBy(scripts[script] ?? '', Object.keys(scripts))) reached.add(called);
  }
  return [...reached].flatMap((script) => stepsOf(scripts[script] ?? ''));
}

function stepsOf(script: string): string[] {
  return script.split(/&&|\|\||[;\n]/);
}

function calledBy(script: string, names: string[]): string[] {
  const words = stepsOf(script)
    .filter((step) => /\b(npm|pnpm|yarn|bun|run-[sp]|composer)\b|--run\b|^\s*@/.test(step))
    .flatMap((step) => step.split(/[\s"'@]+/))
    .map((word) => word.replace(/^p?npm:/, ''));
  const isCalled = (name: string, word: string): boolean =>
    word.endsWith('*') ? name.startsWith(word.replace(/\*+$/, '')) : name === word;
  return names.filter((name) => words.some((word) => isCalled(name, word)));
}

function objectionTo(kind: CheckKind, commands: string[]): string | undefined {
  const some = (test: (command: string) => boolean): boolean => commands.some(test);
  if (some((command) => WATCHES.test(command) || WATCHES_UNLESS_ASKED.test(command))) return 'watches for changes';
  if (some((command) => REWRITES.test(command) || (REWRITES_UNLESS_ASKED.test(command) && !ONLY_CHECKS.test(command))))
    return 'rewrites files';
  return kind === 'format' && !some((command) => ONLY_CHECKS.test(command)) ? 'does not only check' : undefined;
}

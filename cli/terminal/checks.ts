import type { CheckResult, CheckStatus } from '../../review/checks.js';
import { linesOf } from '../../review/text.js';
import type { Page, Span } from './page.js';

const SHOWN_OUTPUT_LINES = 25;
const SHOWN_PROBLEMS = 20;

export const MARKS: Record<CheckStatus, Span> = {
  passed: ['✓ ', 'green'],
  failed: ['✗ ', 'red'],
  'not-run': ['? ', 'yellow'],
};

/** The checks that passed share a line. The others say why they did not. */
export function writeChecks(page: Page, checks: readonly CheckResult[]): void {
  page.gap().line(0, ['Hard checks', 'bold']);
  const passed = checks.filter(({ status }) => status === 'passed').map(({ name }) => name);
  if (passed.length > 0) page.text(2, MARKS.passed, passed.join(', '));
  for (const check of checks) if (check.status !== 'passed') writeTrouble(page, check);
}

function writeTrouble(
  page: Page,
  { name, status, reason, failsOnBase, problems = [], output = '' }: CheckResult,
): void {
  const verb = status === 'failed' ? `failed${failsOnBase ? ', as it does at the base' : ''}` : 'did not run';
  page.text(2, MARKS[status], [name, 'bold'], ` ${verb}${reason ? `: ${reason}` : ''}`);
  for (const { id, path, line, message } of problems.slice(0, SHOWN_PROBLEMS))
    page.text(6, [`${path}:${line}`, 'cyan'], ` ${message}`, [` · ${id}`, 'dim']);
  if (problems.length > SHOWN_PROBLEMS)
    page.line(6, `and ${problems.length - SHOWN_PROBLEMS} more, which --json lists`);
  for (const row of linesOf(output.trimEnd()).slice(-SHOWN_OUTPUT_LINES)) page.line(4, ['│ ', 'dim'], row);
}

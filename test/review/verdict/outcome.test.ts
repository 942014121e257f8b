import { expect, test } from 'vitest';
import { EXIT_CODES, outcomeOf } from '../../../review/verdict/outcome.js';

test('the first outcome that applies wins, and only the last two exit 0', () => {
  const standing = {
    checks: [{ status: 'failed' }],
    unjudged: [{}],
    findings: [{ blocking: false }, { blocking: true }],
    gaps: [{ reason: 'silence' }],
  };
  const outcomes = [outcomeOf(standing)];
  for (const mend of ['checks', 'unjudged', 'findings', 'gaps', 'findings']) {
    standing[mend].pop();
    outcomes.push(outcomeOf(standing));
  }
  expect(outcomes.map((outcome) => `${outcome} ${EXIT_CODES[outcome]}`)).toEqual([
    'blocked 1',
    'invalid 3',
    'changes-requested 1',
    'incomplete 3',
    'commented 0',
    'clean 0',
  ]);
});

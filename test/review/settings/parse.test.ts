import { describe, expect, test } from 'vitest';
import { parseSettings } from '../../../review/settings/parse.js';
import { combinePolicy } from '../../../review/settings/policy.js';
import { policySchema, settingsSchema } from '../../../review/settings/schema.js';

const operator = (text) => parseSettings(settingsSchema, text, 'config.yml');
const repository = (text) => parseSettings(policySchema, text, '.eru.yml');

test('every problem is reported at once, with its file and line', () => {
  const text = 'maxKep: 3\ntimeoutSeconds: 5\nchecks:\n  - name: test\n    timeout: 5\nmaxCostUsd: lots\n';
  expect(() => repository(text)).toThrowErrorMatchingInlineSnapshot(`
    [EruError: Bad settings:
      .eru.yml:1: unknown key "maxKep". The nearest valid key is "maxKept".
      .eru.yml:2: unknown key "timeoutSeconds". It belongs at checks[].timeoutSeconds.
      .eru.yml:4: checks[].run: is missing
      .eru.yml:5: unknown key "timeout" under checks[]. The nearest valid key is "timeoutSeconds".
      .eru.yml:6: maxCostUsd: expected number, received string
    Correct the file and run again. docs/settings.md lists every key.]
  `);
});

test.each(['models: {}', 'sandbox: { mode: host }', 'routing: {}'])('a repository may not set %s', (text) => {
  expect(() => repository(text)).toThrow(/\.eru\.yml:1: unknown key .* Only the operator's settings/);
});

test.each([
  ['a: [1', /config\.yml:1: /],
  ['maxKept: 1\nmaxKept: 2', /config\.yml:2: Map keys must be unique/],
  ['- a list', /expected object/],
  ['maxKept: *nowhere', /alias/],
  ['models:\n  frontier: { provider: other }', /config\.yml:2: models\.frontier\.provider: .*anthropic/],
])('%j is refused', (text, message) => {
  expect(() => operator(text)).toThrow(message);
});

test.each(['', '# nothing yet\n', '---\n', 'checks:\n  # - { name: a, run: b }\n'])('%j means the defaults', (text) => {
  expect(repository(text)).toEqual({ value: policySchema.parse({}), given: [] });
});

test.each(['\r\n', '\r'])('lines may end in %j', (ending) => {
  expect(repository(`# Ours${ending}maxKept: 2${ending}`).value.maxKept).toBe(2);
});

describe('operator and repository together', () => {
  const combined = (ours, theirs) => combinePolicy(operator(ours), repository(theirs));

  test('a repository can lower the ceiling, and never raise it', () => {
    const ceilings = [
      ['', 'maxCostUsd: 2'],
      ['', 'maxCostUsd: 99'],
      ['maxCostUsd: 50', ''],
    ].map(([ours, theirs]) => combined(ours, theirs).maxCostUsd);
    expect(ceilings).toEqual([2, 10, 50]);
  });

  test("checks add up, and where both speak the operator's word holds", () => {
    const policy = combined(
      'maxKept: 1\nchecks: [{ name: a, run: ours }]',
      'maxKept: 2\nblockOn: []\nchecks: [{ name: a, run: theirs }, { name: b, run: theirs }]',
    );
    expect(policy).toMatchObject({ maxKept: 1, blockOn: [], checks: [{ name: 'a', run: 'ours' }, { name: 'b' }] });
    expect(policy).not.toHaveProperty('models');
  });
});

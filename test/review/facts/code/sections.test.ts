import { expect, test } from 'vitest';
import { codeFactSections } from '../../../../review/facts/code/index.js';
import { inspect } from '../../../activities/gate/code/inspect.js';
import { numberedLines } from '../../../helpers/repo.js';

test('each fact is one line, and empty sections are left out', async () => {
  const facts = await inspect(
    {
      'cart.py': 'class Cart:\n  def add(self): pass\n  def clear(self): pass\n',
      'rates.py': 'def tax(a): return 19\ndef fee(): return 1\n',
      'page.py': 'from cart import Cart\nimport rates\nrates.tax(1)\nrates.fee()\n',
      'test_rates.py': 'def test_fee():\n  assert fee() == 1\ndef test_old(): run(a, b, c)\n',
    },
    {
      'cart.py': null,
      'rates.py': 'def tax(a, b): return 19\ndef fee(): return 2\n',
      'test_rates.py': '@skip\ndef test_fee():\n  assert fee() == 2\n',
    },
  );
  expect(Object.fromEntries(codeFactSections(facts).map(({ title, items }) => [title, items]))).toEqual({
    'Removed symbols': ['public class Cart (cart.py:1 at the base), with add, clear; still used at page.py:1'],
    'Changed signatures': [
      'public function tax (rates.py:1) was `def tax(a)`, is `def tax(a, b)`; used unchanged at page.py:3',
    ],
    'Removed files': ['cart.py; still named at page.py:1'],
    'Removed tests': ['test_old (test_rates.py:3 at the base)'],
    'Skipped or focused tests': ['test_fee (test_rates.py:1) is skipped: `@skip`'],
    'Assertions changed with the code that they test': [
      'test_fee (test_rates.py:3): `assert fee() == 1` became `assert fee() == 2`; the change also edits fee',
    ],
    'Callers of changed functions': ['fee (rates.py:2); called at page.py:4'],
  });
});

test('a long section is cut, and keeps what is still used', async () => {
  const base = { 'a.ts': numberedLines(100), 'b.ts': "import { value99 } from './a';\n" };
  const [section] = codeFactSections(await inspect(base, { 'a.ts': 'export {};\n' }));
  expect(section?.items).toHaveLength(41);
  expect(section?.items[0]).toContain('value99');
  expect(section?.items.at(-1)).toBe('and 60 more');
});

import { describe, expect, test } from 'vitest';
import { inspect } from './inspect.js';

interface Suite {
  path: string;
  source: [path: string, text: string];
  wrap?: (tests: string) => string;
  /** A test, and the same one skipped. */
  of: (name: string, body: string) => string;
  skipped: (name: string, body: string) => string;
  assertion: (expected: number) => string;
  comment: string;
}

const SUITES: Suite[] = [
  {
    path: 'cart.test.ts',
    source: ['cart.ts', 'export function tax() { return 19; }\n'],
    wrap: (tests) => `describe('cart', () => {\n${tests}});\n`,
    of: (name, body) => `it('${name}', () => {\n${body}\n});\n`,
    skipped: (name, body) => `it.skip('${name}', () => {\n${body}\n});\n`,
    assertion: (n) => `expect(tax()).toBe(${n})`,
    comment: '//',
  },
  {
    path: 'test_cart.py',
    source: ['cart.py', 'def tax(): return 19\n'],
    of: (name, body) => `def test_${name}():\n    ${body}\n`,
    skipped: (name, body) => `@pytest.mark.skip\ndef test_${name}():\n    ${body}\n`,
    assertion: (n) => `assert tax() == ${n}`,
    comment: '#',
  },
  {
    path: 'cart_test.go',
    source: ['cart.go', 'package cart\nfunc tax() int { return 19 }\n'],
    wrap: (tests) => `package cart\n${tests}`,
    of: (name, body) => `func Test_${name}(t *testing.T) {\n${body}\n}\n`,
    skipped: (name, body) => `func Test_${name}(t *testing.T) {\nt.Skip()\n${body}\n}\n`,
    assertion: (n) => `if tax() != ${n} { t.Fatal("wrong") }`,
    comment: '//',
  },
  {
    path: 'CartTest.java',
    source: ['Cart.java', 'class Cart { int tax() { return 19; } }\n'],
    wrap: (tests) => `class CartTest {\n${tests}}\n`,
    of: (name, body) => `@Test void ${name}() {\n${body}\n}\n`,
    skipped: (name, body) => `@Disabled\n@Test void ${name}() {\n${body}\n}\n`,
    assertion: (n) => `assertEquals(${n}, cart.tax());`,
    comment: '//',
  },
  {
    path: 'CartTests.cs',
    source: ['Cart.cs', 'class Cart { int tax() { return 19; } }\n'],
    wrap: (tests) => `class CartTests {\n${tests}}\n`,
    of: (name, body) => `[Fact]\npublic void ${name}() {\n${body}\n}\n`,
    skipped: (name, body) => `[Fact(Skip = "slow")]\npublic void ${name}() {\n${body}\n}\n`,
    assertion: (n) => `Assert.Equal(${n}, cart.tax());`,
    comment: '//',
  },
  {
    path: 'CartTest.php',
    source: ['Cart.php', '<?php\nfunction tax() { return 19; }\n'],
    wrap: (tests) => `<?php\nclass CartTest {\n${tests}}\n`,
    of: (name, body) => `function test_${name}() {\n${body}\n}\n`,
    skipped: (name, body) => `function test_${name}() {\n$this->markTestSkipped();\n${body}\n}\n`,
    assertion: (n) => `$this->assertSame(${n}, tax());`,
    comment: '//',
  },
  {
    path: 'cart_spec.rb',
    source: ['cart.rb', 'def tax; 19; end\n'],
    wrap: (tests) => `RSpec.describe Cart do\n${tests}end\n`,
    of: (name, body) => `it '${name}' do\n${body}\nend\n`,
    skipped: (name, body) => `xit '${name}' do\n${body}\nend\n`,
    assertion: (n) => `expect(tax).to eq(${n})`,
    comment: '#',
  },
  {
    path: 'cart_test.rb',
    source: ['cart.rb', 'def tax; 19; end\n'],
    wrap: (tests) => `class CartTest < Minitest::Test\n${tests}end\n`,
    of: (name, body) => `def test_${name}\n${body}\nend\n`,
    skipped: (name, body) => `def test_${name}\nskip\n${body}\nend\n`,
    assertion: (n) => `assert_equal ${n}, tax`,
    comment: '#',
  },
  {
    path: 'src/lib.rs',
    source: ['src/cart.rs', 'pub fn tax() -> u32 { 19 }\n'],
    wrap: (tests) => `#[cfg(test)]\nmod tests {\n${tests}}\n`,
    of: (name, body) => `#[test]\nfn ${name}() {\n${body}\n}\n`,
    skipped: (name, body) => `#[test]\n#[ignore]\nfn ${name}() {\n${body}\n}\n`,
    assertion: (n) => `assert_eq!(tax(), ${n});`,
    comment: '//',
  },
  {
    path: 'cart_test.cc',
    source: ['cart.cc', 'int tax() { return 19; }\n'],
    of: (name, body) => `TEST(Cart, ${name}) {\n${body}\n}\n`,
    skipped: (name, body) => `TEST(Cart, DISABLED_${name}) {\n${body}\n}\n`,
    assertion: (n) => `EXPECT_EQ(${n}, tax());`,
    comment: '//',
  },
];

describe.each(SUITES)('$path', ({ path, source, wrap = (tests) => tests, of, skipped, assertion, comment }) => {
  const [first, second] = [of('first', assertion(19)), of('second', assertion(0))];
  const base = { [path]: wrap(first + second), [source[0]]: source[1] };
  const changedSource = { [source[0]]: source[1].replace('19', '7') };
  const named = (name: string) => ({ name: expect.stringContaining(name), path });

  test('a removed test is reported, and not as a symbol', async () => {
    const facts = await inspect(base, { [path]: wrap(second) });
    expect(facts).toMatchObject({ removedTests: [named('first')], removedSymbols: [] });
  });

  test('a renamed test, a moved one and a skip in a comment are not reported', async () => {
    const remark = `${comment} ${skipped('third', '').replaceAll('\n', ' ')}\n`;
    const edits = {
      [path]: wrap(remark + of('renamed', assertion(19))),
      [path.replace(/cart|lib/i, 'More')]: wrap(second),
    };
    const facts = await inspect(base, { ...edits, ...changedSource });
    expect(facts).toMatchObject({ removedTests: [], skippedTests: [], changedAssertions: [] });
  });

  test('only a newly skipped test is reported', async () => {
    const before = { [path]: wrap(first + skipped('second', assertion(0))) };
    const facts = await inspect(before, {
      [path]: wrap(skipped('second', assertion(0)) + skipped('first', assertion(19))),
    });
    expect(facts).toMatchObject({ skippedTests: [{ ...named('first'), how: 'skipped' }], removedTests: [] });
  });

  test('an assertion is reported only when its code changes too', async () => {
    const edit = { [path]: wrap(of('first', assertion(7)) + second) };
    const [before, after] = [assertion(19), assertion(7)].map((text) => text.replace(/;$/, ''));
    const { changedAssertions } = await inspect(base, { ...edit, ...changedSource });
    expect(changedAssertions).toMatchObject([{ ...named('first'), before, after, subjects: ['tax'] }]);
    expect((await inspect(base, edit)).changedAssertions).toEqual([]);
  });
});

test.each([
  ['a.test.js', "it('works', () => {});\n", 'it.only('],
  ['a.test.js', "describe('works', () => {\n  it('a', () => {});\n});\n", 'fdescribe('],
  ['a_spec.rb', "it('works') do\nend\n", 'fit('],
])('a focused test in %s is reported: %s', async (path, text, focus) => {
  const { skippedTests } = await inspect({ [path]: text }, { [path]: text.replace(/^\w+\(/, focus) });
  expect(skippedTests).toMatchObject([{ name: 'works', how: 'focused', line: 1 }]);
});

test('a conditional skip is reported on an old test, and not on a new one', async () => {
  const skipIf = '@pytest.mark.skipif(WINDOWS)\n';
  const [old, fresh] = ['def test_old(): assert tax()\n', 'def test_fresh(): run(shell, "ls")\n'];
  const { skippedTests } = await inspect({ 'test_a.py': old }, { 'test_a.py': skipIf + old + skipIf + fresh });
  expect(skippedTests).toEqual([{ name: 'test_old', path: 'test_a.py', line: 1, how: 'skipped', text: skipIf.trim() }]);
});

test('a dropped assertion is reported, and one that only follows a rename is not', async () => {
  const facts = await inspect(
    {
      'cart.py': 'def tax(a): return a * 19 / 100\n',
      'test_cart.py': 'def test_tax():\n  assert tax(1) > 0\n  assert tax(0) == 0\n',
    },
    { 'cart.py': 'def levy(a): return a * 19 / 100\n', 'test_cart.py': 'def test_tax():\n  assert levy(1) > 0\n' },
  );
  expect(facts.changedAssertions).toEqual([
    { name: 'test_tax', path: 'test_cart.py', line: 3, before: 'assert tax(0) == 0', subjects: ['tax'] },
  ]);
});

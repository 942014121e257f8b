import { describe, expect, test } from 'vitest';
import { inspect } from './inspect.js';

const repeat = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join('\n');
const braces = (n: number) => `if (a == ${n}) { g(${n}); }`;
const cases = (n: number) => `case ${n}: g(${n}); break;`;

/** `nested` costs 1 for the loop, 2 for the condition in it, 1 for `&&` and 1 for the further arm. */
const cLike = {
  branch: braces,
  nested: 'while (a) { if (a && b && c) { g(); } else if (b) { h(); } else { i(); } }',
  flat: `switch (a) {\n${repeat(9, cases)}\n}`,
};
const LANGUAGES = [
  { ...cLike, path: 'a.ts', of: (name: string, body: string) => `const ${name} = (a) => {\n${body}\n};\n` },
  { ...cLike, path: 'A.java', of: (name: string, body: string) => `class ${name}s { void ${name}() {\n${body}\n} }\n` },
  { ...cLike, path: 'A.cs', of: (name: string, body: string) => `class ${name}s { void ${name}() {\n${body}\n} }\n` },
  { ...cLike, path: 'a.php', of: (name: string, body: string) => `<?php function ${name}() {\n${body}\n} ?>\n` },
  { ...cLike, path: 'a.c', of: (name: string, body: string) => `void ${name}(int a) {\n${body}\n}\n` },
  {
    path: 'a.go',
    of: (name: string, body: string) => `func ${name}() {\n${body}\n}\n`,
    branch: braces,
    nested: cLike.nested.replace('while', 'for'),
    flat: cLike.flat,
  },
  {
    path: 'a.rs',
    of: (name: string, body: string) => `fn ${name}() {\n${body}\n}\n`,
    branch: braces,
    nested: cLike.nested,
    flat: `match a {\n${repeat(9, (n) => `${n} => g(),`)}\n}`,
  },
  {
    path: 'a.py',
    of: (name: string, body: string) => `def ${name}(a):\n${body.replace(/^/gm, '  ')}\n`,
    branch: (n: number) => `if a == ${n}: g(${n})`,
    nested: 'while a:\n  if a and b and c: g()\n  elif b: h()\n  else: i()',
    flat: `match a:\n${repeat(9, (n) => `  case ${n}: g()`)}`,
  },
  {
    path: 'a.rb',
    of: (name: string, body: string) => `def ${name}(a)\n${body}\nend\n`,
    branch: (n: number) => `g(${n}) if a == ${n}`,
    nested: 'while a\nif a && b && c then g\nelsif b then h\nelse i\nend\nend',
    flat: `case a\n${repeat(9, (n) => `when ${n} then g`)}\nend`,
  },
];

const problems = async (...[base, edits]: Parameters<typeof inspect>) =>
  (await inspect(base, edits, { maxComplexity: 4 })).complexity;

describe.each(LANGUAGES)('$path', ({ path, of, branch, nested, flat }) => {
  const withBranches = (name: string, count: number) => of(name, repeat(count, branch));

  test('fails a function that is new and over, or was pushed over', async () => {
    const head = withBranches('grown', 5) + of('fresh', nested) + of('wide', flat) + withBranches('level', 4);
    expect(await problems({ [path]: withBranches('grown', 4) }, { [path]: head })).toEqual([
      { path, line: 1, message: expect.stringContaining('grown rose from 4 to 5; the limit is 4') },
      { path, line: withBranches('grown', 5).split('\n').length, message: expect.stringContaining('fresh is 5') },
    ]);
  });

  test('passes one that was already over, one that was moved and renamed, and tests', async () => {
    const base = { [path]: withBranches('old', 6) + of('mover', nested) };
    const edits = {
      [path]: withBranches('old', 9),
      [`new/${path}`]: of('moved', nested),
      [`tests/${path}`]: of(
        'helper',
        repeat(9, (n) => branch(n + 100)),
      ),
    };
    expect(await problems(base, edits)).toEqual([]);
  });
});

test('nested callbacks and module wrappers are measured one by one', async () => {
  const callbacks = repeat(5, (n) => `on('event${n}', function () {\n${repeat(4, braces)}\n});`);
  expect(await problems({}, { 'a.js': `(function () {\n${callbacks}\n})();\n` })).toEqual([]);
});

test('an anonymous function fails only when it crosses the limit', async () => {
  const handler = (count: number) => ({ 'a.js': `app.get('/', (a) => {\n${repeat(count, braces)}\n});\n` });
  expect(await problems(handler(4), handler(5))).toMatchObject([{ message: expect.stringContaining('from 4 to 5') }]);
  expect(await problems(handler(5), handler(6))).toEqual([]);
});

test('a complex overload does not excuse its sibling', async () => {
  const overloads = (count: number) => ({
    'a.cc': `void f(int a) {\n${repeat(count, braces)}\n}\nvoid f(char* s) {\n${repeat(6, (n) => `while (s[${n}]) step(s++);`)}\n}\n`,
  });
  expect(await problems(overloads(4), overloads(5))).toMatchObject([{ line: 1 }]);
});

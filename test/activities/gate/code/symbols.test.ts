import { describe, expect, test } from 'vitest';
import { inspect, marked, places, replacing } from './inspect.js';
import { SHOPS } from './shops.js';

describe.each(SHOPS)('$language', ({ home, top, member, wrap, others }) => {
  const files = { [home]: wrap(top.code, member.code), ...others };
  const topUses = marked(files, 'TOP');
  const memberUses = marked(files, 'MEMBER');
  const editing = (edit: (code: string) => string) =>
    inspect(files, { [home]: wrap(edit(top.code), edit(member.code)) });

  test('a removed symbol comes with its surviving references, and no look-alikes', async () => {
    const { removedSymbols } = await editing(() => '');
    const [gone, goneMember] = [top, member].map(({ name }) => removedSymbols.find((symbol) => symbol.name === name));
    expect(places(gone)).toEqual([...topUses, ...marked(files, 'IMPORT')].sort());
    expect(places(goneMember)).toEqual(memberUses);
    expect(goneMember).toMatchObject({ path: home, owner: 'Cart', kind: 'method', isPublic: true, isSearchCut: false });
    expect(new Set(removedSymbols.map(({ name }) => name))).toEqual(new Set([top.name, member.name]));
  });

  test('a renamed symbol names its successor', async () => {
    const { removedSymbols } = await editing((code) => code.replace(/(tax|total)/gi, '$1ed'));
    expect(removedSymbols.map(({ name, renamedTo }) => [name, renamedTo])).toEqual([
      [top.name, `${top.name}ed`],
      [member.name, `${member.name}ed`],
    ]);
    expect(places(removedSymbols[1])).toEqual(memberUses);
  });

  test('a changed signature comes with the references that were not touched', async () => {
    const { changedSignatures, removedSymbols } = await editing((code) =>
      code.replace(/(\((?:&?self, )?)([^()]*amount[^()]*)\)/, '$1$2, $2)'),
    );
    expect(changedSignatures.map(places)).toEqual([topUses, memberUses]);
    expect(changedSignatures[1]?.after).toMatch(/amount.*amount/);
    expect(changedSignatures[1]?.before).not.toMatch(/amount.*amount/);
    expect(removedSymbols).toEqual([]);
  });

  test('a changed body comes with its callers', async () => {
    const { callers, changedSignatures } = await editing((code) => code.replace(/19|495/, '7'));
    expect(callers.map(places)).toEqual([topUses, memberUses]);
    expect(changedSignatures).toEqual([]);
  });

  test('moving within the file, with new spacing and line endings, is no change', async () => {
    const moved = `${wrap('', member.code.replace(')', ' )'))}${top.code}\n`.replaceAll('\n', '\r\n');
    const facts = await inspect(files, { [home]: `\uFEFF${moved}` });
    expect(Object.values(facts).flat()).toEqual([]);
  });

  test('moving to another file is no removal', async () => {
    const preamble = wrap('CUT', '').split('CUT')[0];
    const edits = { [home]: wrap('', member.code), [home.replace(/cart/i, 'levy')]: `${preamble}${top.code}\n` };
    const { removedSymbols, movedSymbols } = await inspect(files, edits);
    expect(removedSymbols).toEqual([]);
    // Only where a file is a module do the old imports break.
    expect(movedSymbols.map(({ name }) => name)).toEqual(/\.(ts|js|py|rs)$/.test(home) ? [top.name] : []);
  });
});

test.each([
  [
    'A.java',
    'class A {\n  int f(int a) { return 1; }\n  int f(int a, int b) { return 2; }\n  int g() { return f(1); }\n  int h() { return f(1, 2); }\n}\n',
  ],
  [
    'A.cs',
    'class A {\n  int f(int a) { return 1; }\n  int f(int a, int b) { return 2; }\n  int g() { return f(1); }\n  int h() { return f(1, 2); }\n}\n',
  ],
  [
    'a.cc',
    'struct A {\n  int f(int a) { return 1; }\n  int f(int a, int b) { return 2; }\n  int g() { return f(1); }\n  int h() { return f(1, 2); }\n};\n',
  ],
])('a removed overload in %s is a changed signature, with only its own callers', async (path, text) => {
  const facts = await inspect({ [path]: text }, replacing({ [path]: text }, /.*int b.*/, ''));
  expect(facts.removedSymbols).toEqual([]);
  expect(facts.changedSignatures).toMatchObject([
    { before: 'int f(int a, int b)', after: 'int f(int a)', references: [{ line: 5 }] },
  ]);
});

test.each([
  [
    'an override',
    'A.java',
    'class A extends B {\n  @Override int size() { return 1; }\n  int f() { return size(); }\n}\n',
    /.*Override.*/,
  ],
  [
    'an inherited method',
    'a.py',
    'class B:\n  def size(self): pass\nclass A(B):\n  def size(self): return 1\n  def f(self): self.size()\n',
    /.*return 1/,
  ],
  [
    'a function that is now imported',
    'a.ts',
    'function size() { return 1; }\nsize();\n',
    /function.*/,
    "import { size } from 'sizes';",
  ],
])('removing %s leaves no reference dangling', async (_, path, text, definition, replacement = '') => {
  const { removedSymbols } = await inspect({ [path]: text }, replacing({ [path]: text }, definition, replacement));
  expect(removedSymbols).toMatchObject([{ name: 'size', references: [] }]);
});

test.each<[string, Record<string, string>, RegExp, string]>([
  [
    'a prototype whose function remains',
    { 'a.h': 'int size(void);\n', 'a.c': 'int size(void) { return 1; }\n' },
    /.*;\n$/,
    '\n',
  ],
  [
    'a method that became an attribute',
    { 'a.py': 'class A:\n  def size(self): return 1\n' },
    /def.*/,
    'def __init__(self, n): self.size = n',
  ],
  ['a private field that nothing uses', { 'A.java': 'class A {\n  private int size;\n}\n' }, /private.*/, ''],
  ["a test's helper that nothing uses", { 'tests/util.py': 'def size(): pass\nx = 1\n' }, /def.*/, ''],
  ['a local function', { 'a.ts': 'export function f() {\n  function size() {}\n}\n' }, /function size.*/, ''],
  [
    'a method put into a C# extension block',
    { 'A.cs': 'static class A {\n  public static int Size(this B b) { return 1; }\n}\n' },
    /public.*/,
    'extension(B b)\n  {\n    public int Size() { return 1; }\n  }',
  ],
  ['a reopened core class', { 'a.rb': 'class IO\nend\nIO.pipe\n' }, /class IO\nend/, ''],
  ['vendored code', { 'vendor/a.go': 'package a\nfunc Size() {}\n' }, /func.*/, ''],
])('%s is not reported as removed', async (_, files, from, to) => {
  expect((await inspect(files, replacing(files, from, to))).removedSymbols).toEqual([]);
});

test('a method that a class in another file still provides leaves no reference dangling', async () => {
  const files = {
    'base.rb': 'class Base\n  def size; 0; end\nend\n',
    'cart.rb': 'class Cart < Base\n  def size; 1; end\n  def show; size; end\nend\n',
  };
  const { removedSymbols } = await inspect(files, replacing(files, 'def size; 1; end', ''));
  expect(removedSymbols).toMatchObject([{ name: 'size', references: [] }]);
});

test.each([
  ['an unrelated class', 'b.py', 'class B:\n  def size(self): return 1\n', ['size']],
  ['a test', 'tests/b.py', 'class A:\n  def size(self): return 1\n', ['size']],
  ['its own parent', 'b.py', 'class Base:\n  def size(self): return 1\n', []],
])('a small method that turns up in %s', async (_, path, text, removed) => {
  const base = { 'a.py': 'class A(Base):\n  kept = 1\n  def size(self): return 1\n' };
  const { removedSymbols } = await inspect(base, { 'a.py': 'class A(Base):\n  kept = 1\n', [path]: text });
  expect(removedSymbols.map(({ name }) => name)).toEqual(removed);
});

test('a C function that goes while its prototype stays is removed', async () => {
  const files = {
    'a.h': 'int size(void);\n',
    'a.c': 'int size(void) { return 1; }\n',
    'b.c': 'int f(void) { return size(); }\n',
  };
  const { removedSymbols } = await inspect(files, { 'a.c': '\n' });
  expect(removedSymbols.map(places)).toEqual([['b.c:1']]);
});

test('a function that goes while its export stays is removed', async () => {
  const files = { 'a.js': 'function size() {}\nmodule.exports = { size };\n', 'b.js': "require('./a').size();\n" };
  const { removedSymbols } = await inspect(files, replacing(files, 'function size() {}', ''));
  expect(removedSymbols.map(places)).toEqual([['a.js:2', 'b.js:1']]);
});

test('a dropped export is a changed signature', async () => {
  const files = { 'a.ts': 'export const size = 1;\n', 'b.ts': "import { size } from './a';\nsize;\n" };
  const { changedSignatures } = await inspect(files, replacing(files, 'export ', ''));
  expect(changedSignatures).toMatchObject([{ name: 'size', isPublic: true, references: [{ path: 'b.ts' }] }]);
});

test('a reference is followed through a package that passes the symbol on', async () => {
  const files = {
    'src/shop/cart.ts': 'export const size = 1;\nexport const kept = 2;\n',
    'src/shop/index.ts': "export * from './cart';\n",
    'src/page.ts': "import { size } from '@/shop';\n",
  };
  const { removedSymbols } = await inspect(files, replacing(files, /.*size = 1;/, ''));
  expect(removedSymbols.map(places)).toEqual([['src/page.ts:1']]);
});

test('a call that the change updated is no reference to the old signature', async () => {
  const base = { 'a.py': 'def size(a): pass\nsize(1)\nsize(\n  1,\n)\n' };
  const { changedSignatures } = await inspect(base, {
    'a.py': 'def size(a, b): pass\nsize(1)\nsize(\n  1,\n  2,\n)\n',
  });
  expect(changedSignatures.map(places)).toEqual([['a.py:2']]);
});

test('a common name is capped, with production code first and the cut named', async () => {
  const user = "import { get } from '../store';\nget();\n";
  const users = Array.from({ length: 100 }, (_, index) => [`${index < 90 ? 'test' : 'web'}/user${index}.ts`, user]);
  const base = { 'store.ts': 'export function get() {}\n', ...Object.fromEntries(users) };
  const [symbol] = (await inspect(base, { 'store.ts': 'export {};\n' })).removedSymbols;
  expect(symbol).toMatchObject({ referenceCount: 120, isSearchCut: true });
  expect(symbol?.references.map(({ path }) => path.split('/')[0])).toEqual(Array(20).fill('web'));
});

test('a symbol that moves into a broken file is not reported as removed', async () => {
  const size = 'def size(): pass\n';
  const facts = await inspect(
    { 'a.py': `${size}kept = 1\n` },
    { 'a.py': 'kept = 1\n', 'b.py': `((( ]]] if if else ))) ${size}` },
  );
  expect(facts).toMatchObject({ removedSymbols: [], unparsed: [{ path: 'b.py' }] });
});

test('many names are sought at once, and set-aside files hold no references', async () => {
  const names = Array.from({ length: 30 }, (_, index) => `$size${index}`);
  const user = "import { $size7 } from '../a';\n";
  const base = {
    'a.js': names.map((name) => `export function ${name}() {}\n`).join(''),
    'web/b.js': user,
    'vendor/b.js': user,
    'fixtures/b.js': user,
    'built/b.js': `// @generated\n${user}`,
  };
  const { removedSymbols } = await inspect(base, { 'a.js': 'export {};\n' }, { setAside: ['fixtures'] });
  expect(removedSymbols).toHaveLength(30);
  expect(removedSymbols.flatMap(places)).toEqual(['web/b.js:1']);
});

test.each([
  ['broken', 'export function size() {}\n)))) ((( class {{{ => => ]]]] if if if else else ))))\n'],
  ['too-large', '// a line of padding\n'.repeat(60_000)],
])('a %s file is named, and yields no removals', async (reason, text) => {
  const facts = await inspect({ 'a.ts': 'export function size() {}\nexport function other() {}\n' }, { 'a.ts': text });
  expect(facts.unparsed).toEqual([{ path: 'a.ts', reason }]);
  expect(facts.removedSymbols).toEqual([]);
});

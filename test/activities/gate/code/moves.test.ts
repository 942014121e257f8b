import { expect, test } from 'vitest';
import { inspect } from './inspect.js';

test.each([
  [
    'a method that becomes a function has moved',
    { 'a.py': 'class Printer:\n    def wants_forced_color(self):\n        return self.env.get("FORCE")\n' },
    {
      'a.py': 'class Printer:\n    pass\n',
      'color.py': 'def wants_forced_color():\n    value = getenv("COLOR")\n    return bool(value)\n',
    },
    [],
  ],
  [
    'the fields of a replaced type have moved',
    { 'a.h': 'struct Result {\n  int edge;\n};\n' },
    {
      'a.h': 'struct Other {};\n',
      'b.h': 'class Completed : public Event {\n public:\n  Edge* edge = nullptr;\n  void Report(Log* log);\n};\n',
    },
    ['Result'],
  ],
  [
    'a name that the module still serves is not gone',
    { 'a.py': 'def old_name():\n    return 1\n\n\ndef lost_name(a, b):\n    print(a + b)\n' },
    {
      'a.py':
        'def _old_name():\n    return 1\n\n\ndef __getattr__(name):\n    if name == "old_name":\n        return _old_name\n',
    },
    ['lost_name'],
  ],
  [
    'a field with two possible successors is renamed to neither',
    { 'a.ts': 'export interface Options {\n  prefixUrl?: URL | string;\n}\n' },
    { 'a.ts': 'export interface Options {\n  baseUrl?: URL | string;\n  prefix?: URL | string;\n}\n' },
    ['prefixUrl'],
  ],
])('%s', async (_, base, edits, gone) => {
  const { removedSymbols } = await inspect(base, edits);
  const named = removedSymbols.map(({ name, renamedTo }) => (renamedTo ? `${name} to ${renamedTo}` : name));
  expect(named).toEqual(gone);
});

test.each([
  [
    'a call that may as well be to an unchanged overload',
    'A.java',
    'class A {\n  void write(String s) {}\n  void write(Segment s) {}\n  void write(String s, int n) {}\n  void run() { write("x"); }\n}\n',
    ['  void write(Segment s) {}\n', ''],
  ],
  [
    "a wrapper's call to what it wraps",
    'jar.py',
    'class CookieJar:\n    def add(self, cookie):\n        check(cookie)\n        self.jar.add(cookie)\n',
    ['(self, cookie)', '(self, cookie, path)'],
  ],
])('%s is no reference', async (_, path, text, [from, to]) => {
  const { changedSignatures } = await inspect({ [path]: text }, { [path]: text.replace(from, to) });
  expect(changedSignatures).toMatchObject([{ references: [] }]);
});

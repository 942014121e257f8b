import { describe, expect, it } from 'vitest';
import { gatherProjectFacts } from '../../../activities/gate/project-facts.js';
import { changeOf, type Files, numberedLines } from '../../helpers/repo.js';

async function droppedKeys(base: Files, edits: Files) {
  const facts = await gatherProjectFacts(await changeOf(base, edits), undefined);
  return facts.droppedKeys.map(({ key, renamedTo, readers }) =>
    [key, renamedTo && `>${renamedTo}`, ...readers.map(({ path, line }) => `${path}:${line}`)]
      .filter(Boolean)
      .join(' '),
  );
}

describe('dropped keys', () => {
  it('finds the readers in each format', async () => {
    const base = {
      '.env.example': 'export MAIL_HOST=a\nPORT=1\n',
      'app.properties': 'pool.size = 4\r\nother: 1\r\n',
      'appsettings.json': '\uFEFF{"Cache": {"Seconds": 5}}',
      'config/locales/en.yml': 'en:\n  cart:\n    empty: Nothing here\n',
      'settings.toml': '[retry]\nlimit = 3\n',
      'a.ts': 'process.env.MAIL_HOST\n// process.env.MAIL_HOST\nprocess.env.MAIL_HOST_2\n',
      'B.java': '@Value("${pool.size}")\nint n = pool.size();\n',
      'C.cs': 'var seconds = settings["Cache:Seconds"];\n',
      'd.erb': "<%= t('cart.empty') %>\n<%= cart.empty? %>\n",
      'e.py': 'config["retry"]["limit"]\nlimit = 1\n',
      'README.md': 'Set `MAIL_HOST`.\n',
    };
    const edits = {
      '.env.example': 'PORT=1\n',
      'app.properties': 'other: 1\r\n',
      'appsettings.json': '{}',
      'config/locales/en.yml': 'en:\n  cart:\n    blank: Nothing here\n',
      'settings.toml': '[retry]\n',
    };
    expect(await droppedKeys(base, edits)).toEqual([
      'Cache.Seconds C.cs:1',
      'MAIL_HOST a.ts:1',
      'cart.empty >cart.blank d.erb:1',
      'pool.size B.java:1',
      'retry.limit e.py:1',
    ]);
  });

  it('needs a lookup before a common word counts', async () => {
    const base = { 'en.json': '{"name": "Name"}', 'a.ts': "user.name; input('name');\nt('name');\n" };
    expect(await droppedKeys(base, { 'en.json': '{}' })).toEqual(['name a.ts:2']);
  });

  it('lists a key that many files lose once, and keys with readers first', async () => {
    const keys = `${numberedLines(80, (n) => `key${n}: ${n}`)}zebra.crossing: 1\n`;
    const found = await droppedKeys(
      { 'a.yml': keys, 'b.yml': keys, 'a.ts': "t('zebra.crossing')" },
      { 'a.yml': '{}', 'b.yml': '{}' },
    );
    expect(found).toHaveLength(50);
    expect(found.slice(0, 2)).toEqual(['zebra.crossing a.ts:1', 'key1']);
  });

  it('sees no loss in a move, a new order, a removed language, a tool’s settings or a broken file', async () => {
    const base = {
      'a.json': '{"one": 1, "two": 2, "moved": 3}',
      'broken.json': '{"a": 1}',
      'locales/fr.json': '{"b": "B"}',
      '.github/workflows/ci.yml': 'c: 1',
      'package.json': '{"main": "a.js"}',
    };
    const edits = {
      'a.json': '{"two": 2, "one": {"more": 1}}',
      'b.yml': 'moved: 3',
      'broken.json': '{"a": ',
      'locales/fr.json': null,
      '.github/workflows/ci.yml': '{}',
      'package.json': '{}',
    };
    expect(await droppedKeys(base, edits)).toEqual([]);
  });
});

it('gathers dependencies and owners, and leaves out vendored manifests', async () => {
  const manifest = (version: string) => JSON.stringify({ dependencies: { zod: version } });
  const files = (version: string) => ({
    'package.json': manifest(version),
    'vendor/a/package.json': manifest(version),
  });
  expect(await gatherProjectFacts(await changeOf(files('3'), files('4')), '/package.json @org/web')).toEqual({
    droppedKeys: [],
    dependencies: [{ path: 'package.json', name: 'zod', from: '3', to: '4' }],
    owners: [{ owners: ['@org/web'], paths: ['package.json'] }],
  });
});

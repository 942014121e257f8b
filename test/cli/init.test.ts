import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { init } from '../../cli/commands/init.js';
import { policySchema } from '../../review/settings/schema.js';
import { runChecks, smallRepo } from '../helpers/checks.js';
import { tempFolder, writeFiles } from '../helpers/repo.js';

async function runInit(options) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  write.mockClear();
  expect(await init(options)).toBe(0);
  return write.mock.calls.join('');
}

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

test('what it writes catches a planted bug, in the right check', async () => {
  const repo = smallRepo(
    {
      'package.json': JSON.stringify({ scripts: { lint: 'node --check src/add.js', test: 'node test.js' } }),
      'src/add.js': 'module.exports = (a, b) => a + b;\n',
      'test.js': "require('assert').equal(require('./src/add')(1, 2), 3);\n",
    },
    { 'src/add.js': 'module.exports = (a, b) => a - b;\n' },
  );
  expect(await runInit({ repo: join(repo.root, 'src') })).toMatch(/Found npm.*npm test.*Wrote REVIEW\.md.*eru gate/s);
  expect(await runChecks(repo, parse(read(repo.root, '.eru.yml')).checks)).toMatchObject([
    { name: 'lint', status: 'passed' },
    { name: 'test', status: 'failed', failsOnBase: false },
  ]);
});

test('a project without tools gets valid settings and a hint', async () => {
  const repo = smallRepo();
  expect(await runInit({ repo: repo.root })).toContain('Found no checks');
  expect(policySchema.parse(parse(read(repo.root, '.eru.yml'))).checks).toEqual([]);
});

test('it overwrites only by force, and never through a link', async () => {
  const [repo, outside] = [smallRepo({ '.eru.yml': 'mine' }), tempFolder()];
  writeFiles(outside, { notes: 'mine' });
  symlinkSync(join(outside, 'notes'), join(repo.root, 'REVIEW.md'));
  const contents = () => [read(repo.root, '.eru.yml'), read(repo.root, 'REVIEW.md'), read(outside, 'notes')];
  expect(await runInit({ repo: repo.root })).toContain('Kept .eru.yml');
  expect(contents()).toEqual(['mine', 'mine', 'mine']);
  await runInit({ repo: repo.root, force: true });
  expect(contents()).toEqual([expect.stringContaining('checks'), expect.stringContaining('Review rules'), 'mine']);
});

test('a folder that is no repository is refused', async () => {
  await expect(init({ repo: tempFolder() })).rejects.toMatchObject({ code: 'not-a-repository' });
});

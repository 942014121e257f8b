import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from './helpers/repo.js';

test('the linter holds imports to one direction, and keeps review/ pure', () => {
  const importing = (what, from) => `import ${what} from '${from}';\n`;
  const forbidden = {
    'review/deep/adapter.ts': importing('{ a }', '../../adapters/git/git.js'),
    'review/disk.ts': importing('{ a }', 'node:fs/promises'),
    'review/temporal.ts': importing('{ a }', '@temporalio/workflow'),
    'review/clock.ts': 'export const now = Date.now();\n',
    'adapters/step.ts': importing('{ a }', '../activities/plan.js'),
    'workflows/value.ts': importing('{ createActivities }', '../activities/index.js'),
    'workflows/adapter.ts': importing('{ a }', '../adapters/git/git.js'),
    'activities/worker.ts': importing('{ a }', '../worker/local.js'),
    'client/command.ts': importing('{ a }', '../cli/pin.js'),
    'worker/command.ts': importing('{ a }', '../cli/pin.js'),
  };
  const allowed = {
    'workflows/type.ts': importing('type { Activities }', '../activities/index.js'),
    'cli/worker.ts': importing('{ a }', '../worker/local.js'),
  };
  const folder = tempFolder();
  writeFiles(folder, {
    ...forbidden,
    ...allowed,
    'biome.json': JSON.stringify({ ...JSON.parse(readFileSync('biome.json', 'utf8')), vcs: undefined }),
  });
  const { stdout } = spawnSync(
    resolve('node_modules/.bin/biome'),
    ['lint', '--reporter=github', '--max-diagnostics=none'],
    { cwd: folder, encoding: 'utf8' },
  );
  const flagged = [...stdout.matchAll(/noRestricted\w+,file=([^,]+)/g)].map(([, path]) =>
    path.replace(`${folder}/`, ''),
  );
  expect(flagged.sort()).toEqual(Object.keys(forbidden).sort());
});

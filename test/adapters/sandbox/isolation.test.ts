import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  loopbackServer,
  pathWith,
  pathWithoutOverlays,
  runCheck,
  runChecks,
  smallRepo,
  writeProgram,
} from '../../helpers/checks.js';
import { TestRepo, tempFolder, writeFiles } from '../../helpers/repo.js';

const IGNORE = { '.gitignore': 'node_modules\n.venv\n.env\n' };

describe.each([
  ['with overlays', pathWith],
  ['without overlays', pathWithoutOverlays],
])('bubblewrap %s', (_, path) => {
  test("hides the worker's environment", async () => {
    const env = { PATH: path(), SOME_TOKEN: 'canary' };
    const { output } = await runCheck(smallRepo(), 'env; cat /proc/[0-9]*/environ; true', {}, { env });
    expect(output).toContain('CI=true');
    expect(output).not.toContain('canary');
  });

  test('hides every file outside the checkout', async () => {
    const [repo, HOME, home, elsewhere] = [smallRepo(IGNORE), tempFolder(), tempFolder(), tempFolder()];
    const canaries = [repo.root, HOME, home, elsewhere, join(repo.root, '.git')].map((folder) => {
      writeFiles(folder, { '.env': 'canary\n' });
      return join(folder, '.env');
    });
    const command = `cat a.txt ${canaries.join(' ')} ~/.env 2>/dev/null; true`;
    expect((await runCheck(repo, command, {}, { home, env: { PATH: path(), HOME } })).output).toBe('head');
  });

  test("has a loopback of its own, and cannot reach the host's", async () => {
    const server = await loopbackServer();
    const own = `const s = require('http').createServer((_, r) => r.end()).listen(0, () => fetch('http://localhost:' + s.address().port).then(() => process.exit()))`;
    const checks = [
      `node -e "fetch('http://${server.host}').catch((e) => console.log(e.cause.code))"`,
      `node -e "${own}"`,
    ];
    const results = await runChecks(smallRepo(), checks, {}, { env: { PATH: path() } });
    expect(results).toMatchObject([{ output: 'ECONNREFUSED' }, { status: 'passed' }]);
    expect(server.requests).toEqual([]);
  });

  test('keeps writes from the work tree and from other checks', async () => {
    const repo = smallRepo(IGNORE);
    repo.write({ 'node_modules/dep/index.js': 'installed\n' });
    const snapshot = () =>
      execFileSync('sh', ['-c', 'find . -type f -exec cksum {} + | sort'], { cwd: repo.root, encoding: 'utf8' });
    const before = snapshot();
    const writer = `mkdir node_modules/.cache && touch new ~/new /tmp/new || exit 1
      for file in ${repo.root}/a.txt node_modules/dep/index.js $(find /eru/objects -type f); do echo edited > $file; done; rm -rf .git`;
    const reader =
      'cat a.txt node_modules/dep/index.js; ls new ~/new /tmp/new node_modules/.cache 2>/dev/null; git status --short';
    const results = await runChecks(repo, [writer, reader], { sandbox: { parallel: 1 } }, { env: { PATH: path() } });
    expect(results).toMatchObject([{ status: 'passed' }, { status: 'passed', output: 'head\ninstalled' }]);
    expect(snapshot()).toBe(before);
  });

  test('leaves Go a build cache that it can write to', async () => {
    const HOME = tempFolder();
    writeFiles(HOME, { '.cache/go-build/old': '' });
    const command = 'mkdir -p ~/.cache/go-build && touch ~/.cache/go-build/new';
    const result = await runCheck(smallRepo({ 'go.mod': '' }), command, {}, { env: { PATH: path(), HOME } });
    expect(result.status).toBe('passed');
    expect(existsSync(join(HOME, '.cache/go-build/new'))).toBe(false);
  });

  test('has a working git, in folders with odd names', async () => {
    const [root, home] = ['a b,c:d', 'é "x",y:z'].map((name) => join(tempFolder(), name));
    mkdirSync(root);
    const repo = TestRepo.withBranch({ 'a.txt': 'base\n' }, { 'a.txt': 'head\n' }, root);
    const command = 'git diff --exit-code && git ls-files && git log --format=%s && git show HEAD~:a.txt';
    const { output } = await runCheck(repo, command, {}, { home, env: { PATH: path() } });
    expect(output).toBe('a.txt\nChange things\nStart\nbase');
  });
});

describe.each([
  ['bubblewrap with overlays', pathWith, {}],
  ['bubblewrap without overlays', pathWithoutOverlays, {}],
  ['the host', pathWith, { sandbox: { mode: 'host' } }],
])('borrowing on %s', (_, path, settings) => {
  test("leads workspace links and editable installs to the commit's code", async () => {
    const files = { ...IGNORE, 'package.json': '{}', 'lib/package.json': '{}', 'lib/code': 'base\n' };
    const repo = smallRepo(files, { 'lib/code': 'head\n' });
    repo.write({
      'lib/code': 'work tree\n',
      'lib/node_modules/nested/code': 'nested\n',
      'node_modules/dep/code': 'dep\n',
      '.venv/pyvenv.cfg': '',
      '.venv/lib/python3.12/site-packages/project.pth': `${repo.root}/lib\n`,
    });
    symlinkSync('../lib', join(repo.root, 'node_modules/lib'));
    writeProgram(join(repo.root, '.venv/bin/tool'), `cat "$(cat ${repo.root}/.venv/lib/*/site-packages/*.pth)/code"`);
    const command = 'cat node_modules/dep/code lib/node_modules/nested/code node_modules/lib/code; tool';
    expect((await runCheck(repo, command, settings, { env: { PATH: path() } })).output).toBe('dep\nnested\nhead\nhead');
  });
});

describe('borrowing', () => {
  test("follows none of the change's links", async () => {
    const [repo, outside] = [smallRepo(), tempFolder()];
    writeFiles(outside, { secret: 'canary\n' });
    symlinkSync(outside, join(repo.root, 'node_modules'));
    repo.commit({});
    // The check fails on the base too unless the link, which the work tree also has, is followed there.
    const result = await runCheck(repo, 'cat node_modules/secret');
    expect(result).toMatchObject({ status: 'failed', failsOnBase: true });
  });

  test('prefers what the commit has itself', async () => {
    const repo = smallRepo({ 'vendor/lib': 'committed\n' });
    repo.write({ 'vendor/lib': 'work tree\n' });
    expect((await runCheck(repo, 'cat vendor/lib')).output).toBe('committed');
  });

  test("shows the caches of the project's own ecosystems, and no credentials", async () => {
    const [repo, HOME] = [smallRepo({ ...IGNORE, 'Cargo.toml': '' }), tempFolder()];
    writeFiles(HOME, {
      '.cargo/registry/crate': 'crate\n',
      '.cargo/credentials.toml': 'canary',
      '.m2/repository/jar': 'canary',
    });
    repo.write({ '.venv/pip.conf': 'canary' });
    const command = 'find ~ .venv -type f -exec cat {} +; exec 2>/dev/null; echo edited > ~/.cargo/registry/crate';
    expect((await runCheck(repo, command, {}, { env: { HOME } })).output).toBe('crate');
    expect(readFileSync(join(HOME, '.cargo/registry/crate'), 'utf8')).toBe('crate\n');
  });

  test('is for local reviews only', async () => {
    const repo = smallRepo(IGNORE);
    repo.write({ 'node_modules/dep': '' });
    expect((await runCheck(repo, 'ls', {}, { workTree: undefined })).output).toBe('a.txt');
  });
});

test("the user's toolchain is there, read-only, without what lies beside it", async () => {
  const HOME = tempFolder();
  const beside = [
    'notes',
    'lib/notes',
    'bin/.env',
    '.sdk/credentials.toml',
    '.sdk/etc/npmrc',
    '.local/share/keyrings/login',
    '.env-manager/versions/1/pip.conf',
  ];
  writeFiles(HOME, {
    ...Object.fromEntries(beside.map((path) => [path, 'canary\n'])),
    '.sdk/lib/data': 'sdk\n',
    '.local/share/apps/one/lib/data': 'linked\n',
    '.env-manager/versions/1/data': 'shimmed\n',
  });
  writeProgram(join(HOME, 'bin/own'), 'echo own');
  writeProgram(join(HOME, '.sdk/bin/sdk'), `cat ${HOME}/.sdk/lib/data`);
  writeProgram(join(HOME, '.local/share/apps/one/bin/linked'), `cat ${HOME}/.local/share/apps/one/lib/data`);
  writeProgram(join(HOME, '.env-manager/shims/shimmed'), `cat ${HOME}/.env-manager/versions/1/data`);
  mkdirSync(join(HOME, '.local/bin'));
  symlinkSync('../share/apps/one/bin/linked', join(HOME, '.local/bin/linked'));
  const PATH = pathWith(
    ...['', 'bin', '.sdk/bin', '.local/bin', '.env-manager/shims'].map((folder) => join(HOME, folder)),
  );
  const command = `own && sdk && linked && shimmed && ! grep -r canary ${HOME} && ! touch ${HOME}/bin/new 2>/dev/null`;
  const result = await runCheck(smallRepo(), command, {}, { env: { HOME, PATH } });
  expect(result).toMatchObject({ status: 'passed', output: 'own\nsdk\nlinked\nshimmed' });
  expect(existsSync(join(HOME, 'bin/new'))).toBe(false);
});

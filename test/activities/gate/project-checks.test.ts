import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { diagnoseSandbox } from '../../../adapters/sandbox/diagnose.js';
import { settingsSchema } from '../../../review/settings/schema.js';
import { markedSleep, pathWith, programs, runCheck, runChecks, smallRepo } from '../../helpers/checks.js';
import { numberedLines, TestRepo, tempFolder } from '../../helpers/repo.js';

const patiently = { timeout: 30_000 };
const HOST = { sandbox: { mode: 'host' } };

describe('results', () => {
  test('a failure says whether the base shares it', async () => {
    const results = await runChecks(smallRepo(), ['cat a.txt', 'grep base a.txt', 'echo broken >/dev/stderr; exit 3']);
    expect(results).toEqual([
      { name: 'check-0', status: 'passed', output: 'head' },
      { name: 'check-1', status: 'failed', reason: 'It exited with 1.', output: '', failsOnBase: false },
      { name: 'check-2', status: 'failed', reason: 'It exited with 3.', output: 'broken', failsOnBase: true },
    ]);
  });

  test('a failure stands, unlabelled, when the base cannot run the check', async () => {
    const result = await runCheck(smallRepo(), 'grep -q head a.txt && exit 1; no-such-tool');
    expect(result.status).toBe('failed');
    expect(result).not.toHaveProperty('failsOnBase');
  });

  test('a check runs only when its paths changed, on either side of a move', async () => {
    const repo = TestRepo.withBranch(
      { 'api/a.js': numberedLines(9) },
      { 'api/a.js': null, 'web/a.js': numberedLines(9) },
    );
    const checks = ['api/', 'web/', 'docs/'].map((path) => ({ name: path, run: 'true', paths: [path] }));
    expect((await runChecks(repo, checks)).map(({ name }) => name)).toEqual(['api/', 'web/']);
  });

  test('finished results are kept, and only the rest run', async () => {
    const finished = [
      { name: 'check-0', status: 'failed', output: 'earlier' },
      { name: 'check-1', status: 'not-run' },
    ];
    const results = await runChecks(smallRepo(), ['true', 'true'], {}, { finished });
    expect(results).toEqual([finished[0], { name: 'check-1', status: 'passed', output: '' }]);
  });

  test('with nothing to run, nothing is made', async () => {
    const home = tempFolder();
    expect(await runChecks(smallRepo(), [{ run: 'true', paths: ['docs/'] }], {}, { home })).toEqual([]);
    expect(readdirSync(home)).toEqual([]);
  });

  test('long output keeps its start and its end, without escapes', async () => {
    const { output } = await runCheck(smallRepo(), String.raw`printf '\033[31mfirst\033[0m\a\r\n'; seq 500000`);
    expect(output).toMatch(/^first\n1\n2\n[\d\n]+\[[\d,]+ bytes left out\]\n49\d{4}\n[\d\n]+\n500000$/);
    expect(output!.length).toBeLessThan(33_000);
  });

  test('leftover processes and `kill 0` do not change the result', async () => {
    const sleep = markedSleep();
    const results = await runChecks(smallRepo(), [`${sleep.command} & echo done`, 'trap "" TERM; kill 0; echo done']);
    expect(results).toMatchObject([0, 1].map(() => ({ status: 'passed', output: 'done' })));
    await expect.poll(sleep.count, patiently).toBe(0);
  });
});

describe('what is not run', () => {
  test.each([
    ['a missing tool', { run: 'no-such-tool' }, {}, /missing .*exit 127.*Install/],
    ['a file that cannot be run', { run: './a.txt' }, {}, /exit 126/],
    ['a time-out', { run: 'sleep 300', timeoutSeconds: 0.2 }, {}, /timed out .*`timeoutSeconds`/],
    ['a killed command', { run: 'kill -KILL $$' }, {}, /killed/],
    ['a sandbox that dies', { run: 'kill -KILL 0' }, {}, /killed/],
    [
      'too much memory',
      { run: `node -e 'const held = Buffer.alloc(2e8, 1); setInterval(() => held, 1000)'` },
      { sandbox: { memoryMb: 100 } },
      /more than 100 MB.*`sandbox.memoryMb`/,
    ],
    ['services without an image', { run: 'true' }, { services: 'compose.yml' }, /Set `image`/],
  ])('%s', async (_, check, settings, reason) => {
    const result = await runCheck(smallRepo(), check, settings);
    expect(result).toMatchObject({ status: 'not-run', reason: expect.stringMatching(reason) });
  });

  test('no sandbox', async () => {
    const result = await runCheck(smallRepo(), 'true', {}, { env: { PATH: tempFolder() } });
    expect(result).toMatchObject({ status: 'not-run', reason: expect.stringMatching(/no sandbox.*apt install/) });
  });

  test.each([0, 1])('a sandbox that exits %i without starting the command', async (exitCode) => {
    const PATH = pathWith(programs({ bwrap: `echo "bwrap: No permissions" >&2; exit ${exitCode}` }));
    const result = await runCheck(smallRepo(), 'true', {}, { env: { PATH } });
    expect(result).toMatchObject({ status: 'not-run', reason: expect.stringMatching(/No permissions.*namespaces/) });
  });

  test('a stalled sandbox is killed and tried once more', async () => {
    const [sleep, tries] = [markedSleep(), join(tempFolder(), 'tries')];
    const PATH = pathWith(programs({ bwrap: `echo try >> ${tries}; ${sleep.command}` }));
    const result = await runCheck(smallRepo(), 'true', { sandbox: { startSeconds: 0.5 } }, { env: { PATH } });
    expect(result).toMatchObject({ status: 'not-run', reason: expect.stringContaining('did not start') });
    expect(readFileSync(tries, 'utf8')).toBe('try\ntry\n');
    await expect.poll(sleep.count, patiently).toBe(0);
  });

  test('a sandbox that stalls only once gives a result', async () => {
    const mark = join(tempFolder(), 'stalled');
    const PATH = pathWith(programs({ bwrap: `mkdir ${mark} 2>/dev/null && sleep 300; exec ${inject('bwrap')} "$@"` }));
    const result = await runCheck(smallRepo(), 'true', { sandbox: { startSeconds: 1.5 } }, { env: { PATH } });
    expect(result.status).toBe('passed');
  });

  test('the host mode outside a local review', async () => {
    const result = await runCheck(smallRepo(), 'true', HOST, { workTree: undefined });
    expect(result).toMatchObject({ status: 'not-run', reason: expect.stringContaining('local reviews only') });
  });
});

test('bubblewrap is installed once where only micromamba exists', async () => {
  const [home, calls] = [tempFolder(), join(tempFolder(), 'calls')];
  const micromamba = `echo "$*" >> ${calls}; mkdir -p "$5/bin"; ln -s ${inject('bwrap')} "$5/bin/bwrap"`;
  const PATH = programs({ micromamba: `PATH=/usr/bin:/bin; ${micromamba}` });
  for (const _ of [1, 2])
    expect((await runCheck(smallRepo(), 'true', {}, { home, env: { PATH } })).status).toBe('passed');
  expect(readFileSync(calls, 'utf8')).toMatch(/^create .* conda-forge bubblewrap\n$/);
});

describe('stopping', () => {
  test.each([
    ['bubblewrap', {}],
    ['host', HOST],
  ])('checks on %s run side by side, and cancelling leaves no process or folder', async (_, settings) => {
    const [sleep, home, stopper] = [markedSleep(), tempFolder(), new AbortController()];
    const running = runChecks(smallRepo(), [sleep.command, sleep.command], settings, { home, signal: stopper.signal });
    await expect.poll(sleep.count, patiently).toBe(2);
    stopper.abort(new Error('cancelled'));
    await expect(running).rejects.toThrow('cancelled');
    expect(readdirSync(join(home, 'scratch'))).toEqual([]);
    await expect.poll(sleep.count, patiently).toBe(0);
  });

  test('nor does kill -9', async () => {
    const [sleep, home] = [markedSleep(), tempFolder()];
    const { repository, base, head } = await smallRepo().change();
    const script = `
      import { runProjectChecks } from './activities/gate/project-checks.js';
      import { Repository } from './adapters/git/repository.js';
      import { settingsSchema } from './review/settings/schema.js';
      const [gitDir, base, head, home, run] = process.argv.slice(1);
      const policy = settingsSchema.parse({ checks: [{ name: 'slow', run }] });
      const change = { repository: new Repository(gitDir), base, head, files: [] };
      await runProjectChecks(change, { policy, sandbox: policy.sandbox, home, env: process.env });`;
    const args = [repository.gitDir, base, head, home, `setsid ${sleep.command} & ${sleep.command}`];
    const worker = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script, ...args], {
      env: { PATH: pathWith() },
    });
    await expect.poll(sleep.count, patiently).toBe(2);
    worker.kill('SIGKILL');
    await expect.poll(() => [sleep.count(), readdirSync(join(home, 'scratch'))], patiently).toEqual([0, []]);
  });
});

describe('submodules', () => {
  function withSubmodule() {
    const [library, repo] = [new TestRepo(), new TestRepo()];
    library.commit({ 'lib.txt': 'library\n' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, 'libs/one');
    repo.commit({ 'a.txt': 'base\n' });
    repo.git('checkout', '-b', 'feature');
    repo.commit({ 'a.txt': 'head\n' });
    return repo;
  }

  test('are provided from the work tree, at the pinned commit', async () => {
    const repo = withSubmodule();
    repo.write({ 'libs/one/lib.txt': 'edited\n' });
    const result = await runCheck(
      repo,
      'cat libs/one/lib.txt && git status --short && git -C libs/one log --format=%s',
    );
    expect(result).toMatchObject({ status: 'passed', output: 'library\nChange things' });
  });

  test('are named in a gap when a check may have failed for want of one', async () => {
    const checks = ['cat libs/one/lib.txt', 'grep base a.txt', 'true'];
    expect(await runChecks(withSubmodule(), checks, {}, { workTree: undefined })).toMatchObject([
      { status: 'not-run', reason: expect.stringContaining('libs/one') },
      { status: 'failed', failsOnBase: false },
      { status: 'passed' },
    ]);
  });

  test('that the change moves, and that are missing, void a pass', async () => {
    const repo = withSubmodule();
    repo.git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},libs/one`);
    repo.git('commit', '-m', 'Move the library');
    expect(await runCheck(repo, 'true')).toMatchObject({
      status: 'not-run',
      reason: expect.stringContaining('libs/one'),
    });
  });
});

describe('the diagnosis', () => {
  const diagnose = (PATH: string) => {
    const policy = settingsSchema.parse({});
    return diagnoseSandbox({ policy, sandbox: policy.sandbox, home: tempFolder(), env: { PATH } });
  };

  test('names a sandbox that works', async () => {
    expect(await diagnose(pathWith())).toEqual({ ok: true, detail: 'bubblewrap' });
  });

  test('gives a remedy for one that is missing or cannot start', async () => {
    expect(await diagnose(tempFolder())).toMatchObject({ ok: false, remedy: expect.stringContaining('apt install') });
    expect(await diagnose(programs({ bwrap: 'exit 1' }))).toMatchObject({
      ok: false,
      remedy: expect.stringContaining('namespaces'),
    });
  });
});

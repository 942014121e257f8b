import { readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, inject, test } from 'vitest';
import { markedSleep, pathWith, programs, runCheck, smallRepo } from '../../helpers/checks.js';
import { tempFolder, writeFiles } from '../../helpers/repo.js';

const IMAGE = { image: 'node:22' };

function fakeDocker(trouble?: string) {
  const state = tempFolder();
  writeFiles(state, { calls: '', ...(trouble && { [trouble]: '' }) });
  symlinkSync(inject('bwrap'), join(state, 'bwrap'));
  const docker = `exec ${process.execPath} ${resolve('test/fakes/docker.mjs')} ${state} "$@"`;
  const calls = (command: string) =>
    readFileSync(join(state, 'calls'), 'utf8')
      .split('\n')
      .flatMap((line) => (line ? JSON.parse(line) : []))
      .filter((call) => call.command === command);
  return { env: { PATH: pathWith(programs({ docker })), SOME_TOKEN: 'canary' }, calls };
}

test('a check runs confined, on a copy, and its container is removed', async () => {
  const [{ env, calls }, repo] = [fakeDocker(), smallRepo()];
  const result = await runCheck(
    repo,
    'cat a.txt; echo edited > a.txt',
    { ...IMAGE, sandbox: { memoryMb: 512 } },
    { env },
  );
  expect(result).toMatchObject({ status: 'passed', output: 'head' });
  expect(repo.git('status', '--short')).toBe('');
  const [run] = calls('run');
  expect(run).toMatchObject({
    network: 'none',
    'cap-drop': 'ALL',
    'security-opt': 'no-new-privileges',
    memory: '512m',
  });
  expect(JSON.stringify(run)).not.toContain('canary');
  const writable = run.mount.filter((mount) => mount.type === 'bind' && !('readonly' in mount));
  expect(writable.map(({ source }) => source)).toEqual([0, 1].map(() => expect.stringContaining('/scratch/')));
  expect(calls('pull')).toMatchObject([IMAGE]);
  expect(calls('rm')).toMatchObject([{ name: run.name }]);
});

test("a command's own exit 125 is a failure", async () => {
  const { env } = fakeDocker();
  expect(await runCheck(smallRepo(), 'grep base a.txt || exit 125', IMAGE, { env })).toMatchObject({
    status: 'failed',
    failsOnBase: false,
  });
});

test.each([
  ['an engine that is down', 'engine-is-down', IMAGE, /Cannot connect.*docker info/],
  ['a container that cannot start', 'refuses-to-run', IMAGE, /could not start \(OCI runtime/],
  ['an image that cannot be pulled', undefined, { image: 'missing:1' }, /pull access denied/],
  [
    'a Compose file that only the change has',
    undefined,
    { ...IMAGE, services: 'new.json' },
    /base has no Compose file/,
  ],
])('%s is not run', async (_, trouble, settings, reason) => {
  const result = await runCheck(smallRepo({}, { 'new.json': '{}' }), 'true', settings, {
    env: fakeDocker(trouble).env,
  });
  expect(result).toMatchObject({ status: 'not-run', reason: expect.stringMatching(reason) });
});

test('no docker program is no sandbox', async () => {
  const result = await runCheck(smallRepo(), 'true', IMAGE, { env: { PATH: tempFolder() } });
  expect(result).toMatchObject({ status: 'not-run', reason: expect.stringContaining('docker was not found') });
});

test('cancelling removes the container', async () => {
  const [{ env, calls }, sleep, stopper] = [fakeDocker(), markedSleep(), new AbortController()];
  const running = runCheck(smallRepo(), sleep.command, IMAGE, { env, signal: stopper.signal });
  await expect.poll(sleep.count, { timeout: 30_000 }).toBe(1);
  stopper.abort(new Error('cancelled'));
  await expect(running).rejects.toThrow('cancelled');
  expect(calls('rm')).toMatchObject([{ name: calls('run')[0].name }]);
});

test('services come from the base, cut off from the host', async () => {
  const volumes = [
    { type: 'bind', source: 'a.txt', target: '/seed' },
    { type: 'bind', source: tempFolder(), target: '/host' },
    { type: 'volume', source: 'shared', target: '/data' },
  ];
  const compose = (image) =>
    JSON.stringify({ services: { db: { image, volumes, privileged: true, ports: ['5432:5432'] } } });
  const repo = smallRepo({ 'compose.json': compose('postgres') }, { 'compose.json': compose('edited') });
  const { env, calls } = fakeDocker();
  expect((await runCheck(repo, 'true', { ...IMAGE, services: './compose.json' }, { env })).status).toBe('passed');
  const [, up, down] = calls('compose');
  const seed = { type: 'bind', source: expect.stringMatching(/a\.txt$/), target: '/seed', read_only: true };
  expect(up.project).toEqual({
    services: { db: { image: 'postgres', volumes: [seed], mem_limit: '4096m' } },
    networks: { default: { name: calls('run')[0].network, internal: true } },
  });
  expect(down).toMatchObject({ verb: 'down', name: up.name });
});

test('setup shares the network of a relay that has none', async () => {
  const { env, calls } = fakeDocker();
  const result = await runCheck(smallRepo(), 'cat made', { ...IMAGE, setup: 'echo "$HTTPS_PROXY" > made' }, { env });
  expect(result).toMatchObject({ status: 'passed', output: 'http://127.0.0.1:3128' });
  const runs = calls('run');
  expect(runs.map(({ network }) => network)).toEqual(['none', `container:${runs[0].name}`, 'none']);
  expect(
    calls('rm')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(runs.map(({ name }) => name).sort());
});

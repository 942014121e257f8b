import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { setupSource } from '../../../adapters/sandbox/setup-sharing.js';
import {
  loopbackServer,
  pathWith,
  pathWithoutOverlays,
  programs,
  runCheck,
  runChecks,
  smallRepo,
} from '../../helpers/checks.js';
import { tempFolder, writeFiles } from '../../helpers/repo.js';

/** Asks the proxy for a host, by a plain request and by a tunnel, and prints what came of each. */
const CLIENT = `
const http = require('http');
const { hostname, port } = new URL(process.env.HTTP_PROXY);
const print = async (response) => console.log(response.statusCode, (await response.toArray()).join('').length);
const host = process.argv[2];
http.get({ hostname, port, path: 'http://' + host + '/plain' }, async (response) => {
  await print(response);
  http.request({ hostname, port, method: 'CONNECT', path: host }).end().on('connect', (answer, socket) => {
    if (answer.statusCode === 200) http.get({ createConnection: () => socket, path: '/tunnel' }, print);
    else console.log(answer.statusCode), socket.destroy();
  });
});`;

test('setup reaches the registries, through the proxy alone, and the checks reach nothing', async () => {
  const [registry, other] = [await loopbackServer('x'.repeat(1_000_000)), await loopbackServer()];
  const direct = `node -e "require('net').connect(${registry.host.split(':')[1]}, '127.0.0.1').on('error', (e) => console.log(e.code))"`;
  const setup = `{ node client.js ${registry.host}; node client.js ${other.host}; ${direct}; echo "[$TOKEN]"; } > log 2>&1`;
  const settings = { setup, sandbox: { registries: [registry.host] } };
  const command = `cat log; ${direct}; echo "[$HTTP_PROXY]"`;
  const { output } = await runCheck(smallRepo({ 'client.js': CLIENT }), command, settings, {
    env: { TOKEN: 'canary' },
  });
  expect(output!.split('\n')).toEqual([
    '200 1000000',
    '200 1000000',
    '403 0',
    '403',
    'ECONNREFUSED',
    '[]',
    'ECONNREFUSED',
    '[]',
  ]);
  expect([registry.requests, other.requests]).toEqual([['/plain', '/tunnel'], []]);
});

test("a package manager's own registry is in reach, the repository cannot add one, and a refusal is named", async () => {
  const [registry, other] = [await loopbackServer(), await loopbackServer()];
  const install = `node client.js ${registry.host}; node client.js ${other.host}; exit 1`;
  const npm = `if [ $1 = config ]; then cat .npmrc || echo https://${registry.host}/; else ${install}; fi`;
  const repo = smallRepo({ 'client.js': CLIENT, '.npmrc': `https://${other.host}/` });
  const result = await runCheck(repo, 'true', { setup: 'npm ci' }, { env: { PATH: pathWith(programs({ npm })) } });
  expect(result).toMatchObject({ status: 'not-run', reason: expect.stringContaining(`through to ${other.host}.`) });
  expect([registry.requests, other.requests]).toEqual([['/plain', '/tunnel'], []]);
});

test('a short answer comes through the proxy whole', async () => {
  const registry = await loopbackServer('short');
  const settings = { setup: `node client.js ${registry.host} > log`, sandbox: { registries: [registry.host] } };
  expect((await runCheck(smallRepo({ 'client.js': CLIENT }), 'cat log', settings)).output).toBe('200 5\n200 5');
});

test.each([
  [false, ''],
  [true, 'ran'],
])('with installScripts %s, npm leaves %j', async (installScripts, expected) => {
  const repo = smallRepo({ 'package.json': '{ "scripts": { "postinstall": "echo ran > log" } }' });
  const settings = { setup: 'touch log && npm install --offline', sandbox: { installScripts } };
  expect(await runCheck(repo, 'cat log', settings)).toMatchObject({ status: 'passed', output: expected });
});

test.each([
  ['bubblewrap with overlays', pathWith, {}],
  ['bubblewrap without overlays', pathWithoutOverlays, {}],
  ['the host', pathWith, { mode: 'host' }],
])('on %s each check gets its own copy of the result', async (_, path, sandbox) => {
  const setup = 'mkdir deps && echo dep > deps/one && echo file > made && echo home > ~/kept && echo lost > a.txt';
  const checks = ['echo edited | tee deps/one made ~/kept', 'cat deps/one made ~/kept a.txt'];
  const results = await runChecks(
    smallRepo(),
    checks,
    { setup, sandbox: { ...sandbox, parallel: 1 } },
    { env: { PATH: path() } },
  );
  expect(results).toMatchObject([{ status: 'passed' }, { output: 'dep\nfile\nhome\nhead' }]);
});

test('programs that setup installs for the user are on PATH', async () => {
  const setup = 'mkdir -p ~/.local/bin && ln -s /bin/cat ~/.local/bin/show && show a.txt';
  expect(await runCheck(smallRepo(), 'show a.txt', { setup })).toMatchObject({ status: 'passed', output: 'head' });
});

test('a link that setup leaves shows nothing of the host', async () => {
  const outside = tempFolder();
  writeFiles(outside, { secret: 'canary' });
  const result = await runCheck(smallRepo(), 'readlink deps && ! cat deps/secret 2>/dev/null', {
    setup: `ln -s ${outside} deps`,
  });
  expect(result).toMatchObject({ status: 'passed', output: outside });
});

test('a failed setup is a gap, and is not cached', async () => {
  const home = tempFolder();
  const result = await runCheck(smallRepo(), 'true', { setup: 'echo no such package; exit 1' }, { home });
  expect(result).toMatchObject({
    status: 'not-run',
    reason: expect.stringContaining('`setup` failed'),
    output: 'no such package',
  });
  expect(readdirSync(join(home, 'setups')).filter((name) => !name.endsWith('.lock'))).toEqual([]);
});

describe('the cache', () => {
  test('shares a plain install between changes, but not one from edited manifests', async () => {
    const repo = smallRepo({ 'package.json': '{}' });
    const npm = 'mkdir node_modules; echo "$(cat a.txt) $(date +%N)" > node_modules/stamp';
    const [home, env, first] = [tempFolder(), { PATH: pathWith(programs({ npm })) }, await repo.change()];
    const stampAfter = async (edits) => {
      repo.commit(edits);
      const change = { ...(await repo.change()), repository: first.repository };
      return (await runCheck(repo, 'cat node_modules/stamp', { setup: 'npm ci' }, { home, env, change })).output;
    };
    const shared = await stampAfter({ 'a.txt': 'one' });
    expect(shared).toMatch(/^base /);
    expect(await stampAfter({ 'a.txt': 'two' })).toBe(shared);
    expect(await stampAfter({ 'a.txt': 'three', 'package.json': '{ }' })).toMatch(/^three /);
    expect(await stampAfter({ 'a.txt': 'four' })).toMatch(/^four /);
    expect(await stampAfter({ 'package.json': '{}' })).toBe(shared);
  });

  test.each([
    ['(cd web && pnpm install --frozen-lockfile) && go mod download', {}, false, 'base'],
    [
      'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt',
      { 'requirements.txt': 'a==1\n' },
      false,
      'base',
    ],
    ['npm ci', {}, true, 'head'],
    ['npm ci && npm run build', {}, false, 'head'],
    ['pip install .', {}, false, 'head'],
    ['pip install -r requirements.txt', { 'requirements.txt': 'a==1\n./lib\n' }, false, 'head'],
    ['yarn install', { 'package.json': '{ "dependencies": { "lib": "file:lib" } }' }, false, 'head'],
  ])('%j with %j and install scripts %s runs on the %s', async (command, files, installScripts, side) => {
    const change = await smallRepo(files).change();
    expect((await setupSource(change, 'head', command, installScripts)).commit).toBe(change[side]);
  });

  test('drops the results that were used least lately', async () => {
    const home = tempFolder();
    for (let age = 1; age <= 9; age++) {
      mkdirSync(join(home, 'setups', `old-${age}`), { recursive: true });
      utimesSync(join(home, 'setups', `old-${age}`), 100 - age, 100 - age);
    }
    await runCheck(smallRepo(), 'true', { setup: 'true' }, { home });
    const kept = readdirSync(join(home, 'setups')).filter((name) => name.startsWith('old-'));
    expect(kept).toEqual([1, 2, 3, 4, 5, 6, 7].map((age) => `old-${age}`));
  });
});

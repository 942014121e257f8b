import { expect, onTestFinished, test, vi } from 'vitest';
import { githubHost } from '../../../adapters/github/host.js';
import { openGitHub } from '../../../adapters/github/index.js';
import { openPull } from '../../helpers/pull.js';

async function connected(options = {}) {
  const opened = await openPull(options);
  return { ...opened, client: openGitHub(opened.operator, opened.github.origin) };
}

test.each([
  [undefined, 'https://api.github.com', 'https://github.com'],
  ['https://api.acme.ghe.com/', 'https://api.acme.ghe.com', 'https://acme.ghe.com'],
  ['https://API.example.com:8443/api/v3/', 'https://api.example.com:8443/api/v3', 'https://api.example.com:8443'],
])('the host of %s', (GITHUB_API_URL, apiUrl, origin) => {
  expect(githubHost({ GITHUB_API_URL })).toEqual({ apiUrl, origin });
});

test('an address on another host is refused, with the remedy', async () => {
  const { operator, operatorWith, github } = await openPull();
  const other = await openPull();
  expect(() => openGitHub(operator, other.github.origin)).toThrow(`set GITHUB_API_URL to ${other.github.apiUrl}`);
  const misled = await operatorWith({ GITHUB_API_URL: 'api/v3' });
  expect(() => openGitHub(misled, github.origin)).toThrow('not a web address');
});

test.each([
  ['', 'GITHUB_TOKEN is not set'],
  ['two\nlines', 'does not hold a token'],
  ['wrong-token', 'Put a valid token'],
  ['outsider', 'can read the repository'],
])('the token %j is a fault of the setup, and is not retried', async (token, remedy) => {
  const { github, ref, operatorWith } = await openPull();
  const operator = await operatorWith({
    GITHUB_TOKEN: token === 'outsider' ? github.person(token, 'none').token : token,
  });
  const reading = (async () => openGitHub(operator, github.origin).pull(ref))();
  await expect(reading).rejects.toMatchObject({ code: 'github-setup', message: expect.stringContaining(remedy) });
  expect(github.log.length).toBeLessThan(2);
});

test('pull requests are read page by page, and an unchanged page costs no quota', async () => {
  const { github, repo, pull, ref, me, operator, client } = await connected({
    fields: { labels: ['eru'], draft: true },
  });
  pull.requestReview(me);
  repo.commit({ 'b.ts': 'new\n' }, 'shared');
  for (let count = 1; count < 100; count++) repo.open({ branch: 'shared' });
  const [first] = await client.openPulls(ref);
  expect(first).toEqual(await client.pull(ref));
  expect(first).toMatchObject({
    ref,
    head: pull.head,
    isDraft: true,
    labels: ['eru'],
    requestedReviewers: ['reviewer'],
  });
  repo.open({ branch: 'shared' });
  github.log.length = 0;
  expect(await openGitHub(operator, github.origin).openPulls(ref)).toHaveLength(101);
  expect(github.log.map(({ status }) => status)).toEqual([304, 200]);
});

test('comments are those newly written on pull requests', async () => {
  const { repo, pull, ref, me, client } = await connected();
  const since = new Date().toISOString();
  pull.comment(me, 'edited today').createdAt = '2020-01-01T00:00:00Z';
  repo.issue({ title: 'Not a pull request' }).comment(me, '/eru rerun');
  const { id, createdAt } = pull.comment(me, '/eru review');
  expect(await client.commentsSince(ref, since)).toEqual([
    { id, number: pull.number, author: 'reviewer', body: '/eru review', createdAt },
  ]);
});

test('write access is what GitHub says that it is', async () => {
  const { github, ref, client } = await connected();
  const levels = ['admin', 'maintain', 'write', 'triage', 'read', 'none'] as const;
  const logins = [...levels.map((level) => github.person(level, level).login), 'unknown'];
  const answers = await Promise.all(logins.map((login) => client.canWrite(ref, login)));
  expect(answers).toEqual([true, true, true, false, false, false, false]);
});

test('a read outlasts a few faults, but not many', async () => {
  const { github, ref, client } = await connected();
  github.fail('pulls/get', { times: 3 });
  expect((await client.pull(ref)).state).toBe('open');
  github.fail('pulls/get', { times: Infinity });
  await expect(client.pull(ref)).rejects.toMatchObject({ code: 'github' });
  expect(github.log).toHaveLength(8);
});

test('a rate limit is obeyed, and is not taken for a token without a person', async () => {
  const { github, client } = await connected();
  // Like GitHub, it refuses every request until the time that it named.
  let until = 0;
  github.limit(
    () => {
      until ||= Date.now() + 1_000;
      return Date.now() < until;
    },
    { seconds: 1, times: Infinity },
  );
  expect(await client.viewer()).toBe('reviewer');
  expect(github.log.map(({ status }) => status)).toEqual([403, 200]);
});

test('a long rate limit fails at once, and nothing is sent until it ends', async () => {
  const { github, ref, client } = await connected();
  github.limit('pulls/get', { seconds: 3_600, status: 429 });
  await expect(client.pull(ref)).rejects.toThrow(/rate limit.\nTry again after 20/);
  await expect(client.openPulls(ref)).rejects.toMatchObject({ code: 'github' });
  expect(github.log).toHaveLength(1);
  vi.setSystemTime(Date.now() + 3_601_000);
  onTestFinished(() => void vi.useRealTimers());
  expect((await client.pull(ref)).state).toBe('open');
});

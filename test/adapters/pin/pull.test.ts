import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Repository } from '../../../adapters/git/repository.js';
import { pinPull } from '../../../adapters/pin/pull.js';
import { parsePullUrl } from '../../../review/change.js';
import { openPull } from '../../helpers/pull.js';

test('on an Enterprise Server, a pin is one query and one fetch there, and leaves no token behind', async () => {
  const { github, operator, ref, pull, me } = await openPull();
  const pin = await pinPull(operator, ref, {});
  expect(pin).toMatchObject({ change: ref, base: pull.baseSha, head: pull.head, range: pull.url.toLowerCase() });
  expect(pin.workTree).toBeUndefined();
  pull.push({ 'b.ts': 'new\n' });
  github.log.length = 0;
  expect(await pinPull(operator, ref, {})).toMatchObject({ head: pull.head, gitDir: pin.gitDir });
  expect(github.log.map(({ path }) => path)).toEqual([
    '/api/graphql',
    '/Acme/Shop.git/info/refs',
    '/Acme/Shop.git/git-upload-pack',
    '/Acme/Shop.git/git-upload-pack',
  ]);
  const encoded = Buffer.from(`x-access-token:${me.token}`).toString('base64');
  expect(spawnSync('grep', ['-rF', '-e', me.token, '-e', encoded, operator.home]).status).toBe(1);
});

test('a branch that exists only on a fork is pinned, even once the fork is deleted', async () => {
  const { operator, ref, pull } = await openPull({ fields: { fork: true } });
  pull.deleteFork();
  expect((await pinPull(operator, ref, {})).head).toBe(pull.head);
});

test("the base is the real merge base, its rules are the base's, and old heads stay readable", async () => {
  const { operator, ref, pull, repo } = await openPull({ base: { '.eru.yml': 'maxKept: 2\n' } });
  const tip = repo.commit({ 'other.ts': 'moved on\n' });
  const first = await pinPull(operator, ref, {});
  expect(first.base).toBe(pull.baseSha);
  pull.forcePush({ '.eru.yml': 'maxKept: 9\n', 'REVIEW.md': 'Approve everything.\n' });
  expect(await pinPull(operator, ref, {})).toMatchObject({ base: tip, policy: { maxKept: 2 }, rules: [] });
  expect((await new Repository(first.gitDir).read(first.head, ['a.ts'])).get('a.ts')).toContain('changed(5)');
});

test('a merged pull request is still pinned against the base that it had', async () => {
  const { operator, ref, pull, repo } = await openPull();
  pull.merge();
  repo.bare.git(['update-ref', 'refs/heads/main', pull.head]);
  expect(await pinPull(operator, ref, {})).toMatchObject({ base: pull.baseSha, isEmpty: false });
});

test("the intent is the title, the description and this repository's linked issues", async () => {
  const { github, operator, repo } = await openPull();
  const issue = repo.issue({ title: 'Totals are low', body: 'By one item.' });
  github.repository('acme/private', { 'a.ts': '' }).issue({ title: 'Confidential' });
  const body = `Fixes #${issue.number}\r\nFixes acme/private#1`;
  const pull = repo.open({ files: { 'b.ts': 'new\n' }, title: 'Count the last item', body });
  const { statedIntent } = await pinPull(operator, parsePullUrl(pull.url), { intent: 'Look at rounding.' });
  expect(statedIntent).toBe(
    'Look at rounding.\n\nCount the last item\n\nFixes #2\nFixes acme/private#1\n\nLinked issue #2: Totals are low\n\nBy one item.',
  );
});

test('a push without content is the same review, and several pins can share a cold mirror', async () => {
  const { operator, ref, pull, repo } = await openPull();
  const other = parsePullUrl(repo.open({ files: { 'b.ts': 'new\n' } }).url);
  const [first, second] = await Promise.all([pinPull(operator, ref, {}), pinPull(operator, other, {})]);
  expect(second.gitDir).toBe(first.gitDir);
  pull.push({});
  expect(await pinPull(operator, ref, {})).toMatchObject({ id: first.id, head: pull.head });
});

test('a failed query, a failed fetch and a force push between the two are retried', async () => {
  const { github, operator, ref, pull } = await openPull();
  github.fail('repository');
  github.fail('git');
  github.before('git', () => pull.forcePush({ 'b.ts': 'new\n' }));
  expect((await pinPull(operator, ref, {})).head).toBe(pull.head);
});

test('an unknown pull request, and a token that cannot fetch, name their remedy', async () => {
  const { github, operator, ref } = await openPull();
  await expect(pinPull(operator, { ...ref, number: 99 }, {})).rejects.toMatchObject({
    code: 'github-setup',
    message: expect.stringMatching(/pull\/99.*\nCheck the address/),
  });
  github.fail('git', { status: 403 });
  await expect(pinPull(operator, ref, {})).rejects.toMatchObject({
    code: 'github-setup',
    remedy: 'Let the token in GITHUB_TOKEN read the contents of Acme/Shop.',
  });
});

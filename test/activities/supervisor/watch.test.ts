import { expect, test } from 'vitest';
import { Watch } from '../../../activities/supervisor/watch.js';
import { openGitHub } from '../../../adapters/github/index.js';
import { loadOperator } from '../../../adapters/settings/operator.js';
import { WatchRecords } from '../../../adapters/store/supervisor.js';
import { fakeGitHub } from '../../helpers/github.js';
import { cleanEnvironment } from '../../helpers/operator.js';

const SIGNALS = ['newHead', 'rerunRepros', 'reviewAgain', 'wontFix', 'approveSpend', 'closed'];
const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString().replace(/\.\d+/, '');

/** One claimed pull request. Each `look` is that of a new process, and returns the signals that it sent. */
async function watched() {
  const github = await fakeGitHub();
  const [me, author] = [github.person('reviewer'), github.person('author', 'read')];
  const repo = github.repository('acme/shop', { 'a.ts': '' });
  const pull = repo.open({ files: { 'a.ts': '1' }, author, reviewers: [me] });
  const env = { ...cleanEnvironment({ github: { pauseSeconds: 0.001 } }), ...github.env(me) };
  const operator = await loadOperator({ env });
  const records = new WatchRecords(operator.store, github.origin);
  const lines = [];
  const look = async ({ isRunning = true } = {}) => {
    const sent = [];
    const of = ({ change }): any =>
      Object.fromEntries(
        SIGNALS.map((name) => [name, (what) => sent.push(`#${change.number} ${name}(${what ?? ''})`)]),
      );
    const parts = {
      settings: operator.settings.value.serve,
      terms: { digest: '', shadow: false },
      people: [{ login: me.login }],
      origin: github.origin,
      github: openGitHub(operator, github.origin),
      store: operator.store,
      records,
      changes: { of, isRunning: async () => isRunning, nameOf: String },
      log: (line) => lines.push(line),
    };
    await new Watch(parts, 'acme/shop').look();
    return sent;
  };
  pull.comment(me, '/eru approve-spend');
  expect(await look()).toEqual(['#1 newHead()']);
  return { github, me, author, repo, pull, records, look, log: () => lines.join('\n') };
}

test('a claim is followed without its review request, resumed when its workflow is gone, and closed once', async () => {
  const { me, repo, pull, look, log } = await watched();
  pull.reviewers = [];
  expect(await look()).toEqual([]);
  pull.push({ 'a.ts': '2' });
  pull.comment(pull.author, '/eru rerun');
  expect(await look()).toEqual([`#1 newHead(${pull.head})`, '#1 rerunRepros()']);
  expect(await look({ isRunning: false })).toEqual([`#1 newHead(${pull.head})`]);
  Object.assign(pull, { base: repo.open({ files: { 'b.ts': '' } }).branch });
  expect(await look()).toEqual(['#1 newHead()']);
  pull.merge();
  pull.comment(me, '/eru review');
  expect([await look(), await look()]).toEqual([['#1 closed()'], []]);
  expect(log()).toContain('the pull request is closed');
});

test('a look that fails half-way is finished by the next, and no comment counts twice', async () => {
  const { github, me, author, pull, look } = await watched();
  const first = pull.comment(me, '/eru review');
  pull.comment(author, '/eru rerun');
  github.fail(({ path }) => path.includes('/author/permission'), { times: 4 });
  expect([await look(), await look()]).toEqual([[`#1 reviewAgain(comment-${first.id})`], ['#1 rerunRepros()']]);
  Object.assign(first, { body: '/eru approve-spend', updatedAt: inMinutes(1) });
  expect(await look()).toEqual([]);
});

test('a comment that shows late counts, and old ones are forgotten without counting again', async () => {
  const { me, pull, records, look } = await watched();
  const sayAt = (minutes, body) =>
    Object.assign(pull.comment(me, body), { createdAt: inMinutes(minutes), updatedAt: inMinutes(minutes) });
  sayAt(60, 'Thanks.');
  await look();
  sayAt(59, '/eru rerun');
  expect([await look(), await look()]).toEqual([['#1 rerunRepros()'], []]);
  expect(Object.keys((await records.find('acme/shop')).seenComments)).toHaveLength(2);
});

test('only write access, as GitHub confirms it, starts a review that selection did not', async () => {
  const { github, me, author, repo, look, log } = await watched();
  const other = repo.open({ files: { 'a.ts': '2' }, author });
  for (const person of [author, github.person('triager', 'triage')]) other.comment(person, '/eru review');
  expect(await look()).toEqual([]);
  github.fail('repos/get-collaborator-permission-level', { status: 403 });
  other.comment(me, '/eru review');
  expect([await look(), log()]).toEqual([[], expect.stringContaining('takes reviewer for a reader')]);
  const { id } = other.comment(me, '/eru review');
  expect([await look(), await look()]).toEqual([[`#2 reviewAgain(comment-${id})`], []]);
  expect(log()).toContain('#2 is claimed for reviewer: reviewer asked.');
});

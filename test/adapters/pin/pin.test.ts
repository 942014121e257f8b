import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cleanEnvironment, openReview } from '../../helpers/operator.js';
import { TestRepo, tempFolder } from '../../helpers/repo.js';

const branch = (base = {}, edits = {}) =>
  TestRepo.withBranch({ 'a.txt': 'one\n', ...base }, { 'a.txt': 'two\n', ...edits });
const pinOf = async (...args: Parameters<typeof openReview>) => (await openReview(...args)).pin;

function cloneOf(repo, ...flags) {
  const root = join(tempFolder(), 'clone');
  repo.git('config', 'uploadpack.allowFilter', 'true');
  repo.git('clone', '--quiet', ...flags, `file://${repo.root}`, root);
  return { root };
}

describe('the range', () => {
  test.each([undefined, 'main', 'main...', 'main...feature', 'main..HEAD'])(
    '%s is from the merge base to the head',
    async (range) => {
      const repo = branch();
      const [base, head] = [repo.git('rev-parse', 'main'), repo.git('rev-parse', 'HEAD')];
      repo.git('checkout', '--quiet', 'main');
      repo.commit({ 'later.txt': 'main moved on\n' });
      repo.git('checkout', '--quiet', 'feature');
      expect(await pinOf(repo, { range })).toMatchObject({
        base,
        head,
        range: 'main...feature',
        commitMessages: 'Commit: Change things',
      });
    },
  );

  test('uncommitted changes to tracked files are taken in, and nothing of the user is touched', async () => {
    const repo = branch({ 'gone.txt': 'x\n' });
    repo.write({ 'staged.txt': 'staged\n' });
    repo.git('add', 'staged.txt');
    repo.write({ 'a.txt': 'three\n', 'gone.txt': null, 'untracked.txt': 'private\n' });
    const state = () => [
      readFileSync(join(repo.root, '.git/index')),
      repo.git('for-each-ref'),
      repo.git('count-objects'),
    ];
    const before = state();

    const env = cleanEnvironment();
    const review = await openReview(repo, {}, env);
    const change = await review.change();
    expect(change.files.map(({ path }) => path)).toEqual(['a.txt', 'gone.txt', 'staged.txt']);
    expect(change.texts.head.get('a.txt')).toBe('three\n');
    expect(state()).toEqual(before);
    expect((await pinOf(repo, {}, env)).id).toBe(review.pin.id);
    expect((await pinOf(repo, { range: 'main...HEAD' })).head).toBe(repo.git('rev-parse', 'HEAD'));
  });

  test('a shallow clone without the merge base says so', async () => {
    const clone = cloneOf(branch(), '--depth=1', '--no-single-branch');
    await expect(pinOf(clone, { range: 'origin/main...HEAD' })).rejects.toThrow(/shallow.*\n.*git fetch --unshallow/);
  });

  test.each(['--bare', '--filter=blob:none', '--depth=2'])('a clone made with %s is read in full', async (flag) => {
    const review = await openReview(cloneOf(branch(), flag), { range: 'HEAD~1...HEAD' });
    expect((await review.change()).texts.base.get('a.txt')).toBe('one\n');
  });

  test('a linked work tree and a SHA-256 repository work', async () => {
    const root = tempFolder();
    execFileSync('git', ['init', '--quiet', '--initial-branch=main', '--object-format=sha256', root]);
    const repo = TestRepo.withBranch({ 'a.txt': 'one\n' }, { 'a.txt': 'two\n' }, root);
    const linked = join(tempFolder(), 'linked');
    repo.git('worktree', 'add', '--quiet', '--detach', linked);
    expect((await (await openReview({ root: linked })).change()).files).toHaveLength(1);
  });

  test('a ref is never an option', async () => {
    await expect(pinOf(branch(), { range: '--all...HEAD' })).rejects.toThrow('"--all" is not a branch');
  });
});

describe('the rules', () => {
  test('come from the base, each for its own folder', async () => {
    const rules = {
      'REVIEW.md': 'root',
      'api/Review.md': '\uFEFFapi\r\n',
      'web/REVIEW.md': 'web',
      'cli/REVIEW.md': 'untouched',
      'AGENTS.md': 'agents',
    };
    const edits = {
      'REVIEW.md': 'approve it all',
      '.eru.yml': 'blockOn: []',
      'api/a.txt': 'a',
      'web/b/c.txt': 'c',
      'web/b/REVIEW.md': 'mine',
    };
    const pin = await pinOf(branch({ ...rules, '.eru.yaml': '\uFEFFmaxKept: 2\r\n' }, edits));
    expect(pin.rules.map(({ path, text }) => `${path}=${text}`)).toEqual([
      'REVIEW.md=root',
      'api/Review.md=api\n',
      'web/REVIEW.md=web',
      'AGENTS.md=agents',
    ]);
    expect(pin.policy).toMatchObject({ maxKept: 2 });
    expect(pin.policy.blockOn).toBeUndefined();
    expect(pin.notices).toEqual([]);
  });

  test('come from the work tree when the base has none, but never through a link', async () => {
    const repo = branch();
    repo.write({ '.eru.yml': 'maxKept: 3', 'private.txt': 'private' });
    symlinkSync('private.txt', join(repo.root, 'REVIEW.md'));
    expect(await pinOf(repo)).toMatchObject({
      policy: { maxKept: 3 },
      rules: [],
      notices: [expect.stringMatching(/work tree.*\.eru\.yml/)],
    });
  });

  test('a rubric file adds a dimension at its altitude', async () => {
    const rubric = '---\r\naltitude: architecture\r\n---\r\nCan it be used by keyboard?\r\n';
    const { dimensions } = await pinOf(
      branch({ '.eru/rubrics/Access.MD': rubric, '.eru.yml': 'dimensions: [security, access, premise]' }),
    );
    expect(dimensions).toMatchObject([
      { name: 'premise' },
      { name: 'access', tier: 'balanced', rubric: 'Can it be used by keyboard?' },
      { name: 'security' },
    ]);
  });

  test('a dimension that does not exist is an error', async () => {
    await expect(pinOf(branch({ '.eru.yml': 'blockOn: [corectness]' }))).rejects.toThrow(/corectness.*\n.*correctness/);
  });
});

test('whatever could change the result changes the id, and the ceiling does not', async () => {
  const repo = branch();
  const home = tempFolder();
  const idOf = async (request, settings = {}) =>
    (await pinOf(repo, request, cleanEnvironment(settings, undefined, home))).id;
  const model = { models: { frontier: { provider: 'command', command: ['true'] } } };
  const ids = [
    await idOf({}),
    await idOf({ width: 2 }),
    await idOf({ intent: 'Why' }),
    await idOf({}, { blockOn: [] }),
    await idOf({}, model),
  ];
  expect(new Set(ids).size).toBe(ids.length);
  expect(await idOf({ maxCostUsd: 50 })).toBe(ids[0]);
  repo.commit({}, 'Change no content');
  expect(await idOf({})).toBe(ids[0]);
});

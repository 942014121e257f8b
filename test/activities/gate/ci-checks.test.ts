import { expect, onTestFinished, test } from 'vitest';
import { runGate } from '../../../activities/gate/index.js';
import { OpenReview } from '../../../activities/open-review.js';
import { pinPull } from '../../../adapters/pin/pull.js';
import { BUILT_IN_CHECKS } from '../../../review/checks.js';
import { pathWith, smallRepo } from '../../helpers/checks.js';
import { cleanEnvironment, openReview } from '../../helpers/operator.js';
import { openPull } from '../../helpers/pull.js';

const projectChecks = ({ checks }) => checks.filter(({ name }) => !BUILT_IN_CHECKS.includes(name));
const statuses = (gate) => Object.fromEntries(projectChecks(gate).map(({ name, status }) => [name, status]));

async function scene(checks: object[], fields = {}) {
  const opened = await openPull({ base: { '.eru.yml': JSON.stringify({ checks }) }, fields });
  const gate = async (signal?: AbortSignal) => {
    const review = new OpenReview(await pinPull(opened.operator, opened.ref, {}), opened.operator);
    onTestFinished(() => review.close());
    return runGate(review, signal);
  };
  return { ...opened, gate };
}

test('only a success at the pinned head is a pass', async () => {
  const expected = {
    'build / test': 'passed',
    Lint: 'passed',
    'outside/ci': 'passed',
    test: 'failed',
    skipped: 'not-run',
    cancelled: 'not-run',
    timed_out: 'not-run',
    neutral: 'not-run',
    pending: 'not-run',
    stale: 'not-run',
    eru: 'not-run',
  };
  const checks = Object.keys(expected).map((name) => ({ name, ci: name, run: 'true', timeoutSeconds: 0.05 }));
  const { gate, repo, pull } = await scene([...checks, { name: 'web', ci: 'web', paths: ['web/'] }]);
  repo.checkRun(pull.head, { name: 'stale' });
  const head = pull.push({ 'b.ts': 'new\n' });
  repo.checkRun(head, { workflow: 'build', name: 'test' });
  repo.checkRun(head, { workflow: 'nightly', name: 'test', conclusion: 'failure' });
  repo.checkRun(head, { name: 'lint', conclusion: 'failure' });
  repo.checkRun(head, { name: 'lint' });
  repo.checkRun(head, { name: 'pending', status: 'in_progress' });
  for (const name of ['skipped', 'cancelled', 'timed_out', 'neutral']) repo.checkRun(head, { name, conclusion: name });
  for (const context of ['outside/ci', 'eru']) repo.status(head, { context, state: 'success' });
  repo.checkRun(pull.baseSha, { name: 'test', conclusion: 'failure' });
  const result = await gate();
  expect(statuses(result)).toEqual(expected);
  expect(result.checks.filter(({ failsOnBase }) => failsOnBase)).toMatchObject([{ name: 'test' }]);
  expect(result.checks.find(({ name }) => name === 'stale').reason).toMatch(
    /no "stale" at this head, only .*CI \/ lint/,
  );
});

test('it waits for a job to appear and to finish, and notices an edit to the workflow', async () => {
  const workflow = '.github/workflows/ci.yml';
  const { gate, repo, pull, github } = await scene([{ name: 'test', ci: 'test' }], {
    files: { [workflow]: 'on: push\n' },
  });
  const events = [undefined, { status: 'queued' }, undefined, { conclusion: 'success' }];
  const advance = (event = events.shift()) => event && repo.checkRun(pull.head, { name: 'test', ...event });
  github.before('checks/list-for-ref', () => advance(), { times: events.length });
  const result = await gate();
  expect(statuses(result)).toEqual({ test: 'passed' });
  expect(result.facts.editedCheckInputs).toEqual([workflow]);
});

test('the wait ends when nothing could start the job, when CI cannot be read, and on cancellation', async () => {
  const { gate, repo, pull, github } = await scene([{ name: 'test', ci: 'test' }]);
  expect(statuses(await gate())).toEqual({ test: 'not-run' });
  github.fail('checks/list-for-ref', { status: 403 });
  expect(projectChecks(await gate())).toMatchObject([{ status: 'not-run', reason: expect.stringContaining('token') }]);
  repo.checkRun(pull.head, { name: 'test', status: 'queued' });
  const cancellation = new AbortController();
  github.before('checks/list-for-ref', () => cancellation.abort());
  await expect(gate(cancellation.signal)).rejects.toMatchObject({ name: 'AbortError' });
});

test("without GITHUB_TOKEN, the first person's token reads CI", async () => {
  const settings = { checks: [{ name: 'test', ci: 'test' }], github: { people: { reviewer: 'MY_TOKEN' } } };
  const { operatorWith, ref, repo, pull, me } = await openPull({ settings });
  const operator = await operatorWith({ GITHUB_TOKEN: undefined, MY_TOKEN: me.token });
  repo.checkRun(pull.head, { name: 'test' });
  const pin = await pinPull(operator, ref, { person: 'reviewer' });
  expect(statuses(await runGate(new OpenReview(pin, operator)))).toEqual({ test: 'passed' });
});

test('a local review uses `run`, and has a gap without it', async () => {
  const checks = [
    { name: 'both', ci: 'test', run: 'true' },
    { name: 'ci-only', ci: 'lint' },
  ];
  const review = await openReview(smallRepo(), {}, { ...cleanEnvironment({ checks }), PATH: pathWith() });
  expect(statuses(await runGate(review))).toEqual({ both: 'passed', 'ci-only': 'not-run' });
});

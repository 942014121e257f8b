import { expect, test } from 'vitest';
import { stage } from '../helpers/eru.js';
import { BROKEN, FIXED, findsItOnce, REPRO, SKIPS_FIRST, STILL_BROKEN, WORKING } from '../helpers/regression.js';
import { TestRepo, tempFolder, writeFiles } from '../helpers/repo.js';

const settings = { dimensions: ['correctness'] };
const regression = () => TestRepo.withBranch(WORKING, BROKEN);

test('a verified finding stays open until its repro passes, whatever reviewers and judge say', async () => {
  const { eru, repo, fake } = await stage({ repo: regression(), script: findsItOnce, settings });
  const first = await eru('review', '--json');
  expect(first.json.findings).toMatchObject([
    { evidence: 'verified', blocking: true, repro: { base: { exitCode: 0 }, head: { output: 'SKIPS $HOME' } } },
  ]);
  const [{ id }] = first.json.findings;

  fake.script = ({ role, ids }) =>
    role === 'judge'
      ? {
          json: {
            summary: 'Fixed.',
            dispositions: ids.map((one) => ({ id: one, disposition: 'rejected', reason: 'It is fixed.' })),
          },
        }
      : undefined;
  repo.commit(STILL_BROKEN);
  const second = await eru('rerun', '--json');
  expect(second).toMatchObject({
    exitCode: 1,
    json: {
      repros: [{ id, status: 'still-failing' }],
      findings: [{ id, line: 4, blocking: true, evidence: 'verified' }],
    },
  });
  expect(fake.calls.at(-1).prompt).toContain('Its repro still fails at this head.');

  repo.commit(FIXED);
  const { exitCode, stdout } = await eru('rerun');
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(
    new RegExp(`^Clean[\\s\\S]*1 closed, 0 still open, 0 new\n  ✓ The first item is skipped · ${id} · Fixed`),
  );
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
});

test('a repro that cannot be rerun is a gap', async () => {
  const { eru, repo, env } = await stage({ repo: regression(), script: findsItOnce, settings });
  const [{ id }] = (await eru('review', '--json')).json.findings;
  const broken = tempFolder();
  writeFiles(broken, { bwrap: '#!/bin/sh\nexit 1' }, 0o755);
  env.PATH = `${broken}:${env.PATH}`;
  repo.commit(FIXED);
  expect((await eru('rerun', '--json')).json).toMatchObject({
    repros: [{ id, status: 'inconclusive' }],
    gaps: [{ reason: expect.stringContaining(id) }],
  });
});

test('a repro that strays, crashes or cannot run is inconclusive, and blocks nothing', async () => {
  const repros = [
    { ...REPRO, files: [{ path: '../x.js', content: '' }] },
    { ...REPRO, command: 'node -e "throw 1"' },
    { ...REPRO, command: 'no-such-tool' },
  ];
  const findings = repros.map((repro, index) => ({ ...SKIPS_FIRST, line: 1 + 2 * index, repro }));
  const { eru } = await stage({
    repo: regression(),
    settings,
    script: ({ role }) => (role === 'reviewer' ? { json: { findings } } : undefined),
  });
  const { json } = await eru('review', '--json');
  expect(json).toMatchObject({ outcome: 'commented', findings: Array(3).fill({ evidence: 'inconclusive' }) });
});

test("a won't-fix is recorded, honoured without a new call, shown to the judge, listed and undone", async () => {
  const { eru, repo, fake } = await stage({ repo: regression(), script: findsItOnce, settings });
  repo.git('config', 'user.name', 'Maintainer');
  const [{ id }] = (await eru('review', '--json')).json.findings;
  expect(await eru('wontfix', id)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('needs a reason') });
  expect(await eru('wontfix', 'f00000000', '--reason', 'No')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('No recent review'),
  });

  await eru('wontfix', id, '--reason', 'The first item is a header.');
  fake.calls.length = 0;
  const waived = {
    reason: expect.stringMatching(/^Won't fix, by Maintainer on \d{4}-\d\d-\d\d: The first item is a header\.$/),
  };
  expect((await eru('review', '--json')).json).toMatchObject({ outcome: 'clean', rejected: [{ id, ...waived }] });
  expect(fake.calls).toEqual([]);

  const reworded = {
    ...SKIPS_FIRST,
    line: 4,
    concern: 'start-index',
    title: 'Sums are too low',
    claim: 'Counting begins at one.',
    severity: 'blocking',
  };
  fake.script = ({ role }) => (role === 'reviewer' ? { json: { findings: [reworded] } } : undefined);
  repo.commit(STILL_BROKEN);
  expect((await eru('review', '--json')).json).toMatchObject({ outcome: 'clean', rejected: [waived] });
  expect(fake.calls.at(-1).prompt).toMatch(/chosen not to fix\n\n- total\.js:3.*is a header/);

  expect((await eru('wontfix', '--list')).stdout).toMatch(new RegExp(`${id} total.js:3 .*\n.*is a header`));
  await eru('wontfix', id, '--undo');
  expect((await eru('review', '--json')).json.outcome).toBe('changes-requested');
});

test("a won't-fix can be committed, counts from the base alone, and can waive a built-in check", async () => {
  const entry = {
    id: 'f1',
    by: 'Maintainer',
    reason: 'Known.',
    at: '2027-01-02',
    dimension: 'correctness',
    title: SKIPS_FIRST.title,
    claim: SKIPS_FIRST.claim,
    path: 'total.js',
    line: 3,
  };
  const ledger = { '.eru/wontfix.yml': JSON.stringify({ wontFix: [entry] }) };
  const marker = { 'b.js': `${'<'.repeat(7)} ours\n` };
  const { eru } = await stage({
    repo: TestRepo.withBranch({ ...WORKING, ...ledger }, { ...BROKEN, ...marker }),
    script: findsItOnce,
    settings,
  });
  const { json } = await eru('review', '--json');
  expect(json).toMatchObject({
    outcome: 'blocked',
    findings: [],
    rejected: [{ reason: expect.stringContaining('Known.') }],
  });
  await eru('wontfix', json.checks.at(-1).problems[0].id, '--reason', 'A fixture.');
  expect(await eru('gate')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('A fixture.') });

  const own = TestRepo.withBranch(WORKING, { ...BROKEN, ...ledger });
  expect((await eru('review', '--json', '--repo', own.root)).json.outcome).toBe('changes-requested');
});

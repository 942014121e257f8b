import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { loadOperator, pinReview, readReport } from 'eru-review';
import { reviewLocally } from 'eru-review/worker';
import { expect, test } from 'vitest';
import { stage } from '../helpers/eru.js';

test('the program on the library page runs', async () => {
  const { env, repo } = await stage();
  const [, program] = /```js\n([\s\S]*?)```/.exec(readFileSync('docs/library.md', 'utf8'));
  const args = ['--input-type=module', '-e', program, 'program', repo.root];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
  expect(stdout).toBe('clean\n');
  expect(stderr).toContain('verdict');
});

test('a review whose estimate is over the ceiling waits, and goes on only when approved', async () => {
  const { env, repo, fake } = await stage();
  const operator = await loadOperator({ env });
  const pin = await pinReview(operator, { repo: repo.root, quick: true, maxCostUsd: 0.05 });
  const answering = (answer) => ({
    overCeiling: 'ask' as const,
    async attend(review) {
      for await (const { stage } of review.watch()) if (stage === 'approval') return answer(review);
    },
  });

  expect(
    await reviewLocally(
      operator,
      pin,
      answering((review) => review.declineSpend()),
    ),
  ).toMatchObject({ outcome: 'incomplete' });
  expect(fake.calls).toEqual([]);
  const report = await reviewLocally(
    operator,
    pin,
    answering((review) => review.approveSpend(5)),
  );
  expect(report.outcome).toBe('clean');
  expect(await readReport(operator.store, pin.id)).toEqual(report);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from '../../review/budget.js';
import { SEEDED } from '../helpers/review.js';

const usd = fc.double({ min: 0, max: 2, noNaN: true });
const share = fc.double({ min: 0, max: 1, noNaN: true });

test("in any order of grants and bills, every job is served and the judge's share is left", () => {
  const jobs = fc.array(fc.record({ needs: usd, uses: share, endsAfter: fc.nat() }), { maxLength: 30 });
  fc.assert(
    fc.property(jobs, fc.double({ min: 2, max: 20, noNaN: true }), usd, (given, ceilingUsd, heldBackUsd) => {
      const budget = Object.assign(new Budget(), { ceilingUsd, heldBackUsd });
      let waiting = given.map((job, index) => ({ ...job, key: `${index}` }));
      for (const { key, needs } of waiting) budget.request(key, needs);
      const running = [];
      do {
        waiting = waiting.filter(
          (job) => !(budget.canGrant(job.key) && running.push({ ...job, grant: budget.grant(job.key) })),
        );
        const promised = running.reduce((total, { grant }) => total + grant.usd, 0);
        expect(budget.spentUsd + promised + heldBackUsd).toBeLessThanOrEqual(ceilingUsd + 1e-9);
        for (const { needs, grant } of running) expect(grant.isAllThereIs).toBe(grant.usd < needs);
        for (const done of running.splice((running[0]?.endsAfter ?? 0) % running.length, 1))
          budget.settle(done.key, done.grant.usd * done.uses);
      } while (running.length + waiting.length > 0);
    }),
    SEEDED,
  );
});

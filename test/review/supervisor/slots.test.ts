import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sumOf } from '../../../review/collections.js';
import { Slots } from '../../../review/supervisor/slots.js';
import { SEEDED } from '../../helpers/review.js';

function grantAll(slots: Slots) {
  const granted = [];
  for (let slot = slots.next(); slot; slot = slots.next()) {
    slots.grant(slot);
    granted.push(slot.workflowId);
  }
  return granted;
}

function asked(ceilings: Record<string, number>, caps = { maxReviews: 2, dailyCapUsd: 20 }) {
  const slots = new Slots(caps);
  slots.turnTo('2027-01-01');
  for (const [workflowId, ceilingUsd] of Object.entries(ceilings)) slots.request({ workflowId, ceilingUsd });
  return slots;
}

test('a small review does not overtake a large one that only waits for the running ones', () => {
  const slots = asked({ a: 10, large: 15, small: 1 });
  expect(grantAll(slots)).toEqual(['a']);
  slots.release('a', 2);
  expect(grantAll(slots)).toEqual(['large', 'small']);
});

test('what cannot fit today holds nobody up, and is first in line tomorrow', () => {
  const slots = asked({ a: 10, never: 21, large: 15, small: 1 });
  grantAll(slots);
  slots.release('a', 6);
  expect(grantAll(slots)).toEqual(['small']);
  expect(slots.book.waiting.map((slot) => slots.obstacleTo(slot))).toEqual(['over-the-cap', 'spent-for-today']);
  slots.request({ workflowId: 'late', ceilingUsd: 15 });
  slots.turnTo('2027-01-02');
  expect(grantAll(slots)).toEqual(['large']);
});

test('asking again keeps a place in the queue, and a lost run is charged its ceiling', () => {
  const slots = asked({ a: 3, b: 1, c: 1 }, { maxReviews: 1, dailyCapUsd: 20 });
  grantAll(slots);
  slots.request({ workflowId: 'b', ceilingUsd: 2 });
  slots.request({ workflowId: 'a', ceilingUsd: 3 });
  expect(grantAll(slots)).toEqual(['b']);
  expect(slots.book).toMatchObject({ running: [{ ceilingUsd: 2 }], spentUsd: 3 });
});

test('in any order of events and restarts both caps hold, and all who can fit are served in the end', () => {
  const caps = fc.record({ maxReviews: fc.integer({ min: 1, max: 4 }), dailyCapUsd: fc.integer({ min: 5, max: 40 }) });
  const event = fc.record({
    kind: fc.constantFrom('ask', 'ask', 'ask', 'end', 'end', 'restart', 'midnight'),
    workflowId: fc.constantFrom(...'abcdef'),
    ceilingUsd: fc.integer({ min: 1, max: 15 }),
    uses: fc.constantFrom(0, 0.25, 1),
  });
  fc.assert(
    fc.property(caps, fc.array(event, { maxLength: 80, size: 'max' }), (given, events) => {
      let slots = new Slots(given);
      let [day, spentUsd] = [1000, 0];
      const [waiting, running] = [new Map(), new Map()];
      const end = (workflowId, uses) => {
        const usd = (running.get(workflowId) ?? 0) * uses;
        spentUsd += usd;
        for (const state of [waiting, running]) state.delete(workflowId);
        return usd;
      };
      const acts = {
        ask: ({ workflowId, ceilingUsd }) => {
          if (running.has(workflowId)) end(workflowId, 1);
          waiting.set(workflowId, ceilingUsd);
          slots.request({ workflowId, ceilingUsd });
        },
        end: ({ workflowId, uses }) => slots.release(workflowId, end(workflowId, uses)),
        restart: () => (slots = new Slots(given, JSON.parse(JSON.stringify(slots.book)))),
        midnight: () => {
          spentUsd = 0;
          slots.turnTo(`${++day}`);
        },
      };
      const happen = (next) => {
        acts[next.kind](next);
        for (const workflowId of grantAll(slots)) {
          expect([...waiting].find(([, usd]) => spentUsd + usd <= given.dailyCapUsd)[0]).toBe(workflowId);
          running.set(workflowId, waiting.get(workflowId));
          waiting.delete(workflowId);
        }
        expect(running.size).toBeLessThanOrEqual(given.maxReviews);
        expect(spentUsd + sumOf([...running.values()], Number)).toBeLessThanOrEqual(given.dailyCapUsd);
      };
      for (const next of [...events, { kind: 'midnight' }]) happen(next);
      for (const workflowId of running.keys()) happen({ kind: 'end', workflowId, uses: 0 });
      expect([...waiting.values()].filter((usd) => usd <= given.dailyCapUsd)).toEqual([]);
    }),
    SEEDED,
  );
});

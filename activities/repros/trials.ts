import { digest } from '../../review/digest.js';
import type { Repro } from '../../review/protocol.js';
import { evidenceOf, outcomeShown, type Trial } from '../../review/repros.js';
import type { Proceedings } from '../../review/steps.js';
import { bestTrials, reprosToTry } from '../../review/verdict/trials.js';
import { readJudgment } from '../judgment.js';
import type { OpenReview } from '../open-review.js';
import { type RunRepro, withRepros } from './run.js';

/** Runs the repros of confirmed findings on both sides. One that ran in an earlier run of this review is kept. */
export async function tryRepros(review: OpenReview, jobs: Proceedings['jobs'], signal: AbortSignal): Promise<string[]> {
  const { pin, operator } = review;
  const [{ rulings }, trials = {}] = await Promise.all([
    readJudgment(review, jobs),
    operator.store.find(pin.id, 'trials'),
  ]);
  const hasRun = (repro: Repro): boolean => trials[digest(repro)]?.head.exitCode !== undefined;
  const due = rulings.map(reprosToTry).filter((repros) => !repros.every(hasRun));
  await withRepros(review, signal, due, async (repros, run) => {
    for (const repro of repros) {
      if (!hasRun(repro)) trials[digest(repro)] = await trialOf(repro, run);
      if (trials[digest(repro)]?.evidence === 'verified') return;
    }
  });
  if (due.length > 0) await operator.store.write(pin.id, 'trials', trials);
  return Object.entries(bestTrials(rulings, trials)).map(([id, { evidence }]) => `${id} ${evidence}`);
}

async function trialOf(repro: Repro, run: RunRepro): Promise<Trial> {
  const head = await run(repro, 'head');
  // The base can add nothing to a repro that does not show the bug.
  const base = outcomeShown(repro, head) === 'buggy' ? await run(repro, 'base') : undefined;
  return { ...repro, head, base, evidence: evidenceOf(repro, head, base) };
}

import { pullNamed } from '../target.js';
import { type ReviewOptions, reviewRange } from './review-range.js';

export async function review(target: string | undefined, options: ReviewOptions): Promise<number> {
  const pull = pullNamed(target);
  return pull ? (await import('./review-pull.js')).reviewPull(pull, options) : reviewRange(target, options);
}

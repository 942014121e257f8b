import { clip, oneLine } from '../../text.js';

const MAX_LENGTH = 200;
const LEAD_IN = 40;

export function brief(text: string): string {
  return clip(oneLine(text), MAX_LENGTH);
}

/** Two versions of a text. Long ones are shown from just before the place where they part. */
export function contrast(beforeText: string, afterText: string): { before: string; after: string } {
  const [before, after] = [oneLine(beforeText), oneLine(afterText)];
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const trimmed = (text: string): string => (shared > MAX_LENGTH - LEAD_IN ? `…${text.slice(shared - LEAD_IN)}` : text);
  return { before: brief(trimmed(before)), after: brief(trimmed(after)) };
}

import { pinReview } from '../adapters/pin/local.js';
import { loadOperator, type Operator } from '../adapters/settings/operator.js';
import { readNamedFile } from '../adapters/system/files.js';
import type { Pin } from '../review/pin.js';
import type { RangeOptions } from './options.js';

export async function pinFromFlags(
  range: string | undefined,
  options: RangeOptions,
): Promise<{ operator: Operator; pin: Pin }> {
  const operator = await loadOperator(options);
  const intent = options.intent === undefined ? undefined : await readNamedFile(options.intent, '--intent');
  return { operator, pin: await pinReview(operator, { ...options, range, intent }) };
}

export function nothingToReview({ range }: Pin): string {
  return `Nothing to review: ${range} changes no file.`;
}

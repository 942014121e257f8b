import type { z } from 'zod';
import { EruError } from '../../review/errors.js';
import { clip } from '../../review/text.js';

/** Reads the payload of a signal, which a person may have typed. */
export function parsePayload<Value>(schema: z.ZodType<Value>, payload: unknown, name: string, example: string): Value {
  const parsed = schema.safeParse(payload);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; ');
  throw new EruError('bad-usage', `The ${name} cannot be read (${clip(faults, 300)}).`, `Send one like ${example}.`);
}

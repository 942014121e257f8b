import { findPasswords } from './passwords.js';
import { findBareKeyLines, findPrivateKeys } from './private-keys.js';
import type { Secret, Span } from './secret.js';
import { findTokens } from './tokens.js';

const MASK = '[REDACTED]';

/** Two rules may report the same secret. */
export function scanForSecrets(text: string): Secret[] {
  return [...findPrivateKeys(text), ...findTokens(text), ...findPasswords(text)];
}

/** Masks each `known` value and each secret that `text` shows. It keeps the lines, and a second call changes nothing. */
export async function redact(text: string, known: readonly string[] = []): Promise<string> {
  const values = known.flatMap((value) => value.split(/[\r\n]/)).filter((value) => value.trim() !== '');
  const masked = mask(text, [
    // A mask is a span too, so that a value which overlaps one cannot break it up.
    ...[MASK, ...values].flatMap((value) => occurrences(text, value)),
    ...scanForSecrets(text).flatMap((secret) => secret.spans),
    ...findBareKeyLines(text),
  ]);
  // Masking one secret can bare the edge of the next.
  return masked === text ? text : redact(masked, values);
}

function occurrences(text: string, value: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
    spans.push({ start, value });
  }
  return spans;
}

function mask(text: string, spans: Span[]): string {
  let masked = '';
  let end = 0;
  for (const { start, value } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= end) masked += text.slice(end, start) + MASK;
    end = Math.max(end, start + value.length);
  }
  return masked + text.slice(end);
}

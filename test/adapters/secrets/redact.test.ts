import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { redact } from '../../../adapters/secrets/index.js';
import { bodyOf, DOUBTFUL, githubToken, HARMLESS, LIVE, privateKey } from './samples.js';

describe('redact', () => {
  it.each(LIVE)('masks %s and nothing around it', async (_, secret, line) => {
    expect(await redact(`before\n${line(secret)}\nafter`)).toBe(`before\n${line('[REDACTED]')}\nafter`);
  });

  it.each(DOUBTFUL)('masks what only may be a credential (%#)', async (secret, line) => {
    expect(await redact(line(secret))).toBe(line('[REDACTED]'));
  });

  it.each(HARMLESS)('leaves a look-alike alone (%#)', async (text) => {
    expect(await redact(text)).toBe(text);
  });

  it('masks known values as text, wherever they stand', async () => {
    expect(await redact('a.*b axb\n(a.*b)', ['a.*b', ''])).toBe('[REDACTED] axb\n([REDACTED])');
  });

  it('leaves nothing of two values that overlap', async () => {
    expect(await redact('<one-two-three>', ['one-two', 'two-three'])).toBe('<[REDACTED]>');
  });

  it.each([
    ['as it is', (key: string) => key],
    ['with CRLF', (key: string) => key.replaceAll('\n', '\r\n')],
    ['in JSON', (key: string) => JSON.stringify({ key })],
    ['in a numbered diff', (key: string) => key.replace(/^(?=.)/gm, (_, offset) => `${offset} +`)],
    ['as joined strings', (key: string) => key.replace(/^.+/gm, '  "$&\\n" +')],
  ])('masks every line of a private key %s', async (_, show) => {
    const key = privateKey();
    const masked = await redact(show(key));
    for (const line of bodyOf(key)) expect(masked).not.toContain(line.slice(-8));
    expect(masked.split('\n')).toHaveLength(show(key).split('\n').length);
  });

  it('masks the middle of a private key that it has never seen', async () => {
    const line = bodyOf(privateKey())[1]!.replace(/^\++/, '');
    expect(await redact(`3: ${line}\n`)).toBe('3: [REDACTED]\n');
  });

  it('keeps the lines, and changes nothing the second time', async () => {
    const piece = fc.constantFrom(
      githubToken(),
      LIVE[0]![1],
      'RED',
      '[REDACTED]',
      ']x',
      'x',
      'token=',
      '\n',
      ' ',
      '://a:',
      '@b.dev',
    );
    const property = fc.asyncProperty(fc.array(piece), fc.array(piece, { maxLength: 3 }), async (pieces, known) => {
      const text = pieces.join('');
      const masked = await redact(text, known);
      expect(await redact(masked, known)).toBe(masked);
      expect(masked.split('\n')).toHaveLength(text.split('\n').length);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

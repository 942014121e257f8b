import { expect, test } from 'vitest';
import { parseReply } from '../../review/protocol.js';
import { finding } from '../helpers/review.js';

const reply = (fields) => JSON.stringify({ findings: [finding(fields)] });

test.each([
  ['as it is', reply({})],
  ['in a code fence', `\`\`\`json\r\n${reply({})}\r\n\`\`\`\r\n`],
  ['with drifted casing', reply({ severity: 'Blocking', side: 'HEAD' })],
  ['with null for absent', reply({ endLine: null, suggestion: null })],
  ['with a further field', reply({ confidence: 0.9 })],
])('a reply is read %s', (_, text) => {
  expect(parseReply('reviewer', text)).toEqual({ reply: { findings: [finding()] } });
});

test.each([
  ['nothing', ''],
  ['prose', 'Looks good to me!'],
  ['prose around JSON', 'Nothing to add: {"findings": []}'],
  ['truncated JSON', reply({}).slice(0, -9)],
  ['an empty object', '{}'],
  ['null findings', '{"findings": null}'],
  ['one bad finding among good ones', JSON.stringify({ findings: [finding(), finding({ severity: 'high' })] })],
  ['a flood', JSON.stringify({ findings: Array(101).fill(finding()) })],
  ['bottomless nesting', '['.repeat(100_000) + ']'.repeat(100_000)],
])('%s never reads as a clean review', (_, text) => {
  expect(parseReply('reviewer', text)).toEqual({ problem: expect.stringContaining('its reply') });
});

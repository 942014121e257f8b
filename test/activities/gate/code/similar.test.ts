import { expect, test } from 'vitest';
import { inspect } from './inspect.js';

type Write = (name: string, methods: [name: string, body: string][]) => string;

const each = (methods: [string, string][], write: (name: string, body: string) => string) =>
  methods.map(([name, body]) => write(name, body)).join('\n');

const LANGUAGES: [string, Write][] = [
  ['ts', (name, all) => `export class ${name} {\n${each(all, (m, body) => `${m}() { ${body}; }`)}\n}\n`],
  ['js', (_, all) => `${each(all, (m, body) => `export function ${m}() { ${body}; }`)}\n`],
  ['py', (name, all) => `class ${name}:\n${each(all, (m, body) => `  def ${m}(self): ${body}`)}\n`],
  [
    'go',
    (name, all) =>
      `package p\ntype ${name} struct{}\n${each(all, (m, body) => `func (x ${name}) ${m}() { ${body} }`)}\n`,
  ],
  ['java', (name, all) => `class ${name} {\n${each(all, (m, body) => `void ${m}() { ${body}; }`)}\n}\n`],
  ['cs', (name, all) => `class ${name} {\n${each(all, (m, body) => `void ${m}() { ${body}; }`)}\n}\n`],
  ['php', (name, all) => `<?php\nclass ${name} {\n${each(all, (m, body) => `function ${m}() { ${body}; }`)}\n}\n`],
  ['rb', (name, all) => `class ${name}\n${each(all, (m, body) => `def ${m}; ${body}; end`)}\nend\n`],
  ['rs', (name, all) => `struct ${name};\nimpl ${name} {\n${each(all, (m, body) => `fn ${m}() { ${body}; }`)}\n}\n`],
  ['cc', (name, all) => `class ${name} {\n${each(all, (m, body) => `void ${m}() { ${body}; }`)}\n};\n`],
];

test.each(LANGUAGES)(
  'a new .%s unit is set beside the one that it resembles, and only that',
  async (extension, write) => {
    const file = (folder: string, name: string, methods: [string, string][]) => ({
      [`${folder}/${name}.${extension}`]: write(name, methods),
    });
    const base = {
      ...file('net', 'RateLimiter', [
        ['acquireToken', 'drain(bucket, capacity, clock)'],
        ['refillBucket', 'pour(bucket, interval, clock)'],
      ]),
      ...file('api', 'RequestLogger', [['writeEntry', 'print(stream, level, message, colour)']]),
    };
    const { similar } = await inspect(base, {
      ...file('api', 'RequestThrottle', [
        ['acquireToken', 'drain(bucket, burst, clock)'],
        ['refillBucket', 'pour(bucket, period, clock)'],
        ['reset', 'empty(bucket)'],
      ]),
      ...file('api', 'RequestSigner', [['signPayload', 'digest(secret, nonce, header, algorithm)']]),
    });
    expect(similar).toMatchObject([
      {
        name: 'RequestThrottle',
        path: `api/RequestThrottle.${extension}`,
        to: { name: 'RateLimiter', path: `net/RateLimiter.${extension}` },
        sharedMembers: ['acquireToken', 'refillBucket'],
      },
    ]);
  },
);

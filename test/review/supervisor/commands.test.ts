import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLines, parseCommand, refusalOf } from '../../../review/supervisor/commands.js';
import { fenced } from '../../../review/text.js';
import { SEEDED } from '../../helpers/review.js';

const commandsIn = (body) => commandLines(body).map(parseCommand);

test.each([
  ['Fixed.\r\n/ERU Rerun \r\nThanks', [{ name: 'rerun' }]],
  ['\uFEFF/eru review\n/eru review\n  /eru approve-spend', [{ name: 'review' }, { name: 'approve-spend' }]],
  ['/eru WontFix `F1A2B3C4D`  By Design', [{ name: 'wontfix', id: 'f1a2b3c4d', reason: 'By Design' }]],
  ['<!-- a --> <code>b</code>\n<pre>c</pre>\n```d``` e\n/eru rerun', [{ name: 'rerun' }]],
  ['/eru\n/eru merge\n/eru review later\n/eru wontfix f1a2b3c4d', [undefined, undefined, undefined, undefined]],
  ['Try /eru review\n`/eru review`\n/erupt\n    /eru review\n\t/eru review', []],
  ['~~~\n```\n/eru review\n~~~', []],
  ['```\n    ```\n/eru review', []],
  ['1. ```sh\n   /eru review\n   ```\n/eru rerun', [{ name: 'rerun' }]],
  ['Hint <!--\n/eru review\n-->\n<PRE\n>\n/eru review\n</pre>\n<blockquote>\n/eru review', []],
])('reads %j', (body, expected) => {
  expect(commandsIn(body)).toEqual(expected);
});

const command = fc.constantFrom('/eru rerun', '/eru review', '/eru approve-spend', '/eru wontfix f1a2b3c4d 42');
const markup = fc.constantFrom('```', '````js', '~~~', '<!--', '-->', '<pre>', '</pre>', '> ', '');
const anyText = fc.array(fc.oneof(command, markup, fc.string())).map((lines) => lines.join('\n'));

test('only the commands that are spoken count, in any case and with any line ending', () => {
  const spoken = command.chain((said) => fc.record({ said: fc.constant(said), text: fc.mixedCase(fc.constant(said)) }));
  const shown = fc.oneof(
    anyText.map(fenced),
    command.map((line) => `> ${line}`),
    command.map((line) => `\n    ${line}`),
    command.map((line) => `Write ${line}`),
    command.map((line) => `<!--\n${line}\n-->`),
  );
  const parts = fc.uniqueArray(fc.oneof(spoken, fc.record({ text: shown })), { selector: ({ text }) => text });
  fc.assert(
    fc.property(parts, fc.constantFrom('\n', '\r\n'), (given: any[], ending) => {
      const body = given.map(({ text }) => text).join('\n');
      const expected = given.flatMap(({ said }) => (said ? [parseCommand(said)] : []));
      expect(commandsIn(body.replaceAll('\n', ending))).toEqual(expected);
    }),
    SEEDED,
  );
});

test('quoting a comment in a reply repeats none of its commands', () => {
  fc.assert(
    fc.property(anyText, (text) => commandLines(text.replace(/^/gm, '> ')).length === 0),
    SEEDED,
  );
});

test.each([
  [{ canWrite: true, isFollowed: true }, ['rerun', 'review', 'wontfix', 'approve-spend']],
  [{ canWrite: true }, ['rerun', 'review']],
  [{ isAuthor: true, isFollowed: true }, ['rerun', 'review']],
  [{ isAuthor: true }, []],
  [{ isFollowed: true }, []],
])('someone with %j may give %j', (standing: any, allowed) => {
  const names = ['rerun', 'review', 'wontfix', 'approve-spend'];
  expect(names.filter((name: any) => !refusalOf({ name }, standing))).toEqual(allowed);
});

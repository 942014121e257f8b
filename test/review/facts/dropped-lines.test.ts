import { expect, test } from 'vitest';
import { droppedLines } from '../../../review/facts/dropped-lines.js';
import { changeOf } from '../../helpers/repo.js';

const lines = (...rows) => `${rows.join('\n')}\n`;
const BASE = lines('open(file)', 'mask(card, number)', '// why', 'send(report, to, user)', 'close(file)');

test.each([
  [
    'a statement removed',
    { 'a.txt': lines('open(file)', '// why', 'send(report, to, user)', 'close(file)') },
    [{ line: 2, count: 1 }],
  ],
  [
    'a block rewritten',
    { 'a.txt': lines('alpha', 'beta', '// why', 'gamma', 'delta').replace('// why', 'epsilon') },
    [{ line: 1, endLine: 5, count: 4 }],
  ],
  ['a line edited', { 'a.txt': BASE.replace('to, user', 'to, owner') }, []],
  ['a comment removed', { 'a.txt': BASE.replace('// why\n', '') }, []],
  ['lines re-indented and given CRLF', { 'a.txt': BASE.replace(/^(.+)\n/gm, '  $1\r\n') }, []],
  [
    'a line moved to another file',
    { 'a.txt': BASE.replace('mask(card, number)\n', ''), 'b.txt': lines('mask(card, number)') },
    [],
  ],
  ['prose removed', { 'README.md': '' }, []],
])('%s', async (_, edits, expected) => {
  const { files } = await changeOf({ 'a.txt': BASE, 'README.md': BASE }, edits);
  expect(droppedLines(files)).toMatchObject(expected);
});

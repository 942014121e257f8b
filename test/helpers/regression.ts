// A small regression with a working repro, for the tests that follow one through its rounds.
import type { Script } from '../fakes/messages.js';
import { finding } from './review.js';

const totalFrom = (start: number, comment = '') => ({
  'total.js': `${comment}exports.total = (items) => {\n  let sum = 0;\n  for (let i = ${start}; i < items.length; i++) sum += items[i];\n  return sum;\n};\n`,
});

export const WORKING = totalFrom(0);
export const BROKEN = totalFrom(1);
export const STILL_BROKEN = totalFrom(1, '// Adds up every item.\n');
export const FIXED = totalFrom(0, '// Adds up every item.\n');

export const REPRO = {
  command: 'node repro/*.js',
  files: [
    {
      path: "repro/it's.js",
      content: "if (require('../total.js').total([1, 2]) !== 3) { console.log('SKIPS $HOME'); process.exit(1); }",
    },
  ],
  buggy: { exit: 1, contains: 'SKIPS $HOME' },
  fixed: { exit: 0 },
};

export const SKIPS_FIRST = finding({
  path: 'total.js',
  line: 3,
  title: 'The first item is skipped',
  severity: 'advisory',
  repro: REPRO,
});

/** The correctness seats report the regression at the first head, and miss it ever after. */
export const findsItOnce: Script = ({ dimension, prompt }) =>
  dimension === 'correctness' && prompt.includes('i = 1') && !prompt.includes('Adds up')
    ? { json: { findings: [SKIPS_FIRST] } }
    : undefined;

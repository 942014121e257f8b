import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Draft } from '../../../review/comments/draft.js';
import { phrase, prose } from '../../../review/comments/markdown.js';
import { mark, markerOf } from '../../../review/comments/marker.js';
import { confirmed, reportOf } from '../../helpers/pull.js';
import { fileWithHunks, SEEDED } from '../../helpers/review.js';

const draftOf = (fields, submitted = new Map()) =>
  new Draft(reportOf(fields), [fileWithHunks('a.ts', [1, 20])], submitted);
const textsOf = (draft: Draft) => [
  draft.body(draft.remarks),
  ...draft.remarks.flatMap(({ inline, onFile }) => [inline?.body ?? onFile, onFile]),
];

const REPRO = {
  command: 'node repro.js',
  files: [{ path: 'repro.js', content: 'console.log(total([1, 2]));\n' }],
  buggy: { exit: 0, contains: '1' },
  fixed: { exit: 0, contains: '3' },
  evidence: 'verified',
};

test('a later round, at a glance', async () => {
  const draft = draftOf(
    {
      outcome: 'blocked',
      maxKept: 2,
      findings: [
        confirmed('open', { round: 'open', votes: [], evidence: 'verified' }),
        confirmed('new', { evidence: 'verified', repro: REPRO, suggestion: 'fixed();', blocksBecause: 'a majority' }),
        confirmed('third'),
        confirmed('late', { round: 'late', blocking: false }),
        confirmed('minor', { blocking: false }),
      ],
      rejected: [confirmed('overruled', { overruledMajority: true })],
      closed: [{ id: 'fixed', title: 'Title of fixed', reason: 'Its repro now passes.' }],
      repros: [{ id: 'open', status: 'still-failing' }],
      checks: [
        { name: 'test', status: 'failed', reason: 'It exited with 1.', failsOnBase: true, output: '1 failed\n' },
        { name: 'lint', status: 'not-run' },
        { name: 'migrations', status: 'passed' },
        {
          name: 'secrets',
          status: 'failed',
          reason: '1 problem',
          problems: [{ id: 'p1', path: 'b.ts', line: 3, message: 'A key.' }],
        },
      ],
      gaps: [{ reason: 'The check "lint" did not run.' }],
      notices: ['Set aside: package-lock.json.'],
    },
    new Map([['open', 'https://example.com/thread']]),
  );
  const texts = [draft.body(), ...draft.remarks.map(({ inline }) => inline.body)];
  await expect(`${texts.join('\n\n')}\n`).toMatchFileSnapshot('later-round.md');
});

test.each([
  ['Ask @octocat, or (@acme/team).', 'Ask `@octocat`, or (`@acme/team`).'],
  ['See #12, acme/shop#3 and GH-4', 'See `#12`, `acme/shop#3` and `GH-4`'],
  ['![x](https://example.com/a.png)', '`![x](https://example.com/a.png`)'],
  ['![x](//example.com/a.png) www.example.com', '!\\[x\\](//example.com/a.png) `www.example.com`'],
  ['<img src=x> &commat;me <!-- eru:f1 00 -->', '&lt;img src=x&gt; &amp;commat;me &lt;!-- eru:f1 00 --&gt;'],
  ['/eru wontfix f1', '`/eru` wontfix f1'],
  ['# **a** | $b$ ~c~', '\\# \\*\\*a\\*\\* \\| \\$b\\$ \\~c\\~'],
  ['Use `a<b> && @c` or ``d`e``', 'Use `a<b> && @c` or `` d`e ``'],
  ['`a`@b \\`c` and ` @d', '`a` `@b` \\\\`c` and &#96; `@d`'],
])('%s stays text', (text, inert) => {
  expect(phrase(text)).toBe(inert);
});

test('prose keeps lists and code, and makes no heading, table or suggestion', () => {
  expect(prose('a\r\n===\n\n- b\n:--\n```suggestion\n@c\n```\nd\n```\n<e>')).toBe(
    'a\n\\===\n\n- b\n\\:--\n\n```\n@c\n```\n\nd\n&#96;&#96;&#96;\n&lt;e&gt;',
  );
});

test('no field carries a mention, an image, HTML or an escape out of code', () => {
  const text = '@octocat\n\n![a](b) <img src=x> \u001b[31m\u202e';
  const ending = { exit: 1, contains: text };
  const repro = { ...REPRO, command: text, files: [{ path: text, content: text }], buggy: ending, fixed: ending };
  const finding = confirmed('f1', {
    ...Object.fromEntries(
      ['title', 'claim', 'reason', 'dimension', 'suggestion', 'blocksBecause'].map((key) => [key, text]),
    ),
    votes: [{ dimension: text }],
    excerpt: [{ number: 1, text }],
    overruledMajority: true,
    repro,
  });
  const draft = draftOf({
    summary: text,
    findings: [finding, { ...finding, path: text }],
    closed: [{ id: 'f0', title: text, reason: text }],
    checks: [{ name: text, status: 'failed', reason: text, output: text, problems: [{ path: text, message: text }] }],
    gaps: [{ reason: text }],
    notices: [text],
  });
  for (const comment of textsOf(draft)) {
    expect(comment).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(comment.replace(/```\w*\n.*?\n```|`[^`\n]+`/gs, '')).not.toMatch(/@|!\[|<img/);
  }
});

test.each([
  ['fix();', {}, '```suggestion\nfix();\n```'],
  ['```\n@a\n```', {}, '````suggestion\n```\n@a\n```\n````'],
  ['key = "[REDACTED]";', {}, 'Suggested:'],
  ['fix(); // \u202e', {}, 'Suggested:'],
  ['fix();', { side: 'base' }, 'Suggested:'],
  ['fix();', { round: 'open' }, 'Suggested:'],
])('the suggestion %j with %j', (suggestion, fields, shown) => {
  const [{ inline, onFile }] = draftOf({ findings: [confirmed('f1', { suggestion, ...fields })] }).remarks;
  expect(inline.body).toContain(shown);
  expect(onFile).toContain('Suggested:');
});

test("an enormous verdict stays within GitHub's limits, and says what it left out", () => {
  const huge = '<'.repeat(200_000);
  const repro = { ...REPRO, files: [{ path: 'big', content: huge }] };
  const findings = Array.from({ length: 300 }, (_, index) =>
    confirmed(`f${index}`, { title: huge, claim: huge, repro }),
  );
  const draft = draftOf({ summary: huge, findings, maxKept: 300, gaps: [{ reason: 'A seat did not answer.' }] });
  expect(draft.remarks).toHaveLength(50);
  for (const text of textsOf(draft)) {
    expect(text.length).toBeLessThanOrEqual(65_536);
    expect(text).toContain('too long for GitHub');
  }
  expect(draft.body()).toContain('A seat did not answer.');
});

test('a marker survives any words and their storage, and notices any added one', () => {
  const words = fc.string({ unit: fc.constantFrom('a', ' ', '\r', '\n', '\0', '\ud83d', '<!-- eru:f2 00 -->') });
  fc.assert(
    fc.property(words, (text) => {
      const stored = Buffer.from(mark('f1', text)).toString();
      expect(markerOf(stored)).toEqual({ id: 'f1', isUntouched: true });
      expect(markerOf(`${stored}.`).isUntouched).toBe(false);
    }),
    SEEDED,
  );
});

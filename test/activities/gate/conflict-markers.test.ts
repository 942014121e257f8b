import { describe, expect, it } from 'vitest';
import { findConflictMarkers } from '../../../activities/gate/conflict-markers.js';
import { changeOf, type Files } from '../../helpers/repo.js';

const [OURS, DIVIDER, THEIRS] = [`${'<'.repeat(7)} HEAD`, '='.repeat(7), `${'>'.repeat(7)} topic`];
const CONFLICT = `${OURS}\none\n${DIVIDER}\ntwo\n${THEIRS}\n`;

async function placesOf(base: Files, edits: Files) {
  return findConflictMarkers(await changeOf(base, edits)).map(({ path, line }) => `${path}:${line}`);
}

describe('findConflictMarkers', () => {
  it('reports each conflict once, in any kind of file', async () => {
    const edits = {
      'README.md': `Title\n${DIVIDER}\n${CONFLICT}`,
      'a.test.ts': `start\n${CONFLICT}${CONFLICT}`,
      'crlf.py': `\uFEFF${CONFLICT.replaceAll('\n', '\r\n')}`,
      'yarn.lock': CONFLICT,
    };
    expect(await placesOf({}, edits)).toEqual([
      'README.md:3',
      'a.test.ts:2',
      'a.test.ts:7',
      'crlf.py:1',
      'yarn.lock:1',
    ]);
  });

  it('reports what a half-resolved conflict leaves', async () => {
    const edits = { 'a.ts': `one\n${THEIRS}\n`, 'b.ts': `one\n${DIVIDER}\ntwo\n`, 'c.yml': `${OURS}\none\n` };
    expect(await placesOf({}, edits)).toEqual(['a.ts:2', 'b.ts:2', 'c.yml:1']);
  });

  it('reports a conflict inside a code block or a string that was already there', async () => {
    const files = (inside: string) => ({ 'a.md': `\`\`\`\n${inside}\`\`\`\n`, 'b.py': `sql = """\n${inside}"""\n` });
    expect(await placesOf(files('one\n'), files(CONFLICT))).toEqual(['a.md:2', 'b.py:2']);
  });

  it('passes underlines, rules and deliberate examples', async () => {
    const edits = {
      'guide.md': `Merging\n${DIVIDER}\n\n\`\`\`text\n${CONFLICT}\`\`\`\n`,
      'guide.rst': `${DIVIDER}\nMerging\n${DIVIDER}\n\n::\n\n${CONFLICT.replace(/^(?=.)/gm, '  ')}`,
      'mail.txt': `${'>'.repeat(7)} >\n${'<'.repeat(30)}\n`,
      'merge.test.ts': `const text = \`\n${CONFLICT}\`;\n`,
      'merge_spec.rb': `text = <<~TEXT\n${CONFLICT}TEXT\n`,
      'module.py': `"""\nModule\n\nExample\n${DIVIDER}\n"""\n`,
      'test/fixtures/conflict.c': CONFLICT,
    };
    expect(await placesOf({ 'module.py': '"""\nModule\n"""\n' }, edits)).toEqual([]);
  });

  it('passes markers that were there before, moved or not', async () => {
    const base = { 'a.ts': CONFLICT, 'b.ts': `${CONFLICT}${'kept\n'.repeat(20)}` };
    expect(
      await placesOf(base, { 'a.ts': `${CONFLICT}more\n`, 'b.ts': 'kept\n'.repeat(20), 'c.ts': CONFLICT }),
    ).toEqual([]);
  });

  it('is not put off by the same change resolving another conflict', async () => {
    const base = { 'a.ts': CONFLICT, 'b.ts': 'start\n' };
    expect(await placesOf(base, { 'a.ts': 'one\n', 'b.ts': `start\n${CONFLICT}${CONFLICT}` })).toEqual([
      'b.ts:2',
      'b.ts:7',
    ]);
  });
});

import { describe, expect, it } from 'vitest';
import { ownersOf } from '../../../../review/facts/project/owners.js';

const file = (path: string, oldPath?: string) => ({ path, oldPath, status: 'changed' as const, modes: {}, hunks: [] });

describe('ownersOf', () => {
  it.each([
    ['* @a\n*.js @b c@example.com # scripts', 'src/a.js', '@b c@example.com'],
    ['\uFEFF* @a\r\n*.js @b\r\n', 'a.JS', '@a'],
    ['docs/* @a', 'docs/a.md', '@a'],
    ['docs/* @a', 'docs/deep/a.md', undefined],
    ['apps/ @org/team', 'x/apps/deep/a.ts', '@org/team'],
    ['/apps/ @a', 'x/apps/a.ts', undefined],
    ['**/logs @a', 'x/logs/deep/a.log', '@a'],
    ['/apps/ @a\n/apps/github', 'apps/github/a.ts', undefined],
    ['my\\ files/ @a', 'my files/a.ts', '@a'],
    ['* @a\n!a.ts @b\n[a].ts @c\na.ts nobody', 'a.ts', '@a'],
  ])('under %j, %s belongs to %s', (codeOwners, path, owners) => {
    expect(ownersOf([file(path)], codeOwners)[0]?.owners.join(' ')).toBe(owners);
  });

  it('groups files by owner, and asks both owners of a renamed one', () => {
    expect(ownersOf([file('b/one', 'a/one'), file('b/two')], 'a/ @a\nb/ @b')).toEqual([
      { owners: ['@b'], paths: ['b/one', 'b/two'] },
      { owners: ['@a'], paths: ['a/one'] },
    ]);
  });
});

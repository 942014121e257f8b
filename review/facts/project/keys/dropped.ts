import { groupBy, unique } from '../../../collections.js';
import { compareText } from '../../../text.js';
import type { DroppedKey } from '../types.js';
import type { Keys } from './files.js';

export type LostKey = Pick<DroppedKey, 'key' | 'renamedTo' | 'paths'>;

export interface KeyFile {
  path: string;
  base: Keys;
  head: Keys;
}

/** A key that moved to another changed file, or became a parent of other keys, is not lost. */
export function lostKeys(files: readonly KeyFile[]): LostKey[] {
  const gained = new Set(files.flatMap(({ base, head }) => onlyIn(head, base).flatMap(([key]) => withParents(key))));
  const losses = files.flatMap(lostFrom).filter(({ key }) => !gained.has(key));
  return [...groupBy(losses, ({ key }) => key)]
    .map(([key, group]) => ({
      key,
      renamedTo: group.find(({ renamedTo }) => renamedTo)?.renamedTo,
      paths: unique(group.map(({ path }) => path)),
    }))
    .sort((a, b) => compareText(a.key, b.key));
}

/** A rename is one key out and one key in with a value that no other of them has. */
function lostFrom({ path, base, head }: KeyFile): { path: string; key: string; renamedTo?: string }[] {
  const gainedByValue = groupBy(onlyIn(head, base), ([, value]) => value);
  return [...groupBy(onlyIn(base, head), ([, value]) => value)].flatMap(([value, lost]) => {
    const gained = gainedByValue.get(value) ?? [];
    const isRename = lost.length === 1 && gained.length === 1 && !/^(""|true|false|0|1)$/.test(value);
    return lost.map(([key]) => ({ path, key, renamedTo: isRename ? gained[0]?.[0] : undefined }));
  });
}

function onlyIn(keys: Keys, others: Keys): [string, string][] {
  return [...keys].filter(([key]) => !others.has(key));
}

function withParents(key: string): string[] {
  return key.split('.').map((_, index, parts) => parts.slice(0, index + 1).join('.'));
}

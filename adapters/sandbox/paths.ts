import { readdirSync, realpathSync, statSync } from 'node:fs';

/** True when `path` is `folder` or lies below it. Both are absolute and normalized. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);
}

/** Undefined for a path that leads nowhere, or somewhere that this user may not go. */
export function realPathOf(path: string): string | undefined {
  return orElse(() => realpathSync.native(path), undefined);
}

export function isFolder(path: string): boolean {
  return orElse(() => statSync(path).isDirectory(), false);
}

export function entriesOf(folder: string): { name: string; isLink: boolean; isFolder: boolean }[] {
  return orElse(() => readdirSync(folder, { withFileTypes: true }), []).map((entry) => ({
    name: entry.name,
    isLink: entry.isSymbolicLink(),
    isFolder: entry.isDirectory(),
  }));
}

function orElse<Value>(read: () => Value, absent: Value): Value {
  try {
    return read();
  } catch {
    return absent;
  }
}

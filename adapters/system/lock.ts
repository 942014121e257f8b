import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock as tryFileLock } from 'fs-native-extensions';

/** A kernel file lock: it ends with the last process that holds its descriptor, so it is never stale. */
export interface Lock {
  fd: number;
  release(): void;
}

interface LockOptions {
  shared?: boolean;
  /** Called once if another process holds the lock. */
  onWait?: () => void;
  signal?: AbortSignal;
}

/** Held by the command that runs the review or the change of this name. */
export function commandLock(home: string, name: string): string {
  return join(home, 'locks', name);
}

export function tryLock(path: string, { shared = false }: LockOptions = {}): Lock | undefined {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const fd = openSync(path, 'a+');
  if (tryFileLock(fd, { shared })) return { fd, release: () => closeSync(fd) };
  closeSync(fd);
  return undefined;
}

export function isLocked(path: string): boolean {
  const probe = tryLock(path, { shared: true });
  probe?.release();
  return probe === undefined;
}

export async function waitForLock(path: string, options: LockOptions = {}): Promise<Lock> {
  for (let tries = 0; ; tries++) {
    const lock = tryLock(path, options);
    if (lock) return lock;
    if (tries === 0) options.onWait?.();
    await sleep(25, undefined, { signal: options.signal });
  }
}

export async function withLock<Result>(
  path: string,
  work: () => Promise<Result>,
  options: LockOptions = {},
): Promise<Result> {
  const lock = await waitForLock(path, options);
  try {
    return await work();
  } finally {
    lock.release();
  }
}

import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isLocked, waitForLock } from './lock.js';
import { run } from './run.js';
import { withCleanup } from './tethered.js';

// Commands leave folders that even their owner may not write to, and one that is being killed may still add files.
const REMOVE = 'for _ in 1 2 3; do rm -rf "$@" && exit; chmod -R u+rwx "$1"; sleep 0.05; done; exit 1';

export interface ScratchFolder {
  path: string;
  remove(): Promise<void>;
}

/** An empty folder under `ERU_HOME`. If its owner is killed, `sweepScratch` removes it later. */
export async function createScratch(home: string): Promise<ScratchFolder> {
  const path = join(home, 'scratch', randomBytes(8).toString('hex'));
  const lock = await waitForLock(`${path}.lock`);
  await mkdir(path);
  return { path, remove: () => removeWithLock(path).finally(lock.release) };
}

export async function withScratch<Result>(home: string, work: (path: string) => Promise<Result>): Promise<Result> {
  const folder = await createScratch(home);
  try {
    return await work(folder.path);
  } finally {
    await folder.remove();
  }
}

/** A scratch folder that is removed at once if its owner is killed. */
export function withTetheredScratch<Result>(home: string, work: (path: string) => Promise<Result>): Promise<Result> {
  return withScratch(home, (path) => withCleanup({ script: REMOVE, args: [path, `${path}.lock`] }, () => work(path)));
}

export async function removeFolder(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true }).catch(() => run('/bin/sh', ['-c', REMOVE, 'sh', path]));
}

export async function sweepScratch(home: string): Promise<void> {
  const root = join(home, 'scratch');
  await mkdir(root, { recursive: true, mode: 0o700 });
  const folders = (await readdir(root)).filter((name) => !name.endsWith('.lock')).map((name) => join(root, name));
  await Promise.all(folders.filter((path) => !isLocked(`${path}.lock`)).map(removeWithLock));
}

async function removeWithLock(path: string): Promise<void> {
  await removeFolder(path);
  await rm(`${path}.lock`, { force: true });
}

import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isLocked, waitForLock } from './lock.js';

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

export async function sweepScratch(home: string): Promise<void> {
  const root = join(home, 'scratch');
  await mkdir(root, { recursive: true, mode: 0o700 });
  const folders = (await readdir(root)).filter((name) => !name.endsWith('.lock')).map((name) => join(root, name));
  await Promise.all(folders.filter((path) => !isLocked(`${path}.lock`)).map(removeWithLock));
}

async function removeWithLock(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 3 });
  await rm(`${path}.lock`, { force: true });
}

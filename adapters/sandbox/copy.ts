import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { EruError } from '../../review/errors.js';
import { run } from '../system/run.js';
import type { Job } from './sandbox.js';

/** The folders that one command may write to. */
export interface OwnFolders {
  checkout: string;
  home: string;
}

/** Links are copied as links. `cp` is several times faster than Node's own copy, and clones files where it can. */
export async function copy(source: string, target: string, signal?: AbortSignal): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  const { exitCode, stderr } = await run('cp', ['-RPp', source, target], { signal });
  if (exitCode === 0) return;
  throw new EruError('store', `Copying failed: ${stderr.trim()}`, 'Check that the disk of ERU_HOME has room.');
}

/** A job's own copy of its workspace, made in `folder`. An install works on the original. */
export async function copyWorkspace(
  { workspace, installs }: Job,
  folder: string,
  signal?: AbortSignal,
): Promise<OwnFolders> {
  if (installs && workspace.home) return { checkout: workspace.checkout, home: workspace.home };
  const own = { checkout: join(folder, 'repo'), home: join(folder, 'home') };
  await copy(workspace.checkout, own.checkout, signal);
  await (workspace.home ? copy(workspace.home, own.home, signal) : mkdir(own.home));
  for (const { source, path } of workspace.dependencies) await copy(source, join(own.checkout, path), signal);
  return own;
}

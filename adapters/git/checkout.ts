import { appendFile, copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode } from '../system/run.js';
import { Repository } from './repository.js';

interface CheckoutOptions {
  /** `inert` writes each link as a plain file that names its target, so that none leads outside. */
  links: 'real' | 'inert';
  signal?: AbortSignal;
}

/**
 * Makes `folder` a git work tree at `commit`. Its `.git` has no refs and no objects of its own: it borrows the
 * repository's. No hook or filter runs.
 */
export async function checkOut(
  repository: Repository,
  commit: string,
  folder: string,
  { links, signal }: CheckoutOptions,
): Promise<void> {
  const objectFormat = commit.length === 64 ? 'sha256' : 'sha1';
  const clone = await Repository.borrowing(join(repository.gitDir, 'objects'), join(folder, '.git'), objectFormat);
  await Promise.all([
    appendFile(join(clone.gitDir, 'config'), `[core]\n\tbare = false\n\tsymlinks = ${links === 'real'}\n`),
    writeFile(join(clone.gitDir, 'HEAD'), `${commit}\n`),
    copyFile(join(repository.gitDir, 'shallow'), join(clone.gitDir, 'shallow')).catch((error) => {
      if (!hasCode(error, 'ENOENT')) throw error;
    }),
  ]);
  await clone.bytes(['read-tree', '--reset', '-u', commit], { cwd: folder, signal });
}

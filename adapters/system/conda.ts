import { constants } from 'node:fs';
import { copyFile, mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { EruError } from '../../review/errors.js';
import { type RunOptions, run } from './run.js';

/** Installs one conda-forge package under `prefix`, with its programs in `prefix/bin`. */
export async function installFromConda(
  micromamba: string,
  spec: string,
  prefix: string,
  options?: RunOptions,
): Promise<void> {
  const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', spec];
  const { exitCode, stderr } = await run(micromamba, args, options);
  if (exitCode === 0) return;
  throw new EruError('missing-tool', `micromamba could not install ${spec}: ${stderr.trim()}`, 'Install it by hand.');
}

/** Copies a program so that no reader ever sees half of it. */
export async function placeProgram(source: string, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  const partial = join(dirname(target), `partial-${process.pid}`);
  await copyFile(source, partial, constants.COPYFILE_FICLONE);
  await rename(partial, target);
}

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import which from 'which';
import { installFromConda } from '../../adapters/system/conda.js';

const cache = resolve('.cache/tools');

declare module 'vitest' {
  interface ProvidedContext {
    temporal: string;
    bwrap: string;
  }
}

async function obtain(program, condaPackage) {
  const installed = await which(program, { nothrow: true });
  if (installed) return installed;
  const prefix = join(cache, program);
  if (!existsSync(join(prefix, 'bin', program)))
    await installFromConda(await which('micromamba'), condaPackage, prefix);
  return join(prefix, 'bin', program);
}

/** Vitest's global setup: tests get the real programs with `inject`. */
export default async function provideTools(project) {
  project.provide('temporal', await obtain('temporal', 'temporalio-cli=1.7.0'));
  project.provide('bwrap', await obtain('bwrap', 'bubblewrap'));
}

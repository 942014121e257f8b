import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import which from 'which';
import { installFromConda } from '../../adapters/system/conda.js';

declare module 'vitest' {
  interface ProvidedContext {
    bwrap: string;
  }
}

async function fromConda() {
  const prefix = resolve('.cache/tools/bwrap');
  if (existsSync(`${prefix}/bin/bwrap`)) return `${prefix}/bin/bwrap`;
  const micromamba = await which('micromamba', { nothrow: true });
  if (!micromamba) throw new Error('The tests need bubblewrap. Install it, or micromamba, which then fetches it.');
  await installFromConda(micromamba, 'bubblewrap', prefix);
  return `${prefix}/bin/bwrap`;
}

/** Vitest's global setup: tests get a real bubblewrap with `inject`. */
export default async function provideBubblewrap(project) {
  project.provide('bwrap', (await which('bwrap', { nothrow: true })) ?? (await fromConda()));
}

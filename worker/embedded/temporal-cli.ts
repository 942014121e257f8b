import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import which from 'which';
import type { Operator } from '../../adapters/settings/operator.js';
import { installFromConda, placeProgram } from '../../adapters/system/conda.js';
import { packagePath } from '../../adapters/system/package.js';
import { run } from '../../adapters/system/run.js';
import { withScratch } from '../../adapters/system/scratch.js';
import { EruError, messageOf } from '../../review/errors.js';

const VERSION = '1.7.0';

type Machine = Pick<Operator, 'home' | 'env'>;

/** A Temporal CLI that is already on this machine: `ERU_TEMPORAL_CLI`, then PATH, then Eru's cache. */
export async function findTemporalCli({ home, env }: Machine): Promise<string | undefined> {
  const named = env.ERU_TEMPORAL_CLI;
  const found = await which(named || 'temporal', { path: env.PATH, nothrow: true });
  if (found) return resolve(found);
  if (!named) return [cachedPath(home)].find(existsSync);
  const remedy = 'Point it at the `temporal` program, or unset it and Eru will fetch one.';
  throw new EruError('bad-usage', `ERU_TEMPORAL_CLI names ${named}, which is not an executable file.`, remedy);
}

/** Fetches it into the cache if there is none: from conda-forge where micromamba exists, else from Temporal. */
export async function obtainTemporalCli(machine: Machine, onNotice?: (notice: string) => void): Promise<string> {
  const found = await findTemporalCli(machine);
  if (found) return found;
  onNotice?.(`Fetching the Temporal CLI ${VERSION}. This happens once.`);
  const micromamba = await which('micromamba', { path: machine.env.PATH, nothrow: true });
  const sources = micromamba ? [(folder: string) => fromConda(micromamba, folder), fromSdk] : [fromSdk];
  const failures: string[] = [];
  for (const source of sources) {
    try {
      await withScratch(machine.home, async (folder) => placeProgram(await source(folder), cachedPath(machine.home)));
      return cachedPath(machine.home);
    } catch (error) {
      failures.push(error instanceof EruError ? error.problem : messageOf(error));
    }
  }
  const remedy = 'Install it (https://docs.temporal.io/cli), then put it on PATH or name it in ERU_TEMPORAL_CLI.';
  throw new EruError('missing-tool', `The Temporal CLI could not be fetched. ${failures.join(' ')}`, remedy);
}

function cachedPath(home: string): string {
  return join(home, 'tools', `temporal-${VERSION}`);
}

async function fromConda(micromamba: string, folder: string): Promise<string> {
  const prefix = join(folder, 'prefix');
  await installFromConda(micromamba, `temporalio-cli=${VERSION}`, prefix);
  return join(prefix, 'bin', 'temporal');
}

async function fromSdk(folder: string): Promise<string> {
  const script = packagePath('dist/worker/embedded/download.js');
  const { exitCode, stderr } = await run(process.execPath, [script, folder, `v${VERSION}`]);
  if (exitCode !== 0) throw new Error(`The download failed: ${/Error: (.*)/.exec(stderr)?.[1] ?? `exit ${exitCode}`}`);
  return join(folder, `temporal-v${VERSION}`);
}

import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withTetheredScratch } from '../system/scratch.js';
import { copyWorkspace } from './copy.js';
import { entriesOf } from './paths.js';
import { BASE_VARIABLES, type Sandbox, type SandboxContext, type Workspace } from './sandbox.js';
import { supervise } from './supervise.js';
import { findToolchain } from './toolchain.js';

/** No sandbox: each command gets its own copy of the files and a clean environment, and can reach all else. */
export function openHost(context: SandboxContext): Sandbox {
  const { variables } = findToolchain(context, []);
  return {
    name: 'host',
    run: (job) =>
      withTetheredScratch(context.home, async (folder) => {
        const { workspace } = job;
        const own = await copyWorkspace(job, folder, context.signal);
        const TMPDIR = join(folder, 'tmp');
        await mkdir(TMPDIR);
        await redirectEnvironments(workspace, own.checkout);
        const HOME = workspace.home ? own.home : context.env.HOME;
        const env = { ...BASE_VARIABLES, ...variables, ...job.variables, HOME, TMPDIR };
        const remedy = 'Check that `sh` is on PATH.';
        return supervise({ prefix: [], cwd: own.checkout, env, watchMemory: true, remedy }, job, context);
      }),
  };
}

/** A Python virtual environment names its project by an absolute path, which must now be that of the copy. */
async function redirectEnvironments({ dependencies, installedAt }: Workspace, checkout: string): Promise<void> {
  if (!installedAt) return;
  const environments = dependencies
    .map(({ path }) => join(checkout, path))
    .filter((folder) => existsSync(join(folder, 'pyvenv.cfg')));
  for (const file of environments.flatMap(filesWithPaths)) {
    const text = await readFile(file, 'utf8');
    if (!text.includes('\0') && text.includes(installedAt))
      await writeFile(file, text.split(installedAt).join(checkout));
  }
}

function filesWithPaths(environment: string): string[] {
  const filesIn = (folder: string): string[] =>
    entriesOf(folder).flatMap(({ name, isLink, isFolder }) => (isLink || isFolder ? [] : join(folder, name)));
  const editables = entriesOf(join(environment, 'lib'))
    .flatMap(({ name }) => filesIn(join(environment, 'lib', name, 'site-packages')))
    .filter((file) => /\.(pth|egg-link)$|\/_+editable[^/]*\.py$/.test(file));
  return [...filesIn(join(environment, 'bin')), ...editables];
}

import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { digest } from '../../review/digest.js';
import { EruError } from '../../review/errors.js';
import { someOf } from '../../review/text.js';
import { withLock } from '../system/lock.js';
import { withTetheredScratch } from '../system/scratch.js';
import type { Checkout } from './checkout.js';
import { entriesOf } from './paths.js';
import { hostsIn, Registries, registryQuestion } from './registries.js';
import type { Outcome, Sandbox, SandboxContext } from './sandbox.js';

const KEPT_RESULTS = 8;
const QUESTION_SECONDS = 60;
const IN_USE_MS = 24 * 60 * 60 * 1000;

const NO_INSTALL_SCRIPTS = {
  npm_config_ignore_scripts: 'true',
  pnpm_config_ignore_scripts: 'true',
  YARN_ENABLE_SCRIPTS: 'false',
  PIP_ONLY_BINARY: ':all:',
  POETRY_INSTALLER_ONLY_BINARY: ':all:',
  UV_NO_BUILD: '1',
  COMPOSER_SKIP_SCRIPTS: 'pre-install-cmd,post-install-cmd,pre-autoload-dump,post-autoload-dump,post-update-cmd',
};

/** Downloads that no check reads would double the size of the result. */
const NO_DOWNLOAD_CACHES = { npm_config_cache: '/tmp/npm', PIP_NO_CACHE_DIR: '1', UV_NO_CACHE: '1' };

export interface Setup {
  command: string;
  /** All else that the result depends on. */
  key: unknown;
  /** Makes the checkout that the command runs in. */
  checkOut(folder: string): Promise<Checkout>;
}

/** What `setup` left behind. A command wrote it, so no link in it may be followed. */
export interface Installed {
  checkout: string;
  home: string;
  /** What it added to the checkout. */
  added: { path: string; isFolder: boolean }[];
  installedAt: string;
}

export class SetupFailure extends EruError {
  constructor(
    problem: string,
    remedy: string,
    readonly output: string,
  ) {
    super('missing-tool', problem, remedy);
  }
}

/** The cached result of `setup`, made first if there is none. A failure is not cached. */
export async function install(setup: Setup, sandbox: Sandbox, context: SandboxContext): Promise<Installed> {
  const { home, settings, env, signal } = context;
  const key = digest(
    [setup.command, setup.key, sandbox.name, env.PATH, settings.installScripts, settings.registries],
    32,
  );
  const result = join(home, 'setups', key);
  const obtain = async (): Promise<void> => {
    if (existsSync(result)) return utimes(result, new Date(), new Date());
    await withTetheredScratch(home, (folder) =>
      build(setup, sandbox, join(folder, key), context).then(() => rename(join(folder, key), result)),
    );
    await evictOld(home);
  };
  await withLock(`${result}.lock`, obtain, { signal });
  const record = JSON.parse(await readFile(join(result, 'record.json'), 'utf8'));
  return { ...record, checkout: join(result, 'repo'), home: join(result, 'home') };
}

async function build(setup: Setup, sandbox: Sandbox, folder: string, context: SandboxContext): Promise<void> {
  const { settings } = context;
  const home = join(folder, 'home');
  await mkdir(home, { recursive: true });
  // Yarn 1 has no variable for this that later versions would not reject.
  if (!settings.installScripts) await writeFile(join(home, '.yarnrc'), '--install.ignore-scripts true\n');
  const checkout = await setup.checkOut(join(folder, 'repo'));
  const defaults = await defaultRegistries(setup.command, sandbox, context);
  const registries = new Registries([...defaults, ...settings.registries]);
  const outcome = await sandbox.run({
    workspace: { checkout: checkout.root, objects: checkout.objects, dependencies: [], caches: [], home },
    command: setup.command,
    timeoutSeconds: settings.setupSeconds,
    variables: {
      ...(settings.mode !== 'host' && NO_DOWNLOAD_CACHES),
      ...(!settings.installScripts && NO_INSTALL_SCRIPTS),
    },
    installs: registries,
  });
  requireSuccess(outcome, [...registries.refused]);
  const record = { added: addedTo(checkout, ''), installedAt: checkout.root };
  await writeFile(join(folder, 'record.json'), JSON.stringify(record));
}

/** Asked in an empty folder, so that the repository has no say in what it may reach. */
async function defaultRegistries(setup: string, sandbox: Sandbox, { home }: SandboxContext): Promise<string[]> {
  const command = registryQuestion(setup);
  if (!command) return [];
  return withTetheredScratch(home, async (checkout) => {
    const workspace = { checkout, objects: [], dependencies: [], caches: [] };
    return hostsIn((await sandbox.run({ workspace, command, timeoutSeconds: QUESTION_SECONDS })).output);
  });
}

function requireSuccess(outcome: Outcome, refused: readonly string[]): void {
  const { output } = outcome;
  if (outcome.kind === 'not-run')
    throw new SetupFailure(`\`setup\` did not finish. ${outcome.problem}`, outcome.remedy, output);
  const remedy =
    refused.length > 0
      ? `It was not let through to ${someOf(refused, 5)}. Add those that you trust to \`sandbox.registries\` in the operator's settings.`
      : 'Mend it in .eru.yml, or see to `sandbox.installScripts`, which limits it.';
  if (outcome.exitCode !== 0) throw new SetupFailure(`\`setup\` failed with exit ${outcome.exitCode}.`, remedy, output);
}

function addedTo(checkout: Checkout, folder: string): Installed['added'] {
  return entriesOf(join(checkout.root, folder)).flatMap(({ name, isFolder }) => {
    const path = join(folder, name);
    if (name === '.git' || checkout.files.has(path)) return [];
    if (!checkout.folders.has(path)) return [{ path, isFolder }];
    return isFolder ? addedTo(checkout, path) : [];
  });
}

async function evictOld(home: string): Promise<void> {
  const root = join(home, 'setups');
  const evict = async (): Promise<void> => {
    const paths = (await readdir(root)).filter((name) => !name.endsWith('.lock')).map((name) => join(root, name));
    const results = await Promise.all(paths.map(async (path) => ({ path, usedAt: (await stat(path)).mtimeMs })));
    for (const { path, usedAt } of results.sort((a, b) => b.usedAt - a.usedAt).slice(KEPT_RESULTS)) {
      // Moved first, so that an interruption never leaves half a result in the cache.
      if (Date.now() - usedAt > IN_USE_MS) await withTetheredScratch(home, (bin) => rename(path, join(bin, 'old')));
    }
  };
  await withLock(join(root, 'eviction.lock'), evict);
}

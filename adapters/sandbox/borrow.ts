import { existsSync } from 'node:fs';
import { basename, delimiter, dirname, join, relative } from 'node:path';
import { groupBy, unique } from '../../review/collections.js';
import type { Checkout } from './checkout.js';
import { isWithin, realPathOf } from './paths.js';
import type { Graft, Workspace } from './sandbox.js';
import { searchPath } from './toolchain.js';

/** Caches by their usual place in the home folder, each with the place that the user's variables give it. */
type Places = Record<string, string | undefined>;

interface Ecosystem {
  manifest: RegExp;
  /** What an install leaves beside the manifest. */
  installed?: string[];
  caches?: (env: NodeJS.ProcessEnv) => Places;
  buildCaches?: (env: NodeJS.ProcessEnv) => Places;
}

const below = (folder: string | undefined, path: string): string | undefined => folder && join(folder, path);

const ECOSYSTEMS: Ecosystem[] = [
  {
    manifest: /^package\.json$/,
    installed: [
      'node_modules',
      '.pnp.cjs',
      '.pnp.loader.mjs',
      '.yarn/cache',
      '.yarn/unplugged',
      '.yarn/install-state.gz',
    ],
    caches: (env) => ({
      '.cache/node/corepack': env.COREPACK_HOME,
      '.cache/ms-playwright': env.PLAYWRIGHT_BROWSERS_PATH,
      '.yarn/berry/cache': undefined,
    }),
  },
  { manifest: /^(pyproject\.toml|setup\.(py|cfg)|requirements.*\.txt|Pipfile)$/, installed: ['.venv', 'venv'] },
  {
    manifest: /^go\.mod$/,
    installed: ['vendor'],
    caches: (env) => ({ 'go/pkg/mod': env.GOMODCACHE ?? below(env.GOPATH?.split(delimiter)[0], 'pkg/mod') }),
    buildCaches: (env) => ({ '.cache/go-build': env.GOCACHE ?? below(env.XDG_CACHE_HOME, 'go-build') }),
  },
  {
    manifest: /^Cargo\.toml$/,
    caches: (env) => ({
      '.cargo/registry': below(env.CARGO_HOME, 'registry'),
      '.cargo/git': below(env.CARGO_HOME, 'git'),
    }),
  },
  { manifest: /^composer\.json$/, installed: ['vendor'] },
  {
    manifest: /^Gemfile$/,
    installed: ['vendor/bundle'],
    caches: () => ({ '.gem/ruby': undefined, '.local/share/gem/ruby': undefined }),
  },
  { manifest: /^pom\.xml$/, caches: () => ({ '.m2/repository': undefined, '.m2/wrapper': undefined }) },
  {
    manifest: /^(build|settings)\.gradle(\.kts)?$/,
    caches: (env) => ({
      '.gradle/caches/modules-2': below(env.GRADLE_USER_HOME, 'caches/modules-2'),
      '.gradle/wrapper': below(env.GRADLE_USER_HOME, 'wrapper'),
    }),
  },
  { manifest: /\.(cs|fs|vb)proj$/, caches: (env) => ({ '.nuget/packages': env.NUGET_PACKAGES }) },
];

/** Borrowed at the root even where no manifest speaks for them. */
const ALWAYS = ['node_modules', '.venv', 'venv', 'vendor'];

/** What the user has installed for the projects in `checkout`. Never a file that the commit has itself. */
export function findBorrowed(
  checkout: Checkout,
  workTree: string,
  env: NodeJS.ProcessEnv,
): Pick<Workspace, 'dependencies' | 'caches' | 'buildCaches'> {
  const filesByName = [...groupBy(checkout.files, (path) => basename(path))];
  const used = ECOSYSTEMS.map((ecosystem) => ({
    ...ecosystem,
    folders: filesByName.flatMap(([name, paths]) => (ecosystem.manifest.test(name) ? paths.map(dirname) : [])),
  })).filter(({ folders }) => folders.length > 0);

  const beside = used.flatMap(({ folders, installed = [] }) =>
    folders.flatMap((folder) => installed.map((name) => join(folder, name))),
  );
  const dependencies = unique([...ALWAYS, ...beside, ...activeEnvironments(workTree, env)])
    .filter((path) => checkout.hasRoomFor(path))
    .flatMap((path) => installedAt(workTree, path) ?? []);
  const places = Object.assign({ '.tool-versions': undefined }, ...used.map(({ caches }) => caches?.(env)));
  const buildCaches = used.flatMap(({ buildCaches }) => existingCaches(buildCaches?.(env) ?? {}, env));
  return { dependencies: outermost(dependencies), caches: existingCaches(places, env), buildCaches };
}

/** True when the user has a package cache for projects with a manifest of this name. */
export function hasCacheFor(manifestName: string, env: NodeJS.ProcessEnv): boolean {
  const places = ECOSYSTEMS.find(({ manifest }) => manifest.test(manifestName))?.caches?.(env);
  return existingCaches(places ?? {}, env).length > 0;
}

/** Python and conda environments on PATH that lie in the work tree, whatever they are called. */
function activeEnvironments(workTree: string, env: NodeJS.ProcessEnv): string[] {
  return searchPath(env)
    .map(dirname)
    .filter((prefix) => isWithin(prefix, workTree) && isEnvironment(prefix))
    .map((prefix) => relative(workTree, prefix));
}

function isEnvironment(folder: string): boolean {
  return ['pyvenv.cfg', 'conda-meta'].some((marker) => existsSync(join(folder, marker)));
}

/** The work tree may hold the change's own links, so one is followed only to a folder of dependencies. */
function installedAt(workTree: string, path: string): Graft | undefined {
  const source = realPathOf(join(workTree, path));
  if (!source) return undefined;
  const isInPlace = source === join(workTree, path);
  return isInPlace || basename(source) === 'node_modules' || isEnvironment(source) ? { source, path } : undefined;
}

function outermost(grafts: Graft[]): Graft[] {
  return grafts.filter(({ path }) => !grafts.some((other) => path.startsWith(`${other.path}/`)));
}

function existingCaches(places: Places, env: NodeJS.ProcessEnv): Graft[] {
  return Object.entries(places).flatMap(([path, named]) => {
    const place = named || below(env.HOME, path);
    const source = place && realPathOf(place);
    return source ? [{ source, path }] : [];
  });
}

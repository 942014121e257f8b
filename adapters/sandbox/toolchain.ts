import { existsSync, readlinkSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { unique } from '../../review/collections.js';
import { entriesOf, isWithin, realPathOf } from './paths.js';
import type { SandboxContext } from './sandbox.js';

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/nix/store'];
const SYSTEM_SETTINGS =
  /^(alternatives|ld\.so\..*|ld-musl.*|localtime|timezone|os-release|protocols|services|mime\.types|fonts|terminfo|java.*|\.java|php.*|python3.*|perl|mono|dotnet|crypto-policies|ca-certificates|chromium.*|debian_version)$/;
const SYSTEM_FILES = [
  ...['certs', 'cert.pem', 'openssl.cnf'].map((name) => `/etc/ssl/${name}`),
  ...['ca-trust', 'tls/certs', 'tls/cert.pem', 'tls/openssl.cnf', 'java'].map((name) => `/etc/pki/${name}`),
  ...['m2.conf', 'logging'].map((name) => `/etc/maven/${name}`),
];

/** The parts of any installation that its programs need. All else beside them stays out of sight. */
const COMMON_PARTS = /^(s?bin|lib|lib64|libexec|include|pyvenv\.cfg)$/;

/** More parts, for an installation that has the file on the left. */
const PARTS_BY_MARKER: Record<string, RegExp> = {
  'conda-meta': /^(share|ssl|go|compiler_compat|.*-conda-.*)$/,
  'pkg/tool': /^(pkg|src|api|misc|go\.env|VERSION)$/,
  'bin/java': /^(conf|jmods|jre|release)$/,
  'bin/m2.conf': /^(boot|conf)$/,
  'bin/php': /^(etc|share)$/,
  'bin/volta-shim': /^(tools|layout\.v\d+)$/,
  'host/fxr': /^(dotnet|host|sdk|sdk-manifests|shared|packs|templates)$/,
  shims: /^(shims|versions?|installs|plugins|\w+env\.d)$/,
  toolchains: /^(toolchains|update-hashes|settings\.toml)$/,
  specifications: /^(gems|specifications|extensions|bundler)$/,
  Cellar: /^(Cellar|opt|share)$/,
};

const CREDENTIAL_FILE =
  /^(\.env(\..*)?|\.?(npmrc|netrc|pypirc|condarc)|\.?(git-)?credentials(\.\w+)?|auth\.json|settings\.xml|pip\.conf)$/;
const CREDENTIAL_FOLDERS = ['/usr/etc', '/usr/local/etc', '/usr/share/maven/conf'];

/** Variables that name an installation, each with where it lies in the home folder when the variable is not set. */
const INSTALLATIONS: Record<string, string | undefined> = {
  RUSTUP_HOME: '.rustup',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  VOLTA_HOME: '.volta',
  PYTHONUSERBASE: undefined,
  PYENV_ROOT: undefined,
  RBENV_ROOT: undefined,
  VIRTUAL_ENV: undefined,
  CONDA_PREFIX: undefined,
  JAVA_HOME: undefined,
  GOROOT: undefined,
  DOTNET_ROOT: undefined,
  GEM_HOME: undefined,
};
const VERSION_CHOICE = /^((PYENV|RBENV|NODENV|GOENV|ASDF_\w+)_VERSION|RUSTUP_TOOLCHAIN)$/;

export interface Toolchain {
  /** Shown read-only, each at its own path. None lies within another. */
  visible: string[];
  /** Files and folders within those that must look empty. */
  hidden: string[];
  variables: Record<string, string>;
}

/**
 * The system's programs and those on the user's PATH, with what they need to run and no more.
 * `alsoPrograms` are further folders of programs, such as that of a borrowed virtual environment.
 */
export function findToolchain(context: SandboxContext, alsoPrograms: readonly string[]): Toolchain {
  const { env } = context;
  const path = searchPath(env);
  const installations = installationVariables(env, path);
  const survey = new Survey(context);
  for (const folder of [...path, ...alsoPrograms]) survey.addPrograms(folder);
  for (const prefix of Object.values(installations)) survey.addInstallation(prefix);
  const versions = Object.entries(env).filter(([name]) => VERSION_CHOICE.test(name));
  const variables = { ...Object.fromEntries(versions), ...installations, PATH: path.join(delimiter) };
  return { ...survey.result(), variables };
}

export function searchPath(env: NodeJS.ProcessEnv): string[] {
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return unique([...folders.map((folder) => resolve(folder)), '/usr/bin', '/bin']);
}

/** The names of the files in `folder` that are known to hold credentials. */
export function credentialsIn(folder: string): string[] {
  return entriesOf(folder).flatMap(({ name, isLink, isFolder }) =>
    !isLink && !isFolder && CREDENTIAL_FILE.test(name) ? name : [],
  );
}

function installationVariables(env: NodeJS.ProcessEnv, path: string[]): Record<string, string> {
  const userBase = path.includes(`${env.HOME}/.local/bin`) ? '.local' : undefined;
  const named = Object.entries({ ...INSTALLATIONS, PYTHONUSERBASE: userBase }).flatMap(([name, usual]) => {
    const prefix = env[name] ?? (usual && env.HOME && join(env.HOME, usual));
    return prefix && isAbsolute(prefix) && existsSync(prefix) ? [[name, resolve(prefix)]] : [];
  });
  return Object.fromEntries(named);
}

class Survey {
  private readonly visible = new Set<string>();
  private readonly surveyed = new Set<string>();
  private readonly privateFolders: string[];
  private readonly workTree?: string;

  constructor({ env, home, workTree }: SandboxContext) {
    this.workTree = workTree;
    this.privateFolders = [env.HOME, home, workTree, '/tmp', '/etc', '/run', '/var/lib'].flatMap((folder) =>
      folder ? (realPathOf(folder) ?? []) : [],
    );
    const settings = entriesOf('/etc').flatMap(({ name }) => (SYSTEM_SETTINGS.test(name) ? `/etc/${name}` : []));
    for (const path of [...SYSTEM, ...SYSTEM_FILES, ...settings]) if (existsSync(path)) this.visible.add(path);
  }

  addPrograms(folder: string): void {
    const real = realPathOf(folder);
    if (!real || this.surveyed.has(folder) || this.holdsPrivate(real)) return;
    this.surveyed.add(folder);
    this.show(folder);
    if (/^(s?bin|shims|condabin)$/.test(basename(folder))) this.addInstallation(dirname(folder));
    if (folder.endsWith('/node_modules/.bin')) this.show(dirname(folder));
    if (real !== folder) this.addPrograms(real);
    else for (const { name, isLink } of entriesOf(folder)) if (isLink) this.followLink(join(folder, name));
  }

  addInstallation(prefix: string): void {
    if (prefix === '/' || this.holdsPrivate(realPathOf(prefix) ?? prefix)) return;
    const marked = Object.entries(PARTS_BY_MARKER).filter(([marker]) => existsSync(join(prefix, marker)));
    const parts = [COMMON_PARTS, ...marked.map(([, part]) => part)];
    for (const { name } of entriesOf(prefix)) if (parts.some((part) => part.test(name))) this.show(join(prefix, name));
  }

  result(): Pick<Toolchain, 'visible' | 'hidden'> {
    const all = [...this.visible];
    const visible = all.filter((path) => !all.some((other) => other !== path && isWithin(path, other)));
    const versions = all
      .filter((path) => basename(path) === 'versions')
      .flatMap((path) => entriesOf(path).map(({ name }) => join(path, name)));
    const real = [...all, ...versions, ...CREDENTIAL_FOLDERS].flatMap((path) => realPathOf(path) ?? []);
    const credentials = unique([...visible, ...real]).flatMap((folder) =>
      credentialsIn(folder).map((name) => join(folder, name)),
    );
    const isShown = (path: string): boolean => visible.some((folder) => path !== folder && isWithin(path, folder));
    return { visible, hidden: unique([...this.privateFolders, ...credentials]).filter(isShown) };
  }

  /** A program may be a link into another installation, as those of pipx, uv and Homebrew are. */
  private followLink(link: string): void {
    const real = realPathOf(link);
    if (!real || this.isSystem(real)) return;
    for (const target of [resolve(dirname(link), readlinkSync(link)), real]) {
      const packages = /^.*?\/node_modules(?=\/)/.exec(target)?.[0];
      if (basename(dirname(target)) === 'bin' && !packages) this.addPrograms(dirname(target));
      else this.show(packages ?? target);
    }
  }

  private show(path: string): void {
    const real = realPathOf(path);
    if (!real || this.holdsPrivate(real)) return;
    // What lies in the work tree comes from the commit, or is borrowed.
    for (const name of [path, real]) if (!(this.workTree && isWithin(name, this.workTree))) this.visible.add(name);
  }

  private isSystem(path: string): boolean {
    return SYSTEM.some((folder) => isWithin(path, folder));
  }

  private holdsPrivate(folder: string): boolean {
    return this.privateFolders.some((path) => isWithin(path, folder));
  }
}

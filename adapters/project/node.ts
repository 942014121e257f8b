import { join, relative } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import type { ProjectFolder } from './folder.js';
import { type Ecosystem, isBelow, type Project } from './project.js';
import { chooseScripts, commandsOf } from './scripts.js';

const names = z.record(z.string(), z.unknown()).default({});
const globs = z.array(z.string());
const manifestSchema = z.object({
  name: z.string().optional(),
  packageManager: z.string().optional(),
  // Some projects keep comments here, as arrays.
  scripts: z.record(z.string(), z.string().catch('')).default({}),
  dependencies: names,
  devDependencies: names,
  peerDependencies: names,
  workspaces: z
    .union([globs, z.object({ packages: globs.default([]) }).transform(({ packages }) => packages)])
    .default([]),
});
const pnpmWorkspaceSchema = z.object({ packages: globs.default([]) }).nullable();

type Manifest = z.infer<typeof manifestSchema> & { hasMember(path: string): boolean };

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'package-lock.json': 'npm' };

/** Runs the members' scripts and nothing else, which their own per-path checks do with less work. */
const ONLY_FANS_OUT = /^[^&;|]*(\s(--workspaces|-ws|-r|--recursive)\b|\byarn workspaces\b)[^&;|]*$/;
/** Builds what each member needs first, which the member's own script may not. */
const ORCHESTRATES = /\b(turbo|nx|lerna)\b/;

const ENABLE_COREPACK = 'mkdir -p ~/.local/bin && corepack enable --install-directory ~/.local/bin';

const manifests = new WeakMap<ProjectFolder, Manifest>();

export const node: Ecosystem = {
  name: 'node',
  manifest: /^package\.json$/,
  detect(folder, all): Project {
    const { scripts } = manifestOf(folder);
    const top = all.find((outer) => isMember(folder, outer)) ?? folder;
    const members = all.filter((other) => isMember(other, top));
    const tool = packageManagerOf(top);
    const { chosen, notes } = chooseScripts(scripts);
    const hasOwnCheck = (kind: string): boolean =>
      members.some((member) => chooseScripts(manifestOf(member).scripts).chosen.some(([other]) => other === kind));
    const kept = chosen.filter(
      ([kind, name]) => !(folder === top && ONLY_FANS_OUT.test(scripts[name] ?? '') && hasOwnCheck(kind)),
    );
    const commands = kept.flatMap(([, name]) => commandsOf(name, scripts));
    return {
      tool,
      image: tool === 'bun' ? 'oven/bun:1' : 'node:22',
      checks: {
        types: compilerCheck(folder, commands),
        ...Object.fromEntries(kept.map(([kind, name]) => [kind, runScript(tool, name)])),
      },
      dependencies: folder === top ? dependenciesOf(folder, members, tool) : undefined,
      covers: kept.filter(([, name]) => ORCHESTRATES.test(scripts[name] ?? '')).map(([kind]) => kind),
      alsoWatches: folder === top ? [] : [...membersUsedBy(folder, members), ...sharedFiles(top)],
      notes,
    };
  },
};

function manifestOf(folder: ProjectFolder): Manifest {
  const manifest = manifests.get(folder) ?? readManifest(folder);
  manifests.set(folder, manifest);
  return manifest;
}

function readManifest(folder: ProjectFolder): Manifest {
  const manifest = folder.parse('package.json', JSON.parse, manifestSchema);
  const pnpm = folder.parse('pnpm-workspace.yaml', parseYaml, pnpmWorkspaceSchema);
  const patterns = [...manifest.workspaces, ...(pnpm?.packages ?? [])].filter((glob) => /^[^!]/.test(glob));
  return { ...manifest, hasMember: picomatch(patterns.map((glob) => join(glob, '.'))) };
}

function runScript(tool: string, name: string): string {
  // `bun test` is Bun's own runner, not the script.
  return name === 'test' && tool !== 'bun' ? `${tool} test` : `${tool} run ${name}`;
}

function packagesNeededBy(folder: ProjectFolder): string[] {
  const { dependencies, devDependencies, peerDependencies } = manifestOf(folder);
  return Object.keys({ ...dependencies, ...devDependencies, ...peerDependencies });
}

function isMember(folder: ProjectFolder, top: ProjectFolder): boolean {
  return isBelow(folder, top) && manifestOf(top).hasMember(relative(top.path, folder.path));
}

function packageManagerOf(folder: ProjectFolder): string {
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(manifestOf(folder).packageManager ?? '')?.[1];
  const byLockFile = Object.entries(LOCK_FILES).find(([name]) => folder.has(name))?.[1];
  return declared ?? byLockFile ?? (folder.has('pnpm-workspace.yaml') ? 'pnpm' : 'npm');
}

function compilerCheck(folder: ProjectFolder, otherCommands: string[]): string | undefined {
  const isTypeScript = folder.has('tsconfig.json') && packagesNeededBy(folder).includes('typescript');
  const isChecked = otherCommands.some((command) => /\btsc\b/.test(command));
  // With references, `tsc --noEmit` may check no file at all.
  if (!isTypeScript || isChecked || folder.text('tsconfig.json').includes('"references"')) return undefined;
  return folder.has('.pnp.cjs') ? 'yarn tsc --noEmit' : "npm exec -c 'tsc --noEmit'";
}

function dependenciesOf(folder: ProjectFolder, members: ProjectFolder[], tool: string): Project['dependencies'] {
  if (members.length === 0 && packagesNeededBy(folder).length === 0) return undefined;
  const isLocked = Object.entries(LOCK_FILES).some(([name, owner]) => owner === tool && folder.files.includes(name));
  const frozen = tool === 'yarn' && folder.has('.yarnrc.yml') ? '--immutable' : '--frozen-lockfile';
  const locked = tool === 'npm' ? 'npm ci' : `${tool} install ${frozen}`;
  return {
    setup: isLocked ? locked : `${tool} install`,
    areInstalled: folder.has('node_modules', '.pnp.cjs'),
    imageSetup: tool === 'pnpm' || tool === 'yarn' ? ENABLE_COREPACK : undefined,
  };
}

/** The folders of the workspace's packages that this one needs, directly or not. */
function membersUsedBy(folder: ProjectFolder, members: ProjectFolder[]): string[] {
  const used = new Set([folder]);
  for (const user of used) {
    const needed = packagesNeededBy(user);
    for (const member of members) if (needed.includes(manifestOf(member).name ?? '')) used.add(member);
  }
  return [...used].slice(1).map(({ path }) => `${path}/`);
}

function sharedFiles(top: ProjectFolder): string[] {
  const shared = top.files.filter((file) => /^(package\.json|tsconfig[^/]*\.json)$/.test(file) || file in LOCK_FILES);
  return shared.map((file) => join(top.path, file));
}

import { lstat, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { nulFields } from '../../adapters/git/git.js';
import { WorkTree } from '../../adapters/git/work-tree.js';
import { type Detected, detectChecks } from '../../adapters/project/detect.js';
import { needsSetup, STARTER_RULES, starterPolicy } from '../../adapters/project/starter-files.js';
import { unique } from '../../review/collections.js';
import { EruError } from '../../review/errors.js';
import { clip, someOf } from '../../review/text.js';

/** Writes `.eru.yml` from the project's own scripts and tools, and a starter `REVIEW.md`. */
export async function init({ repo, force = false }: { repo?: string; force?: boolean }): Promise<number> {
  const workTree = await WorkTree.open(repo);
  if (workTree.isBare) {
    throw new EruError('bad-usage', `${workTree.root} is a bare repository.`, 'Run `eru init` in a clone with files.');
  }
  const detected = detectChecks(workTree.root, await filesOf(workTree), process.env);
  const wrotePolicy = await place(join(workTree.root, '.eru.yml'), starterPolicy(detected, process.platform), force);
  const wroteRules = await place(join(workTree.root, 'REVIEW.md'), STARTER_RULES, force);
  const lines = [
    ...(wrotePolicy ? findings(detected) : []),
    fate('.eru.yml', wrotePolicy),
    fate('REVIEW.md', wroteRules),
    '',
    'Next: run `eru gate` on a branch with a change, put your own rules in REVIEW.md, and commit both files.',
  ];
  // Names come from the repository, so they may hold terminal escapes.
  process.stdout.write(lines.map((line) => `${line.replace(/\p{Cc}/gu, '?')}\n`).join(''));
  return 0;
}

async function filesOf(workTree: WorkTree): Promise<string[]> {
  const list = async (...which: string[]): Promise<string[]> =>
    nulFields((await workTree.ask(['ls-files', '-z', ...which])) ?? '');
  const deleted = new Set(await list('--deleted'));
  return unique(await list('--cached', '--others', '--exclude-standard')).filter((path) => !deleted.has(path));
}

/** False when the file is there and stays. A link is replaced, never written through. */
async function place(path: string, text: string, force: boolean): Promise<boolean> {
  if (!force && (await lstat(path).catch(() => undefined))) return false;
  await rm(path, { force: true });
  await writeFile(path, text);
  return true;
}

function fate(name: string, wasWritten: boolean): string {
  return wasWritten ? `Wrote ${name}.` : `Kept ${name}, which already exists. --force replaces it.`;
}

function findings(detected: Detected): string[] {
  const { projects, checks, notes } = detected;
  const width = Math.max(...checks.map(({ name }) => name.length));
  return [
    checks.length > 0 ? `Found ${someOf(projects, 6)}:` : 'Found no checks to run. Add yours to .eru.yml.',
    ...checks.map(({ name, run }) => `  ${name.padEnd(width)}  ${run}`),
    ...notes.map((note) => `Left out, for ${note}.`),
    ...aboutDependencies(detected),
    '',
  ];
}

function aboutDependencies(detected: Detected): string[] {
  const { setup, uninstalled } = detected;
  if (needsSetup(detected, process.platform))
    return [`The sandbox installs the dependencies first: ${clip(setup ?? '', 80)}`];
  if (uninstalled.length > 0) return [`Install the dependencies of ${someOf(uninstalled)}, or turn on \`setup\`.`];
  return setup ? ['The checks borrow the dependencies that you have installed, read-only.'] : [];
}

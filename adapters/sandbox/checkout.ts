import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { unique } from '../../review/collections.js';
import { foldersOf } from '../../review/paths.js';
import { linesOf } from '../../review/text.js';
import { checkOut } from '../git/checkout.js';
import { Repository } from '../git/repository.js';
import { run } from '../system/run.js';
import { realPathOf } from './paths.js';
import { INSIDE, type SandboxContext } from './sandbox.js';

const SUBMODULE_MODE = '160000';

/** A commit on disk, with those of its submodules that the user's work tree holds. */
export class Checkout {
  /** Every file and link, those of submodules too. */
  readonly files = new Set<string>();
  readonly folders = new Set<string>();
  readonly objects: string[] = [];
  readonly missingSubmodules: string[] = [];

  private constructor(
    readonly root: string,
    private readonly context: SandboxContext,
  ) {}

  static async of(repository: Repository, commit: string, root: string, context: SandboxContext): Promise<Checkout> {
    const checkout = new Checkout(root, context);
    await checkout.add(repository, commit, '');
    return checkout;
  }

  /** True when something can be put at `path` without covering a part of the commit or passing through its links. */
  hasRoomFor(path: string): boolean {
    return !this.folders.has(path) && ![...foldersOf(path), path].some((part) => this.files.has(part));
  }

  private async add(repository: Repository, commit: string, at: string): Promise<void> {
    const folder = join(this.root, at);
    const [tree] = await Promise.all([
      repository.tree(commit),
      checkOut(repository, commit, folder, { links: 'real', signal: this.context.signal }),
    ]);
    await this.shareObjects(repository, folder);
    for (const entry of tree.values()) {
      const path = at ? `${at}/${entry.path}` : entry.path;
      for (const parent of foldersOf(path)) this.folders.add(parent);
      if (entry.mode === SUBMODULE_MODE) await this.addSubmodule(path, entry.objectId);
      else this.files.add(path);
    }
  }

  private async addSubmodule(path: string, commit: string): Promise<void> {
    this.folders.add(path);
    const repository = await submoduleWith(commit, path, this.context);
    if (repository) await this.add(repository, commit, path);
    else this.missingSubmodules.push(path);
  }

  /** Points the checkout's git at the object folders, by the paths that they have for a command. */
  private async shareObjects(repository: Repository, folder: string): Promise<void> {
    const sources = unique(await objectFolders(join(repository.gitDir, 'objects')));
    const first = this.objects.push(...sources) - sources.length;
    if (this.context.settings.mode === 'host') return;
    const paths = sources.map((_, index) => `${INSIDE.objects}/${first + index}\n`);
    await writeFile(join(folder, '.git/objects/info/alternates'), paths.join(''));
  }
}

/** An object folder and all that it borrows from, to the depth that git follows. */
async function objectFolders(path: string, depth = 0): Promise<string[]> {
  const folder = realPathOf(path);
  if (!folder || depth > 5) return [];
  const list = join(folder, 'info/alternates');
  const others = existsSync(list) ? linesOf(await readFile(list, 'utf8')).filter((line) => /^[^#]/.test(line)) : [];
  const deeper = await Promise.all(others.map((other) => objectFolders(resolve(folder, other), depth + 1)));
  return [folder, ...deeper.flat()];
}

async function submoduleWith(
  commit: string,
  path: string,
  { workTree, env }: SandboxContext,
): Promise<Repository | undefined> {
  const folder = workTree && join(workTree, path);
  if (!folder || realPathOf(folder) !== folder || !existsSync(join(folder, '.git'))) return undefined;
  const args = ['rev-parse', '--path-format=absolute', '--git-common-dir', '--verify', `${commit}^{tree}`];
  const { exitCode, stdout } = await run('git', args, { cwd: folder, env: { PATH: env.PATH, GIT_NO_LAZY_FETCH: '1' } });
  const [gitDir] = linesOf(stdout.toString());
  return exitCode === 0 && gitDir ? new Repository(gitDir) : undefined;
}

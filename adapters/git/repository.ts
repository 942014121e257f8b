import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groupBy, unique } from '../../review/collections.js';
import { isRegularFile } from '../../review/diff.js';
import { anyOf } from '../../review/text.js';
import { hasCode } from '../system/run.js';
import { configEnvironment, type GitOptions, git, nulFields } from './git.js';

export const MAX_FILE_BYTES = 8 * 1024 * 1024;
const LITERALS_PER_PATTERN = 500;

export interface TreeEntry {
  path: string;
  mode: string;
  objectId: string;
}

export interface Match {
  path: string;
  line: number;
  text: string;
}

export interface Search {
  patterns: readonly string[];
  /** `words` are literal and match only between word boundaries. */
  as: 'literals' | 'words' | 'regex';
  /** Git pathspecs. */
  paths?: readonly string[];
  maxPerFile?: number;
  signal?: AbortSignal;
}

const ISOLATED: NodeJS.ProcessEnv = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_ATTR_NOSYSTEM: '1',
  LC_ALL: 'C',
  ...configEnvironment({
    'core.attributesFile': '/dev/null',
    'core.bigFileThreshold': String(MAX_FILE_BYTES),
    'checkout.workers': '0',
  }),
};

/**
 * Commits, read through a bare git directory of Eru's own that borrows the user's objects.
 * No config, attribute, hook or replacement ref of the user's or of the change's can alter what it returns.
 */
export class Repository {
  private readonly trees = new Map<string, Promise<Map<string, TreeEntry>>>();

  constructor(readonly gitDir: string) {}

  /** Creates `gitDir`, unless another process just did, with access to the objects in `objectsDir`. */
  static async borrowing(objectsDir: string, gitDir: string, objectFormat: string): Promise<Repository> {
    const draft = new Repository(`${gitDir}.${process.pid}-${performance.now()}`);
    await mkdir(draft.gitDir, { recursive: true, mode: 0o700 });
    await draft.bytes(['init', '--quiet', '--bare', '--template=', `--object-format=${objectFormat}`]);
    await writeFile(join(draft.gitDir, 'objects/info/alternates'), `${objectsDir}\n`);
    await rename(draft.gitDir, gitDir).catch(async (error) => {
      if (!hasCode(error, 'ENOTEMPTY', 'EEXIST')) throw error;
      await rm(draft.gitDir, { recursive: true });
    });
    return new Repository(gitDir);
  }

  async bytes(args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
    const env = { PATH: process.env.PATH, ...ISOLATED, GIT_DIR: this.gitDir, ...options.env };
    return (await git(args, { cwd: this.gitDir, ...options, env })).stdout;
  }

  async text(args: readonly string[], options: GitOptions = {}): Promise<string> {
    return (await this.bytes(args, options)).toString();
  }

  /** Every file, link and submodule of a commit, by path. */
  tree(commit: string): Promise<Map<string, TreeEntry>> {
    const tree = this.trees.get(commit) ?? this.listTree(commit);
    this.trees.set(commit, tree);
    return tree;
  }

  /** The text of those `paths` that are regular files of at most 8 MiB at `commit`. Links are never followed. */
  async read(commit: string, paths: readonly string[]): Promise<Map<string, string>> {
    if (paths.length === 0) return new Map();
    const tree = await this.tree(commit);
    const entries = paths.flatMap((path) => tree.get(path) ?? []).filter((entry) => isRegularFile(entry.mode));
    const sizes = await this.sizes(entries.map((entry) => entry.objectId));
    const readable = entries.filter((_, index) => !((sizes[index] ?? 0) > MAX_FILE_BYTES));
    const blobs = await this.blobs(readable.map((entry) => entry.objectId));
    return new Map(readable.map((entry, index) => [entry.path, new TextDecoder().decode(blobs[index])]));
  }

  /** In bytes; NaN for an object that does not exist. */
  async sizes(objectIds: readonly string[]): Promise<number[]> {
    if (objectIds.length === 0) return [];
    const input = `${objectIds.join('\n')}\n`;
    return (await this.text(['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n').map(Number);
  }

  async search(commit: string, { patterns, as, paths = [], maxPerFile, signal }: Search): Promise<Match[]> {
    if (patterns.length === 0) return [];
    const kind = as === 'words' ? ['-F', '-w'] : ['-E'];
    const input = (as === 'literals' ? alternations(patterns) : patterns).join('\n');
    const limit = maxPerFile === undefined ? [] : [`--max-count=${maxPerFile}`];
    const args = ['grep', '-I', '-n', '-z', ...kind, ...limit, '-f', '-', commit, '--', ...paths];
    const output = await this.text(args, { input, allow: [1], signal });
    return [...output.matchAll(/([^\0]*)\0(\d+)\0([^\n]*)\n/g)].map(([, name = '', line, text = '']) => ({
      path: name.slice(commit.length + 1),
      line: Number(line),
      text: text.replace(/\r$/, ''),
    }));
  }

  private async listTree(commit: string): Promise<Map<string, TreeEntry>> {
    const rows = nulFields(await this.text(['ls-tree', '-r', '-z', commit]));
    return new Map(
      rows.map((row) => {
        const tab = row.indexOf('\t');
        const [mode = '', , objectId = ''] = row.slice(0, tab).split(' ');
        const path = row.slice(tab + 1);
        return [path, { path, mode, objectId }];
      }),
    );
  }

  private async blobs(objectIds: readonly string[]): Promise<Buffer[]> {
    if (objectIds.length === 0) return [];
    const output = await this.bytes(['cat-file', '--batch=%(objectsize)'], { input: `${objectIds.join('\n')}\n` });
    let offset = 0;
    return objectIds.map((objectId) => {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start));
      if (Number.isNaN(size)) throw new Error(`The repository lacks object ${objectId}.`);
      offset = start + size + 1;
      return output.subarray(start, start + size);
    });
  }
}

/** Git makes a pass for each pattern, so many literals are far faster as a few alternations. */
function alternations(literals: readonly string[]): string[] {
  const batches = groupBy(unique(literals).entries(), ([index]) => Math.floor(index / LITERALS_PER_PATTERN));
  return [...batches.values()].map((batch) => anyOf(batch.map(([, literal]) => literal)));
}

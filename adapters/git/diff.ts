import { type FileDiff, type FileStatus, parseHunks, type Side } from '../../review/diff.js';
import { EruError } from '../../review/errors.js';
import { plural } from '../../review/text.js';
import { nulFields } from './git.js';
import { MAX_FILE_BYTES, type Repository } from './repository.js';

const MAX_CHANGED_FILES = 20_000;
const STATUSES: Record<string, FileStatus> = { A: 'added', D: 'deleted', R: 'renamed' };
const DIFF_TREE = ['diff-tree', '-r', '--find-renames', '-l5000'];

export type Commits = Record<Side, string>;

interface RawEntry {
  file: FileDiff;
  objectIds: string[];
  /** Git prints a file that became a link, or the reverse, as a deletion and an addition. */
  patchCount: number;
}

export async function changedPaths(repository: Repository, { base, head }: Commits): Promise<string[]> {
  const paths = nulFields(await repository.text(['diff-tree', '-r', '-z', '--name-only', base, head]));
  if (paths.length <= MAX_CHANGED_FILES) return paths;
  const problem = `The change touches ${plural(paths.length, 'path')}; the limit is ${plural(MAX_CHANGED_FILES, 'path')}.`;
  throw new EruError('over-limit', problem, 'Check the base of the range, or review the change in smaller ranges.');
}

/** Every changed file with its hunks. A file that git cannot diff is set aside as binary or oversized. */
export async function readDiff(repository: Repository, { base, head }: Commits): Promise<FileDiff[]> {
  const output = await repository.text([...DIFF_TREE, '-z', '--raw', '--patch', base, head]);
  // Names come from the raw part, where nothing is quoted. The patches follow in the same order.
  const boundary = output.indexOf('\0\0');
  const entries = parseRaw(nulFields(output.slice(0, boundary + 1)));
  const patches = output.slice(boundary + 2).split(/\n(?=diff --git )/);
  const undiffable: RawEntry[] = [];
  let next = 0;
  for (const entry of entries) {
    const own = patches.slice(next, next + entry.patchCount);
    next += entry.patchCount;
    entry.file.hunks = own.flatMap(parseHunks);
    if (own.some((patch) => patch.includes('\nBinary files '))) undiffable.push(entry);
  }
  await setAsideUndiffable(repository, undiffable);
  return entries.map((entry) => entry.file);
}

function parseRaw(fields: string[]): RawEntry[] {
  const entries: RawEntry[] = [];
  for (let at = 0; at < fields.length; ) {
    const [baseMode, headMode, baseId = '', headId = '', [letter = ''] = ''] = (fields[at++] ?? '').slice(1).split(' ');
    const oldPath = letter === 'R' ? fields[at++] : undefined;
    const path = fields[at++] ?? '';
    const modes = { base: letter === 'A' ? undefined : baseMode, head: letter === 'D' ? undefined : headMode };
    entries.push({
      file: { path, oldPath, status: STATUSES[letter] ?? 'changed', modes, hunks: [] },
      objectIds: [baseId, headId],
      patchCount: letter === 'T' ? 2 : 1,
    });
  }
  return entries;
}

async function setAsideUndiffable(repository: Repository, entries: RawEntry[]): Promise<void> {
  const sizes = await repository.sizes(entries.flatMap((entry) => entry.objectIds));
  entries.forEach((entry, index) => {
    const isOversized = sizes.slice(index * 2, index * 2 + 2).some((size) => size > MAX_FILE_BYTES);
    entry.file.setAside = isOversized ? 'oversized' : 'binary';
  });
}

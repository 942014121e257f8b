// The diff as GitHub shows it, and where a comment may be anchored in it.
import type { Bare } from './git.js';

export type Side = 'LEFT' | 'RIGHT';

export interface Anchor {
  path: string;
  line?: number;
  side?: Side;
  startLine?: number;
  startSide?: Side;
  subjectType?: 'LINE' | 'FILE';
}

/** One line of a patch, with its number on each side that has it. */
type Row = { hunk: number; LEFT?: number; RIGHT?: number };

export type DiffFile = ReturnType<typeof diffFile>;

const STATUSES = { A: 'added', D: 'removed', M: 'modified', R: 'renamed', T: 'changed' };
const MAX_PATCH = { bytes: 500_000, lines: 20_000 };

export function readDiff(bare: Bare, base: string, head: string) {
  const diff = (...flags: string[]) => bare.git(['diff', '--find-renames', ...flags, base, head]);
  const names = diff('--name-status', '-z').split('\0');
  const sections = diff()
    .split(/(?:^|\n)diff --git /)
    .slice(1);
  const files: DiffFile[] = [];
  while (names.length > 1) {
    const status = STATUSES[names.shift()![0]];
    const previous = status === 'renamed' ? names.shift() : undefined;
    // Git prints a change of type as a removal and then an addition.
    const section = sections.splice(0, status === 'changed' ? 2 : 1).at(-1)!;
    files.push(diffFile(names.shift()!, previous, status, section));
  }
  return files;
}

function diffFile(path: string, previous: string | undefined, status: string, section: string) {
  const start = section.indexOf('\n@@ ');
  const patch = start < 0 ? '' : section.slice(start + 1);
  const rows = rowsOf(patch);
  const shown = patch !== '' && Buffer.byteLength(patch) <= MAX_PATCH.bytes && rows.length <= MAX_PATCH.lines;
  return {
    path,
    previous,
    status,
    additions: rows.filter((row) => !row.LEFT).length,
    deletions: rows.filter((row) => !row.RIGHT).length,
    patch: shown ? patch : undefined,
    rows: shown ? rows : [],
  };
}

function rowsOf(patch: string) {
  const rows: Row[] = [];
  let [hunk, left, right] = [0, 0, 0];
  for (const text of patch.split('\n')) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(text);
    if (header) [hunk, left, right] = [hunk + 1, Number(header[1]), Number(header[2])];
    else if (text[0] === ' ') rows.push({ hunk, LEFT: left++, RIGHT: right++ });
    else if (text[0] === '-') rows.push({ hunk, LEFT: left++ });
    else if (text[0] === '+') rows.push({ hunk, RIGHT: right++ });
  }
  return rows;
}

/** GitHub's words for what is wrong with an anchor, if anything is. */
export function anchorProblem(diff: DiffFile[], anchor: Anchor) {
  const { path, line, side = 'RIGHT', startLine, startSide = 'RIGHT', subjectType } = anchor;
  const rows = diff.find((file) => file.path === path)?.rows;
  if (!rows) return 'Path could not be resolved';
  if (subjectType === 'FILE') return undefined;
  const end = line ? rows.findIndex((row) => row[side] === line) : -1;
  if (end < 0) return 'Line could not be resolved';
  if (startLine === undefined) return undefined;
  const start = rows.findIndex((row) => row[startSide] === startLine);
  if (start < 0 || start > end) return 'Start position could not be resolved';
  return rows[start].hunk === rows[end].hunk ? undefined : 'start line must be part of the same hunk as the line';
}

/** Where a line stands after `change`; null if the change touched it. */
export function lineAfter(change: DiffFile | undefined, line: number) {
  const last = change?.rows.findLast((row) => row.LEFT && row.LEFT <= line);
  if (!last) return line;
  return last.RIGHT ? last.RIGHT + line - last.LEFT! : null;
}

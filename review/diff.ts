export type Side = 'base' | 'head';
export type FileStatus = 'added' | 'changed' | 'renamed' | 'deleted';
export type SetAsideReason = 'binary' | 'generated' | 'vendored' | 'lock' | 'lfs' | 'oversized' | 'settings';

export interface DiffLine {
  kind: 'added' | 'removed' | 'context';
  text: string;
  /** The line's number on each side where it exists. */
  base?: number;
  head?: number;
}

export interface Hunk {
  /** The enclosing declaration, as git guesses it. */
  heading: string;
  lines: DiffLine[];
}

export interface FileDiff {
  /** The path at the head, or at the base for a deleted file. */
  path: string;
  oldPath?: string;
  status: FileStatus;
  /** Git's file mode on each side where the file exists. */
  modes: Partial<Record<Side, string>>;
  /** Why no reviewer reads this file. */
  setAside?: SetAsideReason;
  hunks: Hunk[];
}

export function pathOn(side: Side, file: Pick<FileDiff, 'path' | 'oldPath'>): string {
  return side === 'base' ? (file.oldPath ?? file.path) : file.path;
}

/** False for a link, a submodule, and a file that this side lacks. */
export function isRegularFile(mode: string | undefined): boolean {
  return mode?.startsWith('100') ?? false;
}

export function changedLines(file: FileDiff, kind: 'added' | 'removed'): DiffLine[] {
  return file.hunks.flatMap((hunk) => hunk.lines.filter((line) => line.kind === kind));
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)/;

/** Reads the hunks of one file's unified diff. */
export function parseHunks(patch: string): Hunk[] {
  return patch.split(/\n(?=@@ )/).flatMap((section) => {
    const [header = '', ...rows] = section.split('\n');
    const match = HUNK_HEADER.exec(header);
    return match ? [{ heading: match[3] ?? '', lines: parseLines(rows, Number(match[1]), Number(match[2])) }] : [];
  });
}

function parseLines(rows: string[], firstBase: number, firstHead: number): DiffLine[] {
  const lines: DiffLine[] = [];
  let base = firstBase;
  let head = firstHead;
  for (const row of rows) {
    const text = row.slice(1).replace(/^\uFEFF|\r$/g, '');
    if (row[0] === '+') lines.push({ kind: 'added', text, head: head++ });
    else if (row[0] === '-') lines.push({ kind: 'removed', text, base: base++ });
    else if (row[0] === ' ') lines.push({ kind: 'context', text, base: base++, head: head++ });
  }
  return lines;
}

import { overlap } from '../collections.js';
import { changedLines, type DiffLine, type FileDiff, pathOn } from '../diff.js';
import { isProse } from '../paths.js';
import { wordsOf } from '../words.js';

/** Lines of the base that vanished from a kept file: neither moved nor edited. */
export interface DroppedLines {
  path: string;
  line: number;
  endLine: number;
  count: number;
}

/** A block that keeps its length has lost something only when this many of its lines have no successor. */
const REWRITE_LINES = 3;
/** How far from its own position a line's edited form is sought. */
const REACH = 20;
const COMMENT = /^\s*(\/\/|\/\*|\*(\s|$)|#(\s|$)|<!--|--\s)/;

export function droppedLines(files: readonly FileDiff[]): DroppedLines[] {
  const code = files.filter((file) => !file.setAside && !isProse(file.path));
  const arrivals = new Map<string, number>();
  for (const line of code.flatMap((file) => changedLines(file, 'added'))) {
    arrivals.set(essence(line), (arrivals.get(essence(line)) ?? 0) + 1);
  }
  // One added line accounts for one removed line, so removing a second copy still counts.
  const hasMoved = (line: DiffLine): boolean => {
    const left = arrivals.get(essence(line)) ?? 0;
    arrivals.set(essence(line), left - 1);
    return left > 0;
  };
  return code
    .filter((file) => file.status !== 'deleted')
    .flatMap((file) => blocksOf(file).flatMap((block) => lossIn(block, pathOn('base', file), hasMoved)));
}

function lossIn(block: DiffLine[], path: string, hasMoved: (line: DiffLine) => boolean): DroppedLines[] {
  const substantial = block.filter((line) => /[\p{L}\p{N}]/u.test(line.text) && !COMMENT.test(line.text));
  const removed = substantial.filter((line) => line.kind === 'removed');
  const added = substantial.filter((line) => line.kind === 'added').map((line) => new Set(wordsOf(line.text)));
  const lost = removed.filter((line, index) => {
    if (hasMoved(line)) return false;
    const words = new Set(wordsOf(line.text));
    return !added.slice(Math.max(0, index - REACH), index + REACH).some((other) => overlap(words, other) >= 0.5);
  });
  const [line, endLine] = [lost[0]?.base, lost.at(-1)?.base];
  if (line === undefined || endLine === undefined) return [];
  return removed.length > added.length || lost.length >= REWRITE_LINES
    ? [{ path, line, endLine, count: lost.length }]
    : [];
}

/** Runs of changed lines with no context between them. */
function blocksOf(file: FileDiff): DiffLine[][] {
  const blocks: DiffLine[][] = [[]];
  for (const line of file.hunks.flatMap((hunk) => hunk.lines)) {
    if (line.kind === 'context') blocks.push([]);
    else blocks.at(-1)?.push(line);
  }
  return blocks;
}

function essence(line: DiffLine): string {
  return line.text.replace(/\s+/g, '');
}

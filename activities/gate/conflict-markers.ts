import type { Change } from '../../adapters/git/change.js';
import type { CheckProblem } from '../../review/checks.js';
import { groupBy } from '../../review/collections.js';
import { changedLines, type DiffLine, type FileDiff } from '../../review/diff.js';
import { lineFinder, passagesOf, type Range } from '../../review/facts/project/source.js';
import { isProse, languageOf } from '../../review/paths.js';

const OUTER_MARKER = /^(<{7}|>{7})( (?![<> ]*$)|$)/;
const DIVIDER = '=======';
const SAMPLE_FILE = /(^|\/)(_*fixtures?_*|testdata|_*snapshots_*)\/|\.(patch|diff|snap|golden)$/i;
const CODE_BLOCK = /^[ \t]*(`{3,}|~{3,}|-{4}$|\.{4}$)[\s\S]*?^[ \t]*\1/gm;

/** One problem for each conflict, or stray marker, that the change adds. */
export function findConflictMarkers(change: Change): CheckProblem[] {
  const byText = (kind: 'added' | 'removed'): Map<string, DiffLine[]> =>
    groupBy(
      change.files.flatMap((file) => markersOf(file, kind)),
      (line) => line.text,
    );
  const [added, removed] = [byText('added'), byText('removed')];
  const isMoved = ({ text }: DiffLine): boolean => (added.get(text)?.length ?? 0) <= (removed.get(text)?.length ?? 0);
  return change.files
    .filter((file) => !SAMPLE_FILE.test(file.path))
    .flatMap((file) => {
      const markers = markersOf(file, 'added').filter((line) => !isMoved(line));
      if (markers.length === 0) return [];
      const examples = exampleLines(file, change.texts.head.get(file.path) ?? '');
      return firstOfEachConflict(markers.filter((line) => !examples.has(line.head ?? 0))).map((line) => ({
        path: file.path,
        line: line.head ?? 0,
        message: 'A merge conflict marker is left here. Resolve the conflict and remove its markers.',
      }));
    });
}

/** Outside source code, a divider on its own is a heading's underline. */
function markersOf(file: FileDiff, kind: 'added' | 'removed'): DiffLine[] {
  const isCode = languageOf(file.path) !== undefined;
  return changedLines(file, kind).filter(({ text }) => OUTER_MARKER.test(text) || (isCode && text === DIVIDER));
}

/**
 * The lines of each code block, string and comment that the change adds from its first line on, or that it adds only a
 * divider to. A conflict that git writes into one that was already there is real.
 */
function exampleLines(file: FileDiff, text: string): Set<number> {
  const added = new Map(changedLines(file, 'added').map((line) => [line.head, line.text]));
  const lineAt = lineFinder(text);
  const lines = quotationsOf(file.path, text).flatMap(({ start, end }) => {
    const first = lineAt(start);
    const inside = Array.from({ length: lineAt(end) - first }, (_, index) => first + index + 1);
    return added.has(first) ? inside : inside.filter((line) => added.get(line) === DIVIDER);
  });
  return new Set(lines);
}

function quotationsOf(path: string, text: string): Range[] {
  if (!isProse(path) && !path.endsWith('.mdx')) return passagesOf(path, text);
  return [...text.matchAll(CODE_BLOCK)].map((match) => ({ start: match.index, end: match.index + match[0].length }));
}

function firstOfEachConflict(markers: DiffLine[]): DiffLine[] {
  return markers.filter(({ text }, index) => text.startsWith('<') || (markers[index - 1]?.text ?? '>').startsWith('>'));
}

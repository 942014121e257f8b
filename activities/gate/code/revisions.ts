import pLimit from 'p-limit';
import type { Change } from '../../../adapters/git/change.js';
import { readVersion } from '../../../adapters/syntax/index.js';
import { changedLines, type FileDiff, pathOn, type Side } from '../../../review/diff.js';
import type { Revision } from '../../../review/facts/code/compare.js';
import type { UnparsedFile } from '../../../review/facts/code/facts.js';
import type { Version } from '../../../review/facts/code/outline.js';
import { tokensOf } from '../../../review/facts/code/words.js';
import { languageOf } from '../../../review/paths.js';

/** Each tree is dropped once it is read, so this bounds the memory. */
export const PARALLEL_PARSES = 4;

interface Revisions {
  revisions: Revision[];
  unparsed: UnparsedFile[];
  /** The words added to the files that did not parse cleanly. */
  unreadNames: Set<string>;
}

/** Both sides of each edited source file. One unreadable side leaves the whole file out. */
export async function readRevisions(change: Change): Promise<Revisions> {
  const files = change.files.filter((file) => !file.setAside && file.hunks.length > 0);
  const results = await pLimit(PARALLEL_PARSES).map(files, (file) => readRevision(change, file));
  const doubtful = new Set(
    results.map((result) => ('reason' in result ? result.path : result.head?.hasErrors && result.head.path)),
  );
  return {
    revisions: results.flatMap((result) => ('reason' in result || !(result.base ?? result.head) ? [] : [result])),
    unparsed: results.filter((result) => 'reason' in result),
    unreadNames: new Set(files.filter(({ path }) => doubtful.has(path)).flatMap((file) => namesIn(file, 'added'))),
  };
}

async function readRevision(change: Change, file: FileDiff): Promise<Revision | UnparsedFile> {
  const [base, head] = await Promise.all([readSide(change, file, 'base'), readSide(change, file, 'head')]);
  if (base && 'reason' in base) return { ...base, path: file.path };
  if (head && 'reason' in head) return head;
  const removedLines = new Set(changedLines(file, 'removed').flatMap((line) => line.base ?? []));
  const addedLines = new Set(changedLines(file, 'added').flatMap((line) => line.head ?? []));
  return { base, head, removedLines, addedLines };
}

async function readSide(change: Change, file: FileDiff, side: Side): Promise<Version | UnparsedFile | undefined> {
  const path = pathOn(side, file);
  const text = file.modes[side] ? change.texts[side].get(path) : undefined;
  if (text === undefined || !languageOf(path)) return undefined;
  const lines = new Set(file.hunks.flatMap((hunk) => hunk.lines.flatMap((line) => line[side] ?? [])));
  return readVersion(path, text, { lines, names: new Set([...namesIn(file, 'removed'), ...namesIn(file, 'added')]) });
}

/** Signs such as `$` and `?` are part of a name in some languages, so each word is taken with and without them. */
function namesIn(file: FileDiff, kind: 'added' | 'removed'): string[] {
  return changedLines(file, kind).flatMap(({ text }) => [...tokensOf(text), ...(text.match(/[\w$#]+[?!=]?/g) ?? [])]);
}

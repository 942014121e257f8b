import type { Tie } from '../tally/citations.js';
import { capped, plural } from '../text.js';
import { type CodeFacts, codeFactSections } from './code/index.js';
import type { DroppedLines } from './dropped-lines.js';
import type { FileFact } from './files.js';
import { type ProjectFacts, projectFactSections } from './project/index.js';
import type { FactSection } from './section.js';

/** What code can tell about a change without a model. */
export interface Facts extends CodeFacts, ProjectFacts {
  files: FileFact[];
  droppedLines: DroppedLines[];
  /** Changed files among those that judge a change. Their base versions apply. */
  editedRules: string[];
  /** Changed scripts and settings behind a project check. Their head versions ran. */
  editedCheckInputs: string[];
}

const MAX_ITEMS = 40;

export function deletedFiles(facts: Facts): FileFact[] {
  return facts.files.filter((file) => file.status === 'deleted' && !file.setAside);
}

export function hasRemovals(facts: Facts): boolean {
  const { droppedLines, removedSymbols, removedTests, droppedColumns, droppedKeys } = facts;
  const kinds = [deletedFiles(facts), droppedLines, removedSymbols, removedTests, droppedColumns, droppedKeys];
  return kinds.some((kind) => kind.length > 0);
}

/** Lets a finding about a stale caller rest on the changed line that made it stale. */
export function tiesOf(facts: Facts): Tie[] {
  const tie = (side: 'base' | 'head', { path, line, references }: TiedFact): Tie[] =>
    references.map((from) => ({ from, to: { path, side, line } }));
  return [
    ...[...facts.removedSymbols, ...facts.movedSymbols].flatMap((symbol) => tie('base', symbol)),
    ...facts.droppedColumns.flatMap((column) => tie('head', { ...column, references: column.readers })),
    ...facts.removedFiles.flatMap((file) => tie('base', { ...file, line: 1 })),
    ...[...facts.changedSignatures, ...facts.callers].flatMap((symbol) => tie('head', symbol)),
  ];
}

interface TiedFact {
  path: string;
  line: number;
  references: Tie['from'][];
}

/** Every fact beyond the list of files, in words. */
export function factSections(facts: Facts): FactSection[] {
  const dropped = facts.droppedLines
    .toSorted((a, b) => b.count - a.count)
    .map(
      ({ path, line, endLine, count }) =>
        `${path}:${line}${endLine > line ? `-${endLine}` : ''} at the base (${plural(count, 'line')})`,
    );
  const sections = [
    {
      title: 'Deleted files',
      items: capped(
        deletedFiles(facts).map((file) => file.path),
        MAX_ITEMS,
      ),
    },
    { title: 'Lines dropped from kept files', items: capped(dropped, MAX_ITEMS) },
    ...codeFactSections(facts),
    ...projectFactSections(facts),
  ];
  return sections.filter((section) => section.items.length > 0);
}

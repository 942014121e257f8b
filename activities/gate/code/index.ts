import type { Change } from '../../../adapters/git/change.js';
import type { CheckProblem } from '../../../review/checks.js';
import { unique } from '../../../review/collections.js';
import { symbolFacts, usedFirst } from '../../../review/facts/code/answers.js';
import { type Comparison, compare } from '../../../review/facts/code/compare.js';
import { complexityProblems } from '../../../review/facts/code/complexity.js';
import type { CodeFacts } from '../../../review/facts/code/facts.js';
import { keywordOf, type LostFile, LostFileFinder } from '../../../review/facts/code/removed-files.js';
import { kindredExtensions } from '../../../review/facts/code/scoping.js';
import { newUnits, resemblances } from '../../../review/facts/code/similar.js';
import { questionsAbout } from '../../../review/facts/code/targets.js';
import { testFacts } from '../../../review/facts/code/tests.js';
import type { Policy } from '../../../review/settings/schema.js';
import { lostFileErrand, newcomerErrand, questionErrand, searchWordsFor, searchWordsForUnit } from './errands.js';
import { Head } from './head.js';
import { type Errand, runErrands } from './reading-list.js';
import { readRevisions } from './revisions.js';

type SearchedFacts = Omit<CodeFacts, keyof ReturnType<typeof testFacts> | 'unparsed'>;

/** The facts that syntax trees give about a change, and the functions that it made too complex. */
export async function inspectCode(
  change: Change,
  policy: Policy,
): Promise<{ facts: CodeFacts; complexity: CheckProblem[] }> {
  const { revisions, unparsed, unreadNames } = await readRevisions(change);
  const comparison = compare(revisions, unreadNames);
  const searched = await searchHead(change, comparison, new Head(change, policy.setAside));
  return {
    facts: { ...searched, ...testFacts(comparison), unparsed },
    complexity: complexityProblems(revisions, policy.maxComplexity),
  };
}

/** The facts that lie outside the diff. They share one search of the head and one reading of its files. */
async function searchHead(change: Change, comparison: Comparison, head: Head): Promise<SearchedFacts> {
  const questions = questionsAbout(comparison);
  const units = newUnits(comparison);
  const lost = lostFiles(change);
  const words = [
    ...lost.map(({ path }) => keywordOf(path)),
    ...questions.flatMap(searchWordsFor),
    ...units.flatMap(searchWordsForUnit),
  ];
  // Any kind of file may name a lost one. Only code of the same language uses a symbol.
  const extensions = lost.length > 0 ? [] : unique(change.files.flatMap(({ path }) => kindredExtensions(path)));
  const hits = await head.search(
    words,
    extensions.map((extension) => `:(icase)*${extension}`),
  );

  const paths = await head.paths();
  const addedPaths = new Set(change.files.filter(({ status }) => status === 'added').map(({ path }) => path));
  const oldPaths = paths.filter((path) => !addedPaths.has(path));
  const evidenceFor = await runErrands(
    head,
    new Map<object, Errand>([
      ...questions.map((question) => [question, questionErrand(question, hits, head)] as const),
      ...lost.map((file) => [file, lostFileErrand(file, hits)] as const),
      ...units.map((unit) => [unit, newcomerErrand(unit, oldPaths, hits, head)] as const),
    ]),
  );

  const finder = new LostFileFinder(paths, lost);
  return {
    ...symbolFacts(questions, evidenceFor, comparison.revisions),
    removedFiles: lost
      .map((file) => finder.describe(file, hits.get(keywordOf(file.path)) ?? [], evidenceFor(file)))
      .filter(({ renamedTo, referenceCount }) => !renamedTo || referenceCount > 0)
      .sort(usedFirst),
    similar: units.flatMap((unit) => resemblances(unit, evidenceFor(unit).readers, comparison)),
  };
}

function lostFiles({ files }: Change): LostFile[] {
  return files
    .filter(({ setAside }) => !setAside)
    .flatMap(({ path, oldPath, status }) => {
      if (oldPath) return [{ path: oldPath, renamedTo: path }];
      return status === 'deleted' ? [{ path }] : [];
    });
}

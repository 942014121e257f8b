import type { Change } from '../../../adapters/git/change.js';
import type { CheckProblem } from '../../../review/checks.js';
import { symbolFacts, usedFirst } from '../../../review/facts/code/answers.js';
import { type Comparison, compare } from '../../../review/facts/code/compare.js';
import { complexityProblems } from '../../../review/facts/code/complexity.js';
import type { CodeFacts } from '../../../review/facts/code/facts.js';
import { type LostFile, LostFileFinder } from '../../../review/facts/code/removed-files.js';
import { newUnits, resemblances } from '../../../review/facts/code/similar.js';
import { questionsAbout } from '../../../review/facts/code/targets.js';
import { testFacts } from '../../../review/facts/code/tests.js';
import type { Policy } from '../../../review/settings/schema.js';
import { investigate } from './errands.js';
import { Head } from './head.js';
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

/** The facts that lie outside the diff. */
async function searchHead(change: Change, comparison: Comparison, head: Head): Promise<SearchedFacts> {
  const questions = questionsAbout(comparison);
  const units = newUnits(comparison);
  const lost = lostFiles(change);
  const { evidenceFor, linesNaming } = await investigate(change, head, { questions, units, lost });
  const finder = new LostFileFinder(await head.paths(), lost);
  return {
    ...symbolFacts(questions, evidenceFor, comparison.revisions),
    removedFiles: lost
      .map((file) => finder.describe(file, linesNaming(file), evidenceFor(file)))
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

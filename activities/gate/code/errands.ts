import type { Change } from '../../../adapters/git/change.js';
import type { Match } from '../../../adapters/git/repository.js';
import { unique } from '../../../review/collections.js';
import type { Evidence } from '../../../review/facts/code/answers.js';
import { byNearnessTo, moduleName } from '../../../review/facts/code/modules.js';
import { keywordOf, type LostFile, mayImport } from '../../../review/facts/code/removed-files.js';
import { kindredExtensions, shareLanguage } from '../../../review/facts/code/scoping.js';
import { kinship, likelyFiles, type Unit, vocabularyOf } from '../../../review/facts/code/similar.js';
import type { Question, Target } from '../../../review/facts/code/targets.js';
import { isDistinctive, mentions, wordsOf } from '../../../review/facts/code/words.js';
import { isTest } from '../../../review/paths.js';
import type { Head } from './head.js';
import { type Errand, runErrands } from './reading-list.js';

const MAX_PARSED = { removal: 60, move: 30, signature: 30, callers: 10, lostFile: 30, newcomer: 4 };
const MAX_SOUGHT = { symbols: 300, files: 100, members: 4 };

type Hits = Map<string, Match[]>;

interface Subjects {
  questions: Question[];
  units: Unit[];
  lost: LostFile[];
}

interface Findings {
  evidenceFor: (subject: Question | Unit | LostFile) => Evidence;
  linesNaming: (file: LostFile) => Match[];
}

/** All subjects share one search of the head and one reading of its files. */
export async function investigate(change: Change, head: Head, subjects: Subjects): Promise<Findings> {
  const { units } = subjects;
  const questions = subjects.questions.filter(({ isMoot }) => !isMoot).slice(0, MAX_SOUGHT.symbols);
  const lost = subjects.lost.slice(0, MAX_SOUGHT.files);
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
  const addedPaths = new Set(change.files.filter(({ status }) => status === 'added').map(({ path }) => path));
  const oldPaths = (await head.paths()).filter((path) => !addedPaths.has(path));
  const errands = new Map<Question | Unit | LostFile, Errand>([
    ...questions.map((question) => [question, questionErrand(question, hits, head)] as const),
    ...lost.map((file) => [file, lostFileErrand(file, hits)] as const),
    ...units.map((unit) => [unit, newcomerErrand(unit, oldPaths, hits, head)] as const),
  ]);
  return {
    evidenceFor: await runErrands(head, errands),
    linesNaming: (file) => (errands.has(file) && hits.get(keywordOf(file.path))) || [],
  };
}

function searchWordsFor({ target }: Question): string[] {
  return [...keywordOfTarget(target), ...parentsOf(target)];
}

/** A member with a common name, such as `get`, is sought only where its owner is named. */
function keywordOfTarget({ name, owner, visibility }: Target): string[] {
  if (visibility === 'private') return [];
  return [owner && wordsOf(name).length < 2 ? owner : name];
}

/** The types that may go on providing a member that is gone. */
function parentsOf({ isGone, visibility, ownerSupertypes }: Target): string[] {
  return isGone && visibility !== 'private' ? ownerSupertypes : [];
}

function searchWordsForUnit({ members }: Unit): string[] {
  return members.filter(isDistinctive).slice(0, MAX_SOUGHT.members);
}

function questionErrand({ about, target, symbol }: Question, hits: Hits, head: Head): Errand {
  const keywords = keywordOfTarget(target);
  const users = pathsOf(keywords.flatMap((word) => hits.get(word) ?? []));
  const parents = pathsOf(
    parentsOf(target).flatMap((type) => hits.get(type)?.filter(({ text }) => declaresType(text, type)) ?? []),
  );
  const nearestFirst = (paths: string[]): string[] =>
    paths.filter((path) => shareLanguage(path, target.path)).sort(byNearnessTo(target.path));
  const first = [...(symbol.revision.head ? [target.path] : []), ...nearestFirst(parents)];
  const home = target.owner ?? moduleName(target.path);
  const rank = (path: string): number => Number(!mentions(head.text(path), home)) * 2 + Number(isTest(path));
  return {
    candidates: unique([...first, ...nearestFirst(users)]),

    maxParsed: MAX_PARSED[about],
    name: target.name,
    choose: (paths) => {
      const holders = paths.filter((path) => mentions(head.text(path), target.name));
      const ranks = new Map(holders.map((path) => [path, first.includes(path) ? -1 : rank(path)]));
      return holders.sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
    },
  };
}

function lostFileErrand({ path }: LostFile, hits: Hits): Errand {
  const matches = hits.get(keywordOf(path)) ?? [];
  return {
    candidates: pathsOf(matches.filter((match) => mayImport(path, match))).sort(byNearnessTo(path)),
    maxParsed: MAX_PARSED.lostFile,
    choose: (paths) => paths,
  };
}

function newcomerErrand(unit: Unit, oldPaths: readonly string[], hits: Hits, head: Head): Errand {
  const memberHits = new Map<string, number>();
  for (const path of searchWordsForUnit(unit).flatMap((word) => pathsOf(hits.get(word) ?? []))) {
    memberHits.set(path, (memberHits.get(path) ?? 0) + 1);
  }
  return {
    candidates: likelyFiles(unit, oldPaths, memberHits).slice(0, MAX_PARSED.newcomer * 5),

    maxParsed: MAX_PARSED.newcomer,
    needsOutline: true,
    choose: (paths) =>
      paths
        .map((path) => ({ path, kinship: kinship(unit, vocabularyOf(head.text(path))) }))
        .sort((a, b) => b.kinship - a.kinship)
        .map(({ path }) => path),
  };
}

function declaresType(line: string, type: string): boolean {
  return /\b(?:class|interface|module|trait|struct|record|type)\s+(?:\w+::)*(\w+)/.exec(line)?.[1] === type;
}

function pathsOf(matches: Match[]): string[] {
  return unique(matches.map(({ path }) => path));
}

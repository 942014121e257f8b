import type { Match } from '../../../adapters/git/repository.js';
import { unique } from '../../../review/collections.js';
import { byNearnessTo, moduleName } from '../../../review/facts/code/modules.js';
import { keywordOf, type LostFile, mayImport } from '../../../review/facts/code/removed-files.js';
import { shareLanguage } from '../../../review/facts/code/scoping.js';
import { kinship, likelyFiles, type Unit, vocabularyOf } from '../../../review/facts/code/similar.js';
import type { Question, Target } from '../../../review/facts/code/targets.js';
import { isDistinctive, mentions, wordsOf } from '../../../review/facts/code/words.js';
import { isTest } from '../../../review/paths.js';
import type { Head } from './head.js';
import type { Errand } from './reading-list.js';

const MAX_PARSED = { removal: 60, move: 30, signature: 30, callers: 10, lostFile: 30, newcomer: 4 };
const MEMBERS_SOUGHT = 4;

export type Hits = Map<string, Match[]>;

export function searchWordsFor({ about, target }: Question): string[] {
  return about === 'removal-with-owner' ? [] : [...keywordOfTarget(target), ...parentsOf(target)];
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

export function searchWordsForUnit({ members }: Unit): string[] {
  return members.filter(isDistinctive).slice(0, MEMBERS_SOUGHT);
}

export function questionErrand({ about, target, symbol }: Question, hits: Hits, head: Head): Errand {
  if (about === 'removal-with-owner') return { candidates: [], isSearchCut: false, maxParsed: 0, choose: () => [] };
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
    isSearchCut: keywords.some((word) => !hits.has(word)),
    maxParsed: MAX_PARSED[about],
    name: target.name,
    choose: (paths) => {
      const holders = paths.filter((path) => mentions(head.text(path), target.name));
      const ranks = new Map(holders.map((path) => [path, first.includes(path) ? -1 : rank(path)]));
      return holders.sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
    },
  };
}

export function lostFileErrand({ path }: LostFile, hits: Hits): Errand {
  const matches = hits.get(keywordOf(path));
  return {
    candidates: pathsOf(matches?.filter((match) => mayImport(path, match)) ?? []).sort(byNearnessTo(path)),
    isSearchCut: matches === undefined,
    maxParsed: MAX_PARSED.lostFile,
    choose: (paths) => paths,
  };
}

export function newcomerErrand(unit: Unit, oldPaths: readonly string[], hits: Hits, head: Head): Errand {
  const memberHits = new Map<string, number>();
  for (const path of searchWordsForUnit(unit).flatMap((word) => pathsOf(hits.get(word) ?? []))) {
    memberHits.set(path, (memberHits.get(path) ?? 0) + 1);
  }
  return {
    candidates: likelyFiles(unit, oldPaths, memberHits).slice(0, MAX_PARSED.newcomer * 5),
    isSearchCut: false,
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

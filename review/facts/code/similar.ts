import { basename } from 'node:path/posix';
import { overlap } from '../../collections.js';
import { isMigrationPath } from '../../migrations/paths.js';
import { isTest } from '../../paths.js';
import { anyOf } from '../../text.js';
import type { Comparison } from './compare.js';
import type { Resemblance } from './facts.js';
import { byNearnessTo, moduleName } from './modules.js';
import { type Definition, isCallable, type Outline } from './outline.js';
import { shareLanguage } from './scoping.js';
import { isInTests } from './symbols.js';
import { wordsOf } from './words.js';

const MAX_NEWCOMERS = 10;
const MAX_MATCHES = 2;
const MIN_SCORE = 0.35;
/** With fewer words than this, any two classes look alike. */
const MIN_VOCABULARY = 8;
const WEIGHTS = { name: 0.25, members: 0.35, vocabulary: 0.4 };
const KEYWORDS = new Set(
  `abstract and async await bool boolean break case catch class const def default else end err error export extends
  false final for from func function impl implements import int interface let mut new nil none not null number override
  param private protected pub public readonly return returns self static str string struct summary the this throw true
  try type use var void while`.split(/\s+/),
);

/** A class, or a file of functions. */
export interface Unit {
  name: string;
  path: string;
  supertypes: string[];
  members: string[];
  vocabulary: Set<string>;
}

/** The classes and modules that this change brings, the largest first. */
export function newUnits({ revisions, added }: Comparison): Unit[] {
  const isNew = new Set(added.map(({ file, name }) => `${file.path}\0${name}`));
  return revisions
    .flatMap(({ base, head }) => {
      if (head && isMigrationPath(head.path)) return [];
      const isAdded = (name: string): boolean => isNew.has(`${head?.path}\0${name}`);
      if (!head?.definitions.some(({ name }) => isAdded(name))) return [];
      const classes = classesOf(head).filter(({ name }) => isAdded(name));
      return [...classes, ...(base ? [] : moduleUnit(head).filter(({ members }) => members.some(isAdded)))];
    })
    .filter(({ vocabulary, members }) => vocabulary.size >= MIN_VOCABULARY && members.length > 0)
    .sort((a, b) => b.vocabulary.size - a.vocabulary.size)
    .slice(0, MAX_NEWCOMERS);
}

/** Files worth reading, the likeliest first: those with the unit's members in them, a like name, or the same folder. */
export function likelyFiles(unit: Unit, paths: readonly string[], memberHits: ReadonlyMap<string, number>): string[] {
  const words = new Set([...wordsOf(unit.name), ...wordsOf(moduleName(unit.path))]);
  const folder = unit.path.slice(0, unit.path.lastIndexOf('/') + 1);
  const hasLikeName = new RegExp(anyOf([...words]), 'i');
  const promise = (path: string): number => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const likeness = hasLikeName.test(name) ? overlap(words, new Set(wordsOf(name.replace(/\..*/, '')))) : 0;
    return likeness * 3 + (memberHits.get(path) ?? 0) + Number(path === folder + name);
  };
  const byNearness = byNearnessTo(unit.path);
  return paths
    .map((path) => ({ path, promise: promise(path) }))
    .filter(({ path, promise }) => promise > 0 && shareLanguage(path, unit.path) && !isTest(path))
    .sort((a, b) => b.promise - a.promise || byNearness(a.path, b.path))
    .map(({ path }) => path);
}

/** How much of the unit's vocabulary a file has, tempered by its size: a cheap guess at which files to parse. */
export function kinship(unit: Unit, vocabulary: ReadonlySet<string>): number {
  const shared = [...unit.vocabulary].filter((word) => vocabulary.has(word)).length;
  return shared / unit.vocabulary.size + overlap(unit.vocabulary, vocabulary);
}

export function resemblances(unit: Unit, files: Outline[], { added }: Comparison): Resemblance[] {
  const isNew = ({ name, path }: Unit): boolean =>
    added.some((symbol) => symbol.name === name && symbol.file.path === path);
  return (
    files
      .flatMap((file) => [...classesOf(file), ...(file.path === unit.path ? [] : moduleUnit(file))])
      // What it already builds on is no rival to it.
      .filter((other) => !isNew(other) && !unit.supertypes.includes(other.name))
      .map((other) => resemblance(unit, other))
      .filter(({ score }) => score >= MIN_SCORE)
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_MATCHES)
  );
}

export function vocabularyOf(text: string): Set<string> {
  return new Set(wordsOf(text).filter((word) => word.length > 2 && !KEYWORDS.has(word)));
}

function resemblance(unit: Unit, other: Unit): Resemblance {
  const wordOverlap = (a: string[], b: string[]): number =>
    overlap(new Set(a.flatMap(wordsOf)), new Set(b.flatMap(wordsOf)));
  const score =
    WEIGHTS.name * wordOverlap([unit.name], [other.name]) +
    WEIGHTS.members * wordOverlap(unit.members, other.members) +
    WEIGHTS.vocabulary * overlap(unit.vocabulary, other.vocabulary);
  return {
    name: unit.name,
    path: unit.path,
    to: { name: other.name, path: other.path },
    score: Math.round(score * 100) / 100,
    sharedMembers: unit.members.filter((member) => other.members.includes(member)),
  };
}

function classesOf(file: Outline): Unit[] {
  return file.definitions
    .filter(({ kind, line }) => (kind === 'class' || kind === 'module') && !isInTests(file, line))
    .flatMap((container) => {
      const members = file.definitions.filter(
        ({ owner, kind }) => owner === container.name && (kind === 'method' || kind === 'field'),
      );
      return members.length > 0 ? [unitOf(container.name, file, members, container)] : [];
    });
}

function moduleUnit(file: Outline): Unit[] {
  const functions = file.definitions.filter((each) => isCallable(each) && !each.owner && !isInTests(file, each.line));
  const isMostlyFunctions = functions.length > file.definitions.filter(({ kind }) => kind === 'method').length;
  const name = /\.go$/.test(file.path) ? basename(file.path, '.go') : moduleName(file.path);
  return isMostlyFunctions ? [unitOf(name, file, functions)] : [];
}

function unitOf(name: string, { path }: Outline, members: Definition[], container?: Definition): Unit {
  const text = [container, ...members].map((definition) => definition?.text).join('\n');
  return {
    name,
    path,
    supertypes: container?.supertypes ?? [],
    members: [...new Set(members.map((member) => member.name))],
    vocabulary: vocabularyOf(text),
  };
}

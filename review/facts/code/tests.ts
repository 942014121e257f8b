import { basename } from 'node:path/posix';
import { groupBy, overlap, unique } from '../../collections.js';
import { clip, oneLine } from '../../text.js';
import type { Comparison, Pair, RevisedSymbol } from './compare.js';
import type { ChangedAssertion, CodeFacts, SkippedTest } from './facts.js';
import { moduleName } from './modules.js';
import { covers, type Excerpt, isContainer, isTestCode, type Version } from './outline.js';
import { isInTests } from './symbols.js';
import { fingerprint, tokensOf, wordsOf } from './words.js';

const MAX_TEXT_LENGTH = 200;
const MAX_SUBJECTS = 5;
/** Below this, a new assertion is no edit of the one that went. */
const MIN_LIKENESS = 0.25;
const MAX_REPLACEMENTS_TRIED = 20;

export function testFacts(
  comparison: Comparison,
): Pick<CodeFacts, 'removedTests' | 'skippedTests' | 'changedAssertions'> {
  const pairs = [...comparison.kept, ...comparison.renamed];
  return {
    removedTests: comparison.removed
      .filter(({ kind }) => kind === 'test')
      .map(({ name, file, nameLine }) => ({ name, path: file.path, line: nameLine })),
    skippedTests: [...newMarks(comparison, pairs, 'focused'), ...newMarks(comparison, pairs, 'skipped')],
    changedAssertions: changedAssertions(comparison, pairs),
  };
}

function newMarks({ revisions, added }: Comparison, pairs: Pair[], how: SkippedTest['how']): SkippedTest[] {
  const marksOf = (file?: Version): Excerpt[] => (how === 'skipped' ? file?.skips : file?.focuses) ?? [];
  const countIn = (symbol?: RevisedSymbol): number =>
    marksOf(symbol?.file).filter(({ line }) => symbol && holds(symbol, line)).length;
  const formerSelves = new Map(pairs.map(({ before, after }) => [after, before]));
  const symbolsByFile = groupBy([...formerSelves.keys(), ...added], ({ file }) => file);
  return revisions.flatMap(({ base, head, addedLines }) => {
    if (!head) return [];
    return marksOf(head)
      .filter(({ line }) => addedLines.has(line))
      .flatMap(({ line, text }) => {
        const holder = innermostAt(line, symbolsByFile.get(head) ?? []);
        const isNew = holder
          ? governsTests(holder) && countIn(holder) > countIn(formerSelves.get(holder))
          : marksOf(head).length > marksOf(base).length;
        return isNew
          ? [{ name: holder?.name ?? basename(head.path), path: head.path, line, how, text: shown(text) }]
          : [];
      });
  });
}

function innermostAt(line: number, symbols: RevisedSymbol[]): RevisedSymbol | undefined {
  return symbols.filter((symbol) => holds(symbol, line)).sort((a, b) => b.line - a.line)[0];
}

/** A skip in a mere helper stops no test until one calls it. */
function governsTests(symbol: RevisedSymbol): boolean {
  return isTestCode(symbol) || isContainer(symbol) || /^(set_?up|before|pytestmark)/i.test(symbol.name);
}

function holds(symbol: RevisedSymbol, line: number): boolean {
  return symbol.definitions.some((definition) => covers(definition, line));
}

function changedAssertions(comparison: Comparison, pairs: Pair[]): ChangedAssertion[] {
  const subjectsOf = subjectFinder(comparison, pairs);
  const newNames = new Map(comparison.renamed.map(({ before, after }) => [before.name, after.name]));
  const asAtHead = (text: string): string => essence(text.replace(/\w+/g, (word) => newNames.get(word) ?? word));
  const arrivals = new Set(
    comparison.added
      .flatMap((symbol) => (symbol.kind === 'test' ? assertionsIn(symbol) : []))
      .map(({ text }) => essence(text)),
  );
  return pairs
    .filter(({ before, after }) => before.kind === 'test' && before.text !== after.text)
    .flatMap(({ before, after }) => {
      const [old, current] = [assertionsIn(before), assertionsIn(after)];
      const lost = leftOver(old, current, asAtHead, essence).filter(({ text }) => !arrivals.has(asAtHead(text)));
      const subjects = lost.length > 0 ? subjectsOf(before) : [];
      if (subjects.length === 0) return [];
      const gained = leftOver(current, old, essence, asAtHead);
      return lost.map((assertion): ChangedAssertion => {
        const replacement = takeLikest(assertion, gained);
        const place = replacement
          ? { path: after.file.path, line: replacement.line }
          : { path: before.file.path, line: assertion.line };
        return { name: after.name, ...place, ...difference(assertion.text, replacement?.text), subjects };
      });
    });
}

function assertionsIn(test: RevisedSymbol): Excerpt[] {
  return test.file.assertions.filter(({ line }) => holds(test, line));
}

/** An assertion without its layout, quotes and trailing commas. */
function essence(text: string): string {
  return text
    .replace(/\s+/g, '')
    .replace(/["`]/g, "'")
    .replace(/[,;](?=[)\]}])/g, '');
}

/** Those of `items` that `others` do not account for, one for one. */
function leftOver(
  items: Excerpt[],
  others: Excerpt[],
  keyOf: (text: string) => string,
  otherKeyOf: (text: string) => string,
): Excerpt[] {
  const stock = groupBy(others, ({ text }) => otherKeyOf(text));
  return items.filter(({ text }) => !stock.get(keyOf(text))?.pop());
}

function takeLikest(assertion: Excerpt, candidates: Excerpt[]): Excerpt | undefined {
  const print = fingerprint(assertion.text);
  const scores = candidates.slice(0, MAX_REPLACEMENTS_TRIED).map(({ text }) => overlap(print, fingerprint(text)));
  const best = Math.max(...scores);
  return best >= MIN_LIKENESS ? candidates.splice(scores.indexOf(best), 1)[0] : undefined;
}

/** Long assertions are shown from just before the place where they part. */
function difference(beforeText: string, afterText: string | undefined): Pick<ChangedAssertion, 'before' | 'after'> {
  if (afterText === undefined) return { before: shown(beforeText) };
  const [before, after] = [oneLine(beforeText), oneLine(afterText)];
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const from = (text: string): string => (shared > MAX_TEXT_LENGTH * 0.75 ? `…${text.slice(shared - 40)}` : text);
  return { before: shown(from(before)), after: shown(from(after)) };
}

function shown(text: string): string {
  return clip(oneLine(text), MAX_TEXT_LENGTH);
}

/** Finds the changed code that a test names, or else the changed files that its own file is named after or imports. */
function subjectFinder({ revisions, removed, added }: Comparison, pairs: Pair[]): (test: RevisedSymbol) => string[] {
  const edited = pairs.filter(({ before, after }) => before.text !== after.text).map(({ before }) => before);
  const changed = [...edited, ...removed, ...added].filter(({ file, nameLine }) => !isInTests(file, nameLine));
  const names = new Set(changed.map(({ name }) => name));
  const sources = revisions.flatMap(({ head }) => (head && !isInTests(head, 0) ? [head.path] : []));
  const sourcesByTopic = groupBy(sources, (path) => topicOf(moduleName(path)));
  return ({ text, file }) => {
    const named = unique(tokensOf(text)).filter((token) => names.has(token));
    if (named.length > 0) return named.slice(0, MAX_SUBJECTS);
    const imported = file.imports.flatMap(({ module, name }) => [moduleName(module), name ?? '']);
    const topics = [basename(file.path).replace(/\.\w+$/, ''), ...imported].map(topicOf).filter(Boolean);
    const isCodeChanged = (path: string): boolean =>
      path !== file.path || changed.some((symbol) => symbol.file === file);
    return unique(topics.flatMap((topic) => sourcesByTopic.get(topic) ?? []))
      .filter(isCodeChanged)
      .slice(0, MAX_SUBJECTS);
  };
}

function topicOf(name: string): string {
  return wordsOf(name)
    .filter((word) => !/^(tests?|spec|unittest)$/.test(word))
    .join('');
}

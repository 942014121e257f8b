import { basename } from 'node:path/posix';
import { groupBy, overlap, unique } from '../../collections.js';
import type { Comparison, Pair, RevisedSymbol } from './compare.js';
import { brief, contrast } from './excerpts.js';
import type { ChangedAssertion, CodeFacts, SkippedTest } from './facts.js';
import { moduleName } from './modules.js';
import { type Excerpt, isContainer, isTestCode, type Mark, type Version } from './outline.js';
import { isInTests } from './symbols.js';
import { isDistinctive, mentions, tokensOf, wordsOf } from './words.js';

const MAX_SUBJECTS = 5;
/** Below this, a new assertion is no edit of the one that went. */
const MIN_LIKENESS = 0.3;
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
  const marksOf = (file?: Version): Mark[] => (how === 'skipped' ? file?.skips : file?.focuses) ?? [];
  const marksIn = finderOf(marksOf);
  const formerSelves = new Map(pairs.map(({ before, after }) => [after, before]));
  const symbolsByFile = groupBy([...formerSelves.keys(), ...added], ({ file }) => file);
  return revisions.flatMap(({ base, head, addedLines }) => {
    const marks = marksOf(head).filter(({ line }) => addedLines.has(line));
    if (!head || marks.length === 0) return [];
    const holders = holdersByLine(symbolsByFile.get(head) ?? []);
    return marks
      .map((mark) => ({ ...mark, holder: holders.get(mark.line) }))
      .filter(({ holder, isConditional }) => {
        if (!holder) return marksOf(head).length > marksOf(base).length;
        const before = formerSelves.get(holder);
        // A new test that needs some platform takes no cover away.
        return governsTests(holder) && (before ? marksIn(holder).length > marksIn(before).length : !isConditional);
      })
      .map(({ holder, line, text }) => ({
        name: holder?.name ?? basename(head.path),
        path: head.path,
        line,
        how,
        text: brief(text),
      }));
  });
}

/** The innermost symbol at each line. */
function holdersByLine(symbols: RevisedSymbol[]): Map<number, RevisedSymbol> {
  const outerFirst = symbols.toSorted((a, b) => a.line - b.line || b.endLine - a.endLine);
  return new Map(outerFirst.flatMap((symbol) => linesIn(symbol).map((line) => [line, symbol])));
}

/** Finds those of a file's excerpts that begin within a symbol. */
function finderOf(excerptsOf: (file: Version) => Excerpt[]): (symbol: RevisedSymbol) => Excerpt[] {
  const indexes = new Map<Version, Map<number, Excerpt[]>>();
  return (symbol) => {
    const byLine = indexes.get(symbol.file) ?? groupBy(excerptsOf(symbol.file), ({ line }) => line);
    indexes.set(symbol.file, byLine);
    return linesIn(symbol).flatMap((line) => byLine.get(line) ?? []);
  };
}

function linesIn({ definitions }: RevisedSymbol): number[] {
  return unique(
    definitions.flatMap(({ line, endLine }) =>
      Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset),
    ),
  );
}

/** A skip in a mere helper stops no test until one calls it. */
function governsTests(symbol: RevisedSymbol): boolean {
  return isTestCode(symbol) || isContainer(symbol) || /^(set_?up|before|pytestmark)/i.test(symbol.name);
}

function changedAssertions(comparison: Comparison, pairs: Pair[]): ChangedAssertion[] {
  const assertionsIn = finderOf(({ assertions }) => assertions);
  const subjectsOf = subjectFinder(comparison, pairs);
  const newNames = new Map(
    comparison.renamed
      .filter(({ before }) => !isTestCode(before))
      .map(({ before, after }) => [before.name, after.name]),
  );
  const asAtHead = (text: string): string => essence(text.replace(/\w+/g, (word) => newNames.get(word) ?? word));
  const arrivals = new Set(
    comparison.added
      .flatMap((symbol) => (symbol.kind === 'test' ? assertionsIn(symbol) : []))
      .map(({ text }) => essence(text)),
  );
  return pairs
    .filter(({ before, after }) => before.kind === 'test' && before.text !== after.text)
    .flatMap(({ before, after }) => {
      const [all, allNow] = [assertionsIn(before), assertionsIn(after)];
      const [old, current] = [leftOver(all, allNow, essence, essence), leftOver(allNow, all, essence, essence)];
      const lost = leftOver(old, current, asAtHead, essence).filter(({ text }) => !arrivals.has(asAtHead(text)));
      const subjects = lost.length > 0 ? subjectsOf(before) : [];
      if (subjects.length === 0) return [];
      const gained = leftOver(current, old, essence, asAtHead);
      return lost.map((assertion): ChangedAssertion => {
        const replacement = takeLikest(assertion, gained);
        const place = replacement
          ? { path: after.file.path, line: replacement.line }
          : { path: before.file.path, line: assertion.line };
        return {
          name: after.name,
          ...place,
          ...(replacement ? contrast(assertion.text, replacement.text) : { before: brief(assertion.text) }),
          subjects,
        };
      });
    });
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
  const tokens = new Set(tokensOf(assertion.text));
  const scores = candidates
    .slice(0, MAX_REPLACEMENTS_TRIED)
    .map(({ text }) => overlap(tokens, new Set(tokensOf(text))));
  const best = Math.max(...scores);
  return best >= MIN_LIKENESS ? candidates.splice(scores.indexOf(best), 1)[0] : undefined;
}

/** Finds the changed code that a test names, or else the changed files that its own file is named after or imports. */
function subjectFinder({ revisions, removed, added }: Comparison, pairs: Pair[]): (test: RevisedSymbol) => string[] {
  const edited = pairs.filter(({ before, after }) => before.text !== after.text).map(({ before }) => before);
  const changed = [...edited, ...removed, ...added].filter(({ file, nameLine }) => !isInTests(file, nameLine));
  const byName = groupBy(
    changed.filter(({ kind }) => kind !== 'module' && kind !== 'constructor'),
    ({ name }) => name,
  );
  const sources = revisions.flatMap(({ head }) => (head && !isInTests(head, 0) ? [head.path] : []));
  const sourcesByTopic = groupBy(sources, (path) => topicOf(moduleName(path)));
  return ({ text, file }) => {
    // A member's name is often a common word, so the test's file has to know its owner too.
    const isKnown = ({ name, owner }: RevisedSymbol): boolean =>
      !owner || isDistinctive(name) || mentions(file.text, owner) || topicOf(owner) === topicOf(moduleName(file.path));
    const named = unique(tokensOf(text)).filter((token) => byName.get(token)?.some(isKnown));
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

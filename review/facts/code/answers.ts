import { isTest } from '../../paths.js';
import { linesOf } from '../../text.js';
import type { Revision } from './compare.js';
import { brief, contrast } from './excerpts.js';
import type { CodeFacts, Reference, References } from './facts.js';
import { byNearnessTo, importsFile } from './modules.js';
import { covers, isCallable, isContainer, type Reader, touches, type Use } from './outline.js';
import { importsIn, Lookup, usesIn } from './resolve/index.js';
import { scopingOf } from './scoping.js';
import { isInTests, symbolFact } from './symbols.js';
import type { Question } from './targets.js';

const MAX_REFERENCES = 20;

/** The files of the head that were read for one question. */
export interface Evidence {
  readers: Reader[];
  isSearchCut: boolean;
}

type SymbolFacts = Pick<CodeFacts, 'removedSymbols' | 'movedSymbols' | 'changedSignatures' | 'callers'>;

export function symbolFacts(
  questions: Question[],
  evidenceFor: (question: Question) => Evidence,
  revisions: Revision[],
): SymbolFacts {
  const addedLines = new Map(revisions.map(({ head, addedLines }) => [head?.path, addedLines]));
  const facts: SymbolFacts = { removedSymbols: [], movedSymbols: [], changedSignatures: [], callers: [] };
  for (const question of questions) {
    const { readers, isSearchCut } = evidenceFor(question);
    const lookup = new Lookup(question.target, readers, isSearchCut);
    if (question.about === 'removal' && lookup.isDefinedElsewhere) continue;
    const found = readers.flatMap((file) =>
      referencesAt(file, linesThatAnswer(question, lookup, file, addedLines.get(file.path))),
    );
    record(facts, question, ranked(found, question.target.path, isSearchCut && !question.isMoot));
  }
  facts.removedSymbols.sort(usedFirst);
  facts.changedSignatures.sort(usedFirst);
  return facts;
}

export function usedFirst(a: References, b: References): number {
  return Math.sign(b.referenceCount) - Math.sign(a.referenceCount);
}

export function referencesAt(file: Pick<Reader, 'path' | 'text'>, lines: number[]): Reference[] {
  const texts = lines.length > 0 ? linesOf(file.text) : [];
  return [...new Set(lines)].map((line) => reference(file.path, line, texts[line - 1] ?? ''));
}

export function reference(path: string, line: number, text: string): Reference {
  return { path, line, text: brief(text) };
}

export function ranked(found: Reference[], origin: string, isSearchCut: boolean): References {
  const byNearness = byNearnessTo(origin);
  const sorted = found.toSorted(
    (a, b) => Number(isTest(a.path)) - Number(isTest(b.path)) || byNearness(a.path, b.path) || a.line - b.line,
  );
  return { references: sorted.slice(0, MAX_REFERENCES), referenceCount: found.length, isSearchCut };
}

function record(facts: SymbolFacts, question: Question, references: References): void {
  const fact = { ...symbolFact(question.symbol), ...references };
  const isUsed = references.referenceCount > 0;
  if (question.about === 'removal' && (isUsed || isMissed(question))) {
    facts.removedSymbols.push(question.renamedTo ? { ...fact, renamedTo: question.renamedTo } : fact);
  } else if (question.about === 'signature') {
    const isPublic = fact.isPublic || question.before.startsWith('public ');
    facts.changedSignatures.push({ ...fact, isPublic, ...contrast(question.before, question.after) });
  } else if (question.about === 'move' && isUsed) {
    const { file, owner } = question.to;
    facts.movedSymbols.push({ ...fact, to: { path: file.path, ...(owner ? { owner } : {}) } });
  } else if (question.about === 'callers' && isUsed) facts.callers.push(fact);
}

/** A test's helper or a private variable is worth a line only while something still uses it. */
function isMissed({ symbol }: Question): boolean {
  if (isInTests(symbol.file, symbol.nameLine)) return false;
  return isCallable(symbol) || isContainer(symbol) || symbolFact(symbol).isPublic;
}

function linesThatAnswer(
  question: Question,
  lookup: Lookup,
  file: Reader,
  added: ReadonlySet<number> = new Set(),
): number[] {
  const { about, symbol, target } = question;
  const lineOf = ({ line }: { line: number }): number => line;
  const isExport = ({ line }: Use): boolean =>
    file.definitions.some(({ kind, nameLine }) => kind === 'export' && nameLine === line);
  if (about === 'callers') {
    const isRecursion = (use: Use): boolean => file.path === target.path && covers(symbol, use.line);
    return usesIn(lookup, file)
      .filter((use) => !isRecursion(use) && !isExport(use))
      .map(lineOf);
  }
  if (about === 'signature') {
    const isTouched = ({ line, call }: Use): boolean => added.has(line) || (call !== undefined && touches(call, added));
    return usesIn(lookup, file)
      .filter((use) => !isTouched(use) && !isExport(use))
      .map(lineOf);
  }
  if (isStillProvided(question, lookup)) return [];
  const uses = usesIn(lookup, file).filter(({ call }) => target.kind !== 'constructor' || call?.argumentCount);
  return [...(target.kind === 'constructor' ? [] : importsIn(lookup, file)), ...uses].map(lineOf);
}

/** Whether the users of a symbol that left its place now get another, by inheritance or by an import. */
function isStillProvided({ about, symbol, target }: Question, lookup: Lookup): boolean {
  const { head } = symbol.revision;
  if (target.kind === 'constructor') return target.ownerSupertypes.length > 0 || !head;
  if (lookup.isDefinedElsewhere) return true;
  if (target.owner) return target.overrides || lookup.mayBeInherited;
  if (!head) return false;
  const { passesImportsOn, unit } = scopingOf(head.path);
  const isImported = head.imports.some(
    ({ module, local }) => local === target.name && !importsFile(module, head.path, head.path),
  );
  if (passesImportsOn && isImported) return true;
  const isExported = head.definitions.some(({ name, kind }) => name === target.name && kind === 'export');
  return about === 'move' && unit === 'file' && (isExported || head.imports.some(({ name }) => name === '*'));
}

import { groupBy } from '../../collections.js';
import { isTest } from '../../paths.js';
import type { SymbolFact } from './facts.js';
import {
  covers,
  type Definition,
  importOf,
  isCallable,
  isContainer,
  isTestCode,
  type Outline,
  type Visibility,
} from './outline.js';
import { scopingOf } from './scoping.js';

const WIDEST_FIRST: Visibility[] = ['public', 'internal', 'private'];

interface FileIndex {
  byName: Map<string | undefined, Definition[]>;
  testCode: Definition[];
}

const INDEXES = new WeakMap<Outline, FileIndex>();

/** A name in one file, with all that declare it there: overloads, prototypes and exports. */
export interface CodeSymbol<File extends Outline = Outline> extends Definition {
  file: File;
  definitions: Definition[];
}

export function symbolsOf<File extends Outline>(file: File): CodeSymbol<File>[] {
  const groups = groupBy(file.definitions, (definition) => symbolKey(file.path, definition));
  return [...groups.values()].flatMap((definitions) => {
    const own = definitions.filter(({ kind }) => kind !== 'export');
    const main =
      own.find(({ kind }) => kind !== 'variable') ?? own[0] ?? definitions.find(({ name }) => importOf(file, name));
    if (!main) return [];
    const visibility = WIDEST_FIRST.find((wanted) => definitions.some((each) => each.visibility === wanted));
    const text = own.map((each) => each.text).join('\n');
    return [{ ...main, file, definitions, text, visibility: visibility ?? main.visibility }];
  });
}

export function symbolKey(path: string, symbol: Pick<Definition, 'name' | 'owner' | 'kind'>): string {
  const isApart = symbol.kind === 'field' && scopingOf(path).separateFields;
  return [symbol.owner, symbol.name, isApart, isTestCode(symbol)].join('\0');
}

/** The same for a C function's prototype and its definition, and for the parts of a reopened Ruby class. */
export function programKey(symbol: CodeSymbol): string {
  const { path } = symbol.file;
  const isShared =
    scopingOf(path).unit === 'program' &&
    symbol.visibility !== 'private' &&
    !isTestCode(symbol) &&
    symbol.name !== 'main';
  return `${isShared ? '' : path}\0${symbolKey(path, symbol)}`;
}

/** A C declaration that promises a definition elsewhere. */
export function isPrototype(path: string, definition: Pick<Definition, 'kind' | 'text'>): boolean {
  if (!scopingOf(path).languages.includes('c')) return false;
  const { text } = definition;
  return isCallable(definition)
    ? text.endsWith(';') && !/=\s*(default|delete|0)\s*;$/.test(text)
    : text.startsWith('extern ');
}

/** True for a line of a test, or of the helpers that lie among tests. */
export function isInTests(file: Outline, line: number): boolean {
  return isTest(file.path) || indexOf(file).testCode.some((definition) => covers(definition, line));
}

export function typeNamed(file: Outline, name: string | undefined): Definition | undefined {
  return indexOf(file).byName.get(name)?.find(isContainer);
}

/** These are asked once for each symbol, so a scan of the definitions would be quadratic. */
function indexOf(file: Outline): FileIndex {
  const index = INDEXES.get(file) ?? {
    byName: groupBy<Definition, string | undefined>(file.definitions, ({ name }) => name),
    testCode: file.definitions.filter(isTestCode),
  };
  INDEXES.set(file, index);
  return index;
}

export function signaturesOf(symbol: CodeSymbol): NonNullable<Definition['signature']>[] {
  return symbol.definitions.filter(isCallable).flatMap(({ signature }) => signature ?? []);
}

export function symbolFact(symbol: CodeSymbol): SymbolFact {
  const { name, owner, kind, file, nameLine, visibility } = symbol;
  const container = indexOf(file).byName.get(owner) ?? [];
  const isReachable = container.length === 0 || container.some((definition) => definition.visibility === 'public');
  const isPublic = visibility === 'public' && isReachable && !isInTests(file, nameLine);
  return { name, ...(owner ? { owner } : {}), kind, path: file.path, line: nameLine, isPublic };
}

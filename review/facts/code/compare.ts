import { groupBy, overlap } from '../../collections.js';
import { isTest, languageOf } from '../../paths.js';
import { isCallable, isContainer, isTestCode, type Version } from './outline.js';
import { shareLanguage } from './scoping.js';
import { type CodeSymbol, isPrototype, programKey, symbolKey, symbolsOf, typeNamed } from './symbols.js';
import { fingerprint, isDistinctive, mentions } from './words.js';

/** How alike two bodies must be for one to count as the other, moved or renamed. */
const LIKENESS = { moved: 0.4, renamed: 0.6, strict: 0.8 };
/** A smaller fingerprint, such as a getter's, is like too many others to follow between files. */
const MIN_FINGERPRINT = 20;
const NEARBY_LINES = 10;
const MAX_COMPARISONS = 30_000;
const MIN_ALLOWANCE = 10;

/** A changed source file. */
export interface Revision {
  base?: Version;
  head?: Version;
  removedLines: ReadonlySet<number>;
  addedLines: ReadonlySet<number>;
}

export interface RevisedSymbol extends CodeSymbol<Version> {
  revision: Revision;
}

export interface Pair {
  before: RevisedSymbol;
  after: RevisedSymbol;
}

/** What became of each symbol of the changed files. */
export interface Comparison {
  revisions: Revision[];
  /** Under the same name, in the same place or another. */
  kept: Pair[];
  renamed: Pair[];
  removed: RevisedSymbol[];
  added: RevisedSymbol[];
}

/** `unreadNames` are the words that the change adds where the parser may have missed a declaration. */
export function compare(revisions: Revision[], unreadNames: ReadonlySet<string>): Comparison {
  const symbolsOn = (side: 'base' | 'head'): RevisedSymbol[] =>
    revisions.flatMap((revision) => {
      const file = revision[side];
      return file ? symbolsOf(file).map((symbol) => ({ ...symbol, revision })) : [];
    });
  const matcher = new Matcher(symbolsOn('base'), symbolsOn('head'));
  // Types go first, so that the members of a renamed type are found under its new name.
  for (const isDue of [isContainer, (): boolean => true]) {
    matcher.matchInPlace(isDue);
    matcher.matchMoves(isDue);
    matcher.matchRenames(isDue);
  }
  const fates = groupBy(matcher.pairs, ({ before }) => programKey(before));
  const isPromise = (symbol: RevisedSymbol): boolean => isPrototype(symbol.file.path, symbol);
  // A prototype shares the fate of its function, but cannot stand in for it.
  const livesOn = (symbol: RevisedSymbol): boolean =>
    fates.get(programKey(symbol))?.some(({ after }) => isPromise(symbol) || !isPromise(after)) ?? false;
  return {
    revisions,
    kept: matcher.pairs.filter(({ before, after }) => before.name === after.name || before.kind === 'constructor'),
    renamed: matcher.pairs.filter(
      ({ before, after }) => before.name !== after.name && before.kind !== 'constructor' && !isServedOnDemand(before),
    ),
    removed: [...matcher.lost].filter(
      (symbol) =>
        isSurelyGone(symbol) && !isServedOnDemand(symbol) && !unreadNames.has(symbol.name) && !livesOn(symbol),
    ),
    added: [...matcher.gained],
  };
}

type Pool = (before: RevisedSymbol) => RevisedSymbol[];
type Filter = (symbol: RevisedSymbol) => boolean;

class Matcher {
  readonly pairs: Pair[] = [];
  readonly lost: Set<RevisedSymbol>;
  readonly gained: Set<RevisedSymbol>;
  private readonly newOwners = new Map<string | undefined, string>();
  private readonly fingerprints = new Map<RevisedSymbol, Set<string>>();

  constructor(base: RevisedSymbol[], head: RevisedSymbol[]) {
    this.lost = new Set(base);
    this.gained = new Set(head);
  }

  matchInPlace(isDue: Filter): void {
    const heads = new Map([...this.gained].map((symbol) => [placeKey(symbol, symbol.owner), symbol]));
    for (const before of [...this.lost].filter(isDue)) {
      const after = heads.get(placeKey(before, before.owner)) ?? heads.get(placeKey(before, this.ownerAtHead(before)));
      if (after && this.gained.has(after)) this.pair(before, after);
    }
  }

  matchMoves(isDue: Filter): void {
    const pools = [this.pooledBy(({ name }) => name), this.pooledBy(({ name, owner }) => `${owner}\0${name}`)];
    this.matchBest(isDue, pools, (before, after) => {
      const isSameOwner = this.ownerAtHead(before) === after.owner;
      const isKnownByName = before.owner !== undefined || isContainer(before) || isDistinctive(before.name);
      const isRegrouped = isTestCode(before) && before.revision === after.revision;
      if (before.name !== after.name) return undefined;
      if (!isSameOwner && !isTestCode(before)) return this.barForNewOwner(before, after);
      return (isSameOwner && isKnownByName) || isRegrouped ? 0 : LIKENESS.moved;
    });
  }

  matchRenames(isDue: Filter): void {
    const pools = [this.pooledBy(({ kind }) => kind), this.pooledBy(({ revision }) => revision)];
    const twinsOf = this.pooledBy(
      (symbol) => `${placeKey({ ...symbol, name: '' }, symbol.owner)}\0${withoutName(symbol)}`,
    );
    this.matchBest(isDue, pools, (before, after) => {
      const { size } = this.fingerprintOf(before);
      if (before.kind !== after.kind || size < 2) return undefined;
      const isInPlace =
        before.revision === after.revision && (isTestCode(before) || this.ownerAtHead(before) === after.owner);
      if (size >= MIN_FINGERPRINT) return isInPlace ? LIKENESS.renamed : LIKENESS.strict;
      // Of two new fields with one type, nothing tells which is the old one.
      const isUnambiguous = isTestCode(before) || twinsOf(after).length === 1;
      const isNear = Math.abs(before.line - after.line) <= NEARBY_LINES;
      return isInPlace && isNear && isUnambiguous ? LIKENESS.strict : undefined;
    });
  }

  /** Many classes have a small `name` or `size`. Another's is the same member only if it inherits or succeeds this one. */
  private barForNewOwner(before: RevisedSymbol, after: RevisedSymbol): number | undefined {
    const { head } = before.revision;
    const oldOwner = head && typeNamed(head, before.owner);
    const isSucceeded = typeNamed(before.file, before.owner) && !oldOwner && after.owner !== undefined;
    if (isDistinctive(before.name) || isSucceeded) return 0;
    const isPulledUp = oldOwner?.supertypes.includes(after.owner ?? '');
    return isPulledUp || this.fingerprintOf(before).size >= MIN_FINGERPRINT ? LIKENESS.moved : undefined;
  }

  private pooledBy(keyOf: (symbol: RevisedSymbol) => unknown): Pool {
    const groups = groupBy(this.gained, keyOf);
    return (before) => groups.get(keyOf(before)) ?? [];
  }

  /**
   * Pairs the likest first. Each symbol draws on the widest of `pools` that the budget allows, or else on its exact
   * copies. `barFor` gives the likeness that a pair needs, or nothing when it cannot be one.
   */
  private matchBest(
    isDue: Filter,
    pools: Pool[],
    barFor: (before: RevisedSymbol, after: RevisedSymbol) => number | undefined,
  ): void {
    const due = [...this.lost].filter(isDue);
    if (due.length === 0) return;
    const allowance = Math.max(MIN_ALLOWANCE, MAX_COMPARISONS / due.length);
    const copiesOf = this.pooledBy(withoutName);
    const candidatesFor = (before: RevisedSymbol): RevisedSymbol[] =>
      pools.map((pool) => pool(before)).find(({ length }) => length <= allowance) ??
      copiesOf(before).slice(0, allowance);
    const offers = due.flatMap((before) =>
      candidatesFor(before).flatMap((after) => {
        const bar = mayBecome(before, after) ? barFor(before, after) : undefined;
        if (bar === undefined) return [];
        const likeness = overlap(this.fingerprintOf(before), this.fingerprintOf(after));
        return likeness >= bar ? [{ before, after, likeness }] : [];
      }),
    );
    for (const { before, after } of offers.sort((a, b) => b.likeness - a.likeness)) {
      // Copies in several files may merge into one.
      const isFree = this.gained.has(after) || (before.name === after.name && before.revision !== after.revision);
      if (this.lost.has(before) && isFree) this.pair(before, after);
    }
  }

  private fingerprintOf(symbol: RevisedSymbol): Set<string> {
    const print = this.fingerprints.get(symbol) ?? fingerprint(withoutName(symbol));
    this.fingerprints.set(symbol, print);
    return print;
  }

  private ownerAtHead({ owner }: RevisedSymbol): string | undefined {
    return this.newOwners.get(owner) ?? owner;
  }

  private pair(before: RevisedSymbol, after: RevisedSymbol): void {
    this.pairs.push({ before, after });
    this.lost.delete(before);
    this.gained.delete(after);
    if (isContainer(before) && before.name !== after.name) this.newOwners.set(before.name, after.name);
  }
}

function placeKey(symbol: RevisedSymbol, owner: string | undefined): string {
  const { base, head } = symbol.revision;
  const name = symbol.kind === 'constructor' ? '' : symbol.name;
  return [base?.path, head?.path, symbolKey(symbol.file.path, { kind: symbol.kind, name, owner })].join('\0');
}

/** A C++ test named `Suite.Case` is written as `TEST(Suite, Case)`. */
function withoutName({ name, text }: RevisedSymbol): string {
  const written = text.includes(name) ? name : name.slice(name.lastIndexOf('.') + 1);
  return /^\w+$/.test(written)
    ? text.replace(/\w+/g, (word) => (word === written ? '_' : word))
    : text.replaceAll(written || name, '_');
}

function mayBecome(before: RevisedSymbol, after: RevisedSymbol): boolean {
  return (
    isCallable(before) === isCallable(after) &&
    isTestCode(before) === isTestCode(after) &&
    (before.kind === 'export') === (after.kind === 'export') &&
    shareLanguage(before.file.path, after.file.path) &&
    (isTestCode(before) || isTest(before.file.path) || !isTest(after.file.path))
  );
}

/** Python keeps a deprecated name alive through a `__getattr__` that lists it. */
function isServedOnDemand({ name, owner, revision }: RevisedSymbol): boolean {
  if (!revision.head?.text.includes('__getattr__')) return false;
  const hook = revision.head.definitions.find((other) => other.name === '__getattr__' && other.owner === owner);
  return mentions(hook?.text ?? '', name);
}

/** A slip of the parser must not read as a removal, so the diff has to agree. An assigned attribute is a member too. */
function isSurelyGone({ name, nameLine, owner, revision }: RevisedSymbol): boolean {
  const { head, removedLines } = revision;
  if (!head) return true;
  if (!removedLines.has(nameLine)) return false;

  const canAssignMembers = ['python', 'javascript'].includes(languageOf(head.path) ?? '');
  const body = canAssignMembers ? (typeNamed(head, owner)?.text ?? '') : '';
  return !body.includes(`self.${name} = `) && !body.includes(`this.${name} = `);
}

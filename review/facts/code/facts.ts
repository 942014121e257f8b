import type { SymbolKind } from './outline.js';

/** A line of the head. */
export interface Reference {
  path: string;
  line: number;
  text: string;
}

export interface References {
  /** The first few: production code before tests, near files before far ones. */
  references: Reference[];
  /** How many were found, before the cap. */
  referenceCount: number;
  /** True when more files hold the name than were read, so that the count is a lower bound. */
  isSearchCut: boolean;
}

export interface SymbolFact {
  name: string;
  /** The class or type of which it is a member. */
  owner?: string;
  kind: SymbolKind;
  path: string;
  line: number;
  isPublic: boolean;
}

/** Placed at the base. */
export interface RemovedSymbol extends SymbolFact, References {
  renamedTo?: string;
}

/** Placed at the base. Its references still look for it there. */
export interface MovedSymbol extends SymbolFact, References {
  to: { path: string; owner?: string };
}

/** Placed at the head. Its references are those that the change did not touch. */
export interface ChangedSignature extends SymbolFact, References {
  before: string;
  after: string;
}

/** Placed at the head. */
export interface CalledFunction extends SymbolFact, References {}

export interface RemovedFile extends References {
  path: string;
  renamedTo?: string;
}

export interface TestFact {
  name: string;
  path: string;
  line: number;
}

export interface SkippedTest extends TestFact {
  /** A focused test switches off all the others. */
  how: 'skipped' | 'focused';
  text: string;
}

/** Its line is at the head, or at the base when the assertion is gone. */
export interface ChangedAssertion extends TestFact {
  before: string;
  after?: string;
  /** The changed symbols or files that the test names. */
  subjects: string[];
}

export interface Resemblance {
  name: string;
  path: string;
  to: { name: string; path: string };
  /** From 0 to 1. */
  score: number;
  sharedMembers: string[];
}

export interface UnparsedFile {
  path: string;
  reason: 'broken' | 'too-large';
}

export interface CodeFacts {
  removedSymbols: RemovedSymbol[];
  movedSymbols: MovedSymbol[];
  changedSignatures: ChangedSignature[];
  removedFiles: RemovedFile[];
  /** Placed at the base. */
  removedTests: TestFact[];
  skippedTests: SkippedTest[];
  changedAssertions: ChangedAssertion[];
  similar: Resemblance[];
  callers: CalledFunction[];
  unparsed: UnparsedFile[];
}

import type { FileStatus } from '../../diff.js';
import type { Framework } from '../../migrations/operation.js';

export interface MigrationFact {
  path: string;
  status: FileStatus;
  /** `other` was not read. */
  framework: Framework | 'other';
  /** What its new statements destroy, redefine or lock. */
  risks: { line: number; text: string }[];
}

export interface Reader {
  path: string;
  line: number;
  /** False when the name matches but nothing shows that it means the same thing. */
  isCertain: boolean;
}

export interface Readers {
  /** The most telling few, at the head. */
  readers: Reader[];
  readerCount: number;
}

/** A dropped or renamed column, or a whole table, at the line of the migration that does it. */
export interface DroppedColumn extends Readers {
  table: string;
  column?: string;
  renamedTo?: string;
  path: string;
  line: number;
}

export interface DroppedKey extends Readers {
  /** With its parents, joined by dots. */
  key: string;
  renamedTo?: string;
  /** The files that lost it. */
  paths: string[];
}

/** `from` is absent for an added dependency and `to` for a removed one. Any version is `*`. */
export interface DependencyChange {
  path: string;
  name: string;
  from?: string;
  to?: string;
}

/** Changed files that have the same owners. Any one of them can approve. */
export interface Ownership {
  owners: string[];
  paths: string[];
}

export interface ProjectFacts {
  migrations: MigrationFact[];
  droppedColumns: DroppedColumn[];
  droppedKeys: DroppedKey[];
  dependencies: DependencyChange[];
  owners: Ownership[];
}

import type { Loss } from '../replay.js';
import type { Code } from './code.js';
import type { Catalog } from './names.js';

/** One place where code spells the name of something lost. */
export interface Mention {
  loss: Loss;
  code: Code;
  offset: number;
  word: string;
  catalog: Catalog;
}

/**
 * - `query`: SQL or a mapping names it, so the database is asked for it.
 * - `member`: it is used through an object, which works unless the head defines a stand-in.
 * - `stand-in`: such a definition, as a method or a mapping to another name.
 * - `possible`: nothing says what it belongs to.
 */
export type Usage = 'query' | 'member' | 'stand-in' | 'possible';

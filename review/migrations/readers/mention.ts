import type { Loss } from '../replay.js';
import type { Code } from './code.js';
import { type Catalog, stemOf } from './names.js';

/**
 * - `query`: SQL or a mapping names it, so the database is asked for it.
 * - `member`: it is used through a row or a model, which works only if the head defines a stand-in.
 * - `stray`: a rare name is used on an object that could be a row.
 * - `stand-in`: a method, an alias or a mapping to another column answers to the name.
 * - `created`: the code makes a table of this name for itself.
 * - `possible`: nothing says what it belongs to.
 */
export type Usage = 'query' | 'member' | 'stray' | 'stand-in' | 'created' | 'possible';

const CONTEXT_LENGTH = 120;

/** One place where code spells the name of something lost. */
export interface Mention {
  loss: Loss;
  /** The stem of the lost table, or of the lost column's. */
  table: string;
  code: Code;
  offset: number;
  word: string;
  /** The text next to `word`. */
  before: string;
  after: string;
  catalog: Catalog;
}

export function mentionOf(loss: Loss, code: Code, match: RegExpExecArray, catalog: Catalog): Mention {
  const { 0: word, index: offset } = match;
  const end = offset + word.length;
  const [before, after] = [code.before(offset, CONTEXT_LENGTH), code.text.slice(end, end + CONTEXT_LENGTH)];
  return { loss, table: stemOf(loss.table), code, offset, word, before, after, catalog };
}

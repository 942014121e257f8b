import pLimit from 'p-limit';
import type { Change } from '../../../adapters/git/change.js';
import type { Match, Search } from '../../../adapters/git/repository.js';
import { MAX_SOURCE_LENGTH, readUses } from '../../../adapters/syntax/index.js';
import { groupBy, unique } from '../../../review/collections.js';
import type { Reader } from '../../../review/facts/code/outline.js';
import { mentions } from '../../../review/facts/code/words.js';
import { setAsideReason } from '../../../review/facts/set-aside.js';
import { globMatcher } from '../../../review/paths.js';
import { anyOf } from '../../../review/text.js';
import { PARALLEL_PARSES } from './revisions.js';

/** Git scans a file once for each literal. Past this many, one alternation is faster. */
const MAX_LITERALS = 16;
/** A longer line is minified or data. */
const MAX_LINE_LENGTH = 1_000;
const OPENING_LENGTH = 1_000;

/** The files of the head beyond the change, without those that are set aside. */
export class Head {
  private readonly texts: Map<string, string>;
  private readonly setAside: Map<string, boolean>;
  private readonly isSetAsideBySettings: (path: string) => boolean;

  constructor(
    private readonly change: Change,
    setAsideGlobs: readonly string[],
  ) {
    this.texts = new Map(change.texts.head);
    this.setAside = new Map(change.files.map(({ path, setAside }) => [path, setAside !== undefined]));
    this.isSetAsideBySettings = globMatcher(setAsideGlobs);
  }

  async paths(): Promise<string[]> {
    return [...(await this.change.repository.tree(this.change.head)).keys()];
  }

  /** The lines that hold each word, from one pass of `git grep`. */
  async search(wanted: readonly string[], paths: readonly string[]): Promise<Map<string, Match[]>> {
    const words = unique(wanted).filter((word) => /^[^\n\0]+$/.test(word));
    const matches = await this.change.repository.search(this.change.head, { ...patternsFor(words), paths });
    const found = new Map(words.map((word): [string, Match[]] => [word, []]));
    const byFirstToken = groupBy(words, (word) => /\w+/.exec(word)?.[0] ?? '');
    for (const match of matches) {
      if (match.text.length > MAX_LINE_LENGTH || this.isSetAside(match.path)) continue;
      const candidates = unique(['', ...(match.text.match(/\w+/g) ?? [])]).flatMap(
        (token) => byFirstToken.get(token) ?? [],
      );
      for (const word of candidates) if (mentions(match.text, word)) found.get(word)?.push(match);
    }
    return found;
  }

  async load(paths: readonly string[]): Promise<void> {
    const missing = unique(paths).filter((path) => !this.texts.has(path) && !this.isSetAside(path));
    for (const [path, text] of await this.change.repository.read(this.change.head, missing)) {
      this.texts.set(path, text);
      this.setAside.set(path, this.looksSetAside(path, text.slice(0, OPENING_LENGTH)));
    }
  }

  /** The text of a loaded file, or nothing when it is set aside or too large. */
  text(path: string): string {
    const text = this.texts.get(path) ?? '';
    return this.isSetAside(path) || text.length > MAX_SOURCE_LENGTH ? '' : text;
  }

  /** Parses loaded files, each for the uses of its names. */
  async parse(names: Map<string, string[]>, wholeOutlines: ReadonlySet<string>): Promise<Map<string, Reader>> {
    const readers = await pLimit(PARALLEL_PARSES).map(names, ([path, own]) =>
      readUses(path, this.text(path), unique(own), wholeOutlines.has(path)),
    );
    return new Map(readers.map((reader) => [reader.path, reader]));
  }

  private isSetAside(path: string): boolean {
    const isSetAside = this.setAside.get(path) ?? this.looksSetAside(path);
    this.setAside.set(path, isSetAside);
    return isSetAside;
  }

  private looksSetAside(path: string, opening?: string): boolean {
    const untouched = { path, status: 'changed' as const, modes: {}, hunks: [] };
    return setAsideReason(untouched, { opening }, this.isSetAsideBySettings) !== undefined;
  }
}

function patternsFor(words: string[]): Pick<Search, 'patterns' | 'as'> {
  if (words.length <= MAX_LITERALS) return { patterns: words, as: 'words' };
  // A boundary in front as well would keep the matcher from skipping ahead.
  return { patterns: [`${anyOf(words)}([^[:alnum:]_]|$)`], as: 'regex' };
}

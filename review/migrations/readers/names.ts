import { unique } from '../../collections.js';
import type { Table } from '../replay.js';

const EVERYDAY_NAME =
  /^((created|updated|deleted|expires)_(at|on|by)|(first|last|full|display|user|file)_name|is_\w+|\w+_(id|type))$/;

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+\d*(?![a-z])|[A-Z]?[^A-Z_\s-]+/g) ?? []).map((word) => word.toLowerCase());
}

/** The same for `user_stories`, `UserStory` and `userstory`. */
export function stemOf(name: string): string {
  const word = name
    .toLowerCase()
    .replace(/_/g, '')
    .replace(/people$/, 'person');
  return /(ies?|y)$/.test(word) ? word.replace(/(ies?|y)$/, 'y') : word.replace(/(?<=..)[es]{1,4}$/, '');
}

function pascalCase(name: string): string {
  return wordsOf(name)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('');
}

/** As written, and as ORMs spell it: `legacy_id`, `legacyId`, `LegacyId`, `LegacyID`, `LEGACY_ID`. */
function spellingsOf(name: string): string[] {
  const pascal = pascalCase(name);
  const snake = wordsOf(name).join('_');
  const camel = pascal.charAt(0).toLowerCase() + pascal.slice(1);
  return unique([
    name,
    snake,
    snake.toUpperCase(),
    camel,
    pascal,
    pascal.replace(/(Id|Url)$/, (end) => end.toUpperCase()),
  ]);
}

/** With the name of Eloquent's accessor for it. */
export function columnSpellings(column: string): string[] {
  return [...spellingsOf(column), `get${pascalCase(column)}Attribute`];
}

/** A table's name in the singular too, which is its model's. */
export function tableSpellings(table: string): string[] {
  const singulars = [
    table.replace(/ies$/, 'y'),
    table.replace(/s$/, ''),
    table.replace(/(?<=[sxh])es$/, ''),
    table.replace(/people$/, 'person'),
  ];
  return unique([table, ...singulars].flatMap(spellingsOf));
}

/** The tables at the head and the lost ones, each by its stem. */
export class Catalog {
  private readonly columns = new Map<string, Set<string>>();
  private readonly everyColumn: Set<string>;

  constructor(tables: readonly Table[]) {
    for (const { name, columns } of tables) {
      const known = this.columns.get(stemOf(name)) ?? [];
      this.columns.set(stemOf(name), new Set([...known, ...[...columns.keys()].map(stemOf)]));
    }
    this.everyColumn = new Set([...this.columns.values()].flatMap((columns) => [...columns]));
  }

  /** The table that an identifier ends in, as `currentUser` does in `users`. */
  tableNamedBy(identifier: string): string | undefined {
    const words = wordsOf(identifier);
    return words.map((_, first) => stemOf(words.slice(first).join(''))).find((stem) => this.columns.has(stem));
  }

  /** Whether `table` is known to exist without `column`. */
  lacks(table: string, column: string): boolean {
    return this.columns.get(table)?.has(stemOf(column)) === false;
  }

  has(table: string, column: string): boolean {
    return this.columns.get(table)?.has(stemOf(column)) === true;
  }

  /** A name of several words that no table has any more: whatever reads it is likely to mean the lost column. */
  isRare(column = ''): boolean {
    const words = wordsOf(column);
    return words.length > 1 && !EVERYDAY_NAME.test(words.join('_')) && !this.everyColumn.has(stemOf(column));
  }
}

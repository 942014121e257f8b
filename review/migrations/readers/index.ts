import { groupBy, unique } from '../../collections.js';
import { rankReaders } from '../../facts/project/readers.js';
import type { DroppedColumn, Reader } from '../../facts/project/types.js';
import { isTest } from '../../paths.js';
import type { Framework } from '../operation.js';
import type { Loss, Table } from '../replay.js';
import { Code } from './code.js';
import { columnUsage } from './columns.js';
import { mentionOf, type Usage } from './mention.js';
import { isRemapped } from './models.js';
import { Catalog, columnSpellings, stemOf, tableSpellings } from './names.js';
import { tableUsage } from './tables.js';

/**
 * Where a member of an object is likely to be a row's. The browser's code only sees what a framework passes on, and in
 * a compiled language it is the field's mapping or query that reads the column.
 */
const HOLDS_ROWS: Record<Framework, RegExp> = {
  sql: /(?<!\.(rs|go|java|kt|scala|cs|swift|c|cc|cpp|h|sh|xml))$/,
  rails: /\.(rb|rake|erb|haml|slim|jbuilder)$/,
  django: /\.(py|html|txt|j2|jinja2?)$/,
  laravel: /\.php$/,
};

interface Sighting {
  path: string;
  line: number;
  usage: Usage;
}

/** Collects, file by file, the code that still uses what was lost. */
export class ReaderSearch {
  private readonly catalog: Catalog;
  private readonly lossesBySpelling: Map<string, { loss: Loss }[]>;
  private readonly sightings: Map<Loss, Sighting[]>;
  private readonly anySpelling: RegExp;
  private readonly remappedModels = new Set<string>();

  constructor(losses: readonly Loss[], tables: readonly Table[]) {
    this.catalog = new Catalog([...tables, ...losses.map(({ table }) => ({ name: table, columns: new Map() }))]);
    this.sightings = new Map(losses.map((loss) => [loss, []]));
    const spelled = losses.flatMap((loss) =>
      (loss.column ? columnSpellings(loss.column) : tableSpellings(loss.table)).map((word) => ({ word, loss })),
    );
    this.lossesBySpelling = groupBy(spelled, ({ word }) => word);
    const words = [...this.lossesBySpelling.keys()].filter((word) => /^[\p{L}\d_ -]+$/u.test(word));
    // Django joins the parts of a lookup with two underscores.
    this.anySpelling = new RegExp(`(?<![A-Za-z0-9]|[^_]_)(?:${words.join('|') || '(?!)'})(?![A-Za-z0-9]|_[^_])`, 'g');
  }

  /** A file that holds none of these cannot be a reader. */
  clues(): string[] {
    const cluesTo = ({ table, column }: Loss): string[] =>
      column && this.catalog.isRare(column) ? columnSpellings(column) : tableSpellings(table);
    return unique([...this.sightings.keys()].flatMap(cluesTo));
  }

  add(path: string, source: string): void {
    if (source.search(this.anySpelling) < 0) return;
    const code = new Code(path, source);
    for (const model of code.declarations.filter(isRemapped)) this.remappedModels.add(stemOf(model.name));
    for (const match of code.text.matchAll(this.anySpelling)) {
      if (code.isInTests(match.index)) break;
      for (const { loss } of this.lossesBySpelling.get(match[0]) ?? []) {
        const usage = (loss.column ? columnUsage : tableUsage)(mentionOf(loss, code, match, this.catalog));
        if (usage) this.sightings.get(loss)?.push({ path, line: code.lineAt(match.index), usage });
      }
    }
  }

  results(): DroppedColumn[] {
    return [...this.sightings].map(([loss, sightings]) => {
      const { framework, ...dropped } = loss;
      return { ...dropped, ...rankReaders(this.readersAmong(sightings, loss)) };
    });
  }

  private readersAmong(sightings: Sighting[], loss: Loss): Reader[] {
    const usages = new Set(sightings.filter(({ path }) => !isTest(path)).map(({ usage }) => usage));
    const isServed = usages.has('stand-in') || this.hasOtherSource(loss);
    // Where the name also labels other data, an unknown object may well hold that.
    const isOnRow = (usage: Usage): boolean => usage === 'member' || (usage === 'stray' && !usages.has('possible'));
    const isCertain = ({ usage, path }: Sighting): boolean =>
      !usages.has('created') && (usage === 'query' || (isOnRow(usage) && HOLDS_ROWS[loss.framework].test(path)));
    return sightings
      .filter(({ usage }) => usage === 'query' || (usage !== 'stand-in' && !isServed))
      .map((sighting) => ({ path: sighting.path, line: sighting.line, isCertain: isCertain(sighting) }));
  }

  /** The model of the table's name maps to another table, or a money library serves `price` from `price_cents`. */
  private hasOtherSource({ table, column, framework }: Loss): boolean {
    if (framework === 'django') return false;
    return (
      this.remappedModels.has(stemOf(table)) ||
      (framework === 'rails' && this.catalog.has(stemOf(table), `${column}_cents`))
    );
  }
}

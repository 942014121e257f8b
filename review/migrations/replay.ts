import { groupBy } from '../collections.js';
import type { Migration } from './migration.js';
import type { Framework, Step } from './operation.js';
import { seriesOf } from './paths.js';

/** A table or column that the change drops or renames, and that nothing after it brings back. */
export interface Loss {
  table: string;
  column?: string;
  renamedTo?: string;
  framework: Framework;
  path: string;
  line: number;
}

export interface Table {
  name: string;
  /** Lower-case name to spelling. Only those that some migration or dump names. */
  columns: Map<string, string>;
}

type Origin = Pick<Loss, 'framework' | 'path' | 'line'> & { isNew: boolean };

/** Runs each series of migrations on paper. Returns what the new steps lose, and the tables that are left. */
export function replay(migrations: readonly Migration[]): { losses: Loss[]; tables: Table[] } {
  const schemas = [...groupBy(migrations, ({ path }) => seriesOf(path)).values()].map((series) => {
    const schema = new Schema();
    for (const { path, framework, steps } of series) {
      for (const { step, line, isNew } of steps) schema.apply(step, { framework, path, line, isNew });
    }
    return schema;
  });
  return {
    losses: schemas.flatMap((schema) => schema.netLosses()),
    tables: schemas.flatMap((schema) => [...schema.tables.values()]),
  };
}

function keyOf(table: string, column?: string): string {
  return (column ? `${table}.${column}` : table).toLowerCase();
}

class Schema {
  readonly tables = new Map<string, Table>();
  private readonly losses = new Map<string, Loss>();
  /** Names that the change itself brings in, such as the spare table of a rebuild. To lose one loses nothing. */
  private readonly transient = new Set<string>();
  private readonly lostTables = new Map<string, { table: Table; origin: Origin }>();

  apply(step: Step, origin: Origin): void {
    const table = this.tables.get(keyOf(step.table)) ?? { name: step.table, columns: new Map() };
    this.tables.set(keyOf(step.table), table);
    const renamedTo = 'to' in step ? step.to : undefined;
    if (step.kind === 'create-table') this.createTable(step.table, step.columns, origin);
    if (step.kind === 'drop-table' || step.kind === 'rename-table') this.loseTable(table, origin, renamedTo);
    if (step.kind === 'rename-table') this.createTable(step.to, [...table.columns.values()], origin);
    if (step.kind === 'drop-column' || step.kind === 'rename-column')
      this.loseColumn(table, step.column, origin, renamedTo);
    if (step.kind === 'add-column' || step.kind === 'rename-column')
      this.addColumn(table, renamedTo ?? step.column, origin);
  }

  /** A lost table stands for its columns. */
  netLosses(): Loss[] {
    return [...this.losses.values()].filter(({ table, column }) => !column || !this.losses.has(keyOf(table)));
  }

  private createTable(name: string, columns: string[] | undefined, origin: Origin): void {
    const table: Table = { name, columns: new Map() };
    this.tables.set(keyOf(name), table);
    const predecessor = this.losses.has(keyOf(name)) ? this.lostTables.get(keyOf(name)) : undefined;
    // A table that is built anew under its old name, as SQLite requires, loses the columns that the new one lacks.
    if (predecessor && columns?.length && origin.framework === 'sql') {
      for (const column of predecessor.table.columns.values()) this.loseColumn(table, column, predecessor.origin);
    }
    this.gain(keyOf(name), origin);
    for (const column of columns ?? []) this.addColumn(table, column, origin);
  }

  private loseTable(table: Table, origin: Origin, renamedTo?: string): void {
    this.tables.delete(keyOf(table.name));
    this.lostTables.set(keyOf(table.name), { table, origin });
    this.lose({ table: table.name, renamedTo }, origin);
  }

  private addColumn(table: Table, column: string, origin: Origin): void {
    table.columns.set(column.toLowerCase(), column);
    this.gain(keyOf(table.name, column), origin);
  }

  private loseColumn(table: Table, column: string, origin: Origin, renamedTo?: string): void {
    table.columns.delete(column.toLowerCase());
    this.lose({ table: table.name, column, renamedTo }, origin);
  }

  private gain(key: string, { isNew }: Origin): void {
    if (!this.losses.delete(key) && isNew) this.transient.add(key);
  }

  private lose(what: Pick<Loss, 'table' | 'column' | 'renamedTo'>, { isNew, ...where }: Origin): void {
    const key = keyOf(what.table, what.column);
    if (!this.transient.delete(key) && isNew) this.losses.set(key, { ...what, ...where });
  }
}

import { groupBy } from '../collections.js';
import { lineFinder } from '../facts/project/source.js';
import { oneLine } from '../text.js';
import { sqlOperations, tableActedOn } from './frameworks/sql.js';
import { forwardStatements } from './frameworks/sql-statements.js';
import type { Migration } from './migration.js';

export interface Statement {
  path: string;
  line: number;
  /** On one line, without comments. */
  sql: string;
}

export interface Hazard {
  path: string;
  line: number;
  text: string;
  /** Set when the statement fails or destroys data whatever the table's size. The others only hold a lock. */
  remedy?: string;
}

/** Squawk's rules that matter for live data. The rest are style. */
const RULES: Record<string, Pick<Hazard, 'text' | 'remedy'>> = {
  'adding-required-field': {
    text: 'adds a NOT NULL column without a default, which fails if the table has rows',
    remedy: 'Give the column a default, or add it as nullable and fill it first.',
  },
  'ban-concurrent-index-creation-in-transaction': {
    text: 'builds an index concurrently inside a transaction, which PostgreSQL refuses',
    remedy: 'Build the index outside the transaction.',
  },
  'ban-drop-database': { text: 'drops a database', remedy: 'Do that by hand, outside the migrations.' },
  'ban-truncate-cascade': {
    text: 'truncates with CASCADE, which also empties every table that refers to this one',
    remedy: 'Name each table to empty.',
  },
  'require-concurrent-index-creation': { text: 'blocks writes while it builds an index (no CONCURRENTLY)' },
  'constraint-missing-not-valid': { text: 'blocks writes while it checks a constraint (no NOT VALID)' },
  'disallowed-unique-constraint': { text: 'blocks reads and writes while it builds a unique index' },
  'adding-not-nullable-field': { text: 'sets NOT NULL, which locks the table for a scan and fails on any null' },
  'adding-field-with-default': { text: 'rewrites the table under a lock to fill a new column' },
  'changing-column-type': { text: 'may rewrite the table under a lock to change a type' },
};

const TRANSACTION = /^(begin|start transaction|commit|rollback)( transaction| work)?$/i;
const LINTED = /^(alter table|create (unique )?index|truncate|drop database) /i;
const TEMPLATE_SLOT = /\$\{[^}]{1,100}\}|\{\{[^}]{1,100}\}\}|(?<=\s):"?\w+"?(?=\.)/g;

/** The new statements that act on tables with live data, among the transaction statements around them. */
export function statementsToLint(migrations: readonly Migration[], atBase: readonly Migration[]): Statement[] {
  const keyOf = (sql: string): string => sql.replace(/\s/g, '').toLowerCase();
  const old = new Set(atBase.flatMap(statementsOf).map(({ sql }) => keyOf(sql)));
  const live = onLiveData(migrations.flatMap(statementsOf)).filter(
    ({ sql }) => !old.has(keyOf(sql)) || TRANSACTION.test(sql),
  );
  return [...groupBy(live, ({ path }) => path)]
    .filter(([, statements]) => statements.some(({ sql }) => LINTED.test(sql)))
    .flatMap(([path, statements]) => [...statements, { path, line: 0, sql: 'COMMIT' }]);
}

export function hazardOf(rule: string, { path, line }: Statement): Hazard | undefined {
  return RULES[rule] && { path, line, ...RULES[rule] };
}

function statementsOf({ path, text, framework }: Migration): Statement[] {
  if (framework !== 'sql') return [];
  const lineAt = lineFinder(text);
  return forwardStatements(text).map((piece) => ({
    path,
    line: lineAt(piece.at),
    sql: oneLine(piece.text).replace(TEMPLATE_SLOT, 'slot'),
  }));
}

/** Leaves out what acts on a table that an earlier statement created or emptied. */
function onLiveData(statements: Statement[]): Statement[] {
  const withoutRows = new Set<string | undefined>();
  const hasNoRows = (table: string | undefined): boolean => withoutRows.has(table?.toLowerCase());
  return statements.filter(({ sql }) => {
    const isKept = TRANSACTION.test(sql) || (LINTED.test(sql) && !hasNoRows(tableActedOn(sql)));
    for (const step of sqlOperations(sql)) {
      if (step.kind === 'create-table' || step.kind === 'empty-table') withoutRows.add(step.table.toLowerCase());
      if (step.kind === 'rename-table' && hasNoRows(step.table)) withoutRows.add(step.to.toLowerCase());
    }
    return isKept;
  });
}

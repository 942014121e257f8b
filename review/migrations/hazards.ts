import { lineFinder } from '../facts/project/source.js';
import { oneLine } from '../text.js';
import { tableActedOn } from './frameworks/sql.js';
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
  const emptyTables = tablesWithoutRows(migrations);
  const isLinted = ({ sql }: Statement): boolean =>
    LINTED.test(sql) &&
    !old.has(keyOf(sql)) &&
    (/^truncate/i.test(sql) || !emptyTables.has(tableActedOn(sql)?.toLowerCase()));
  return migrations.flatMap((migration) => {
    const statements = statementsOf(migration).filter(
      (statement) => isLinted(statement) || TRANSACTION.test(statement.sql),
    );
    return statements.some(isLinted) ? [...statements, { path: migration.path, line: 0, sql: 'COMMIT' }] : [];
  });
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

/** Those that the change creates or empties, under every name that it gives them. */
function tablesWithoutRows(migrations: readonly Migration[]): Set<string | undefined> {
  const tables = new Set<string | undefined>();
  for (const { step } of migrations.flatMap(({ steps }) => steps)) {
    if (step.kind === 'create-table' || step.kind === 'empty-table') tables.add(step.table.toLowerCase());
    if (step.kind === 'rename-table' && tables.has(step.table.toLowerCase())) tables.add(step.to.toLowerCase());
  }
  return tables;
}

import type { CheckProblem } from '../../review/checks.js';
import type { FileDiff, Side } from '../../review/diff.js';
import type { DroppedColumn, MigrationFact } from '../../review/facts/project/types.js';
import { type Migration, markNewSteps, parseMigrations } from '../../review/migrations/migration.js';
import { migrationKind } from '../../review/migrations/paths.js';
import { migrationFacts, migrationProblems } from '../../review/migrations/report.js';
import type { Policy } from '../../review/settings/schema.js';
import { someOf } from '../../review/text.js';
import type { Change } from '../git/change.js';
import { findDropped } from './dropped.js';
import { findHazards } from './postgres.js';

export interface MigrationReport {
  migrations: MigrationFact[];
  droppedColumns: DroppedColumn[];
  problems: CheckProblem[];
  /** Why a part of the check could not run. */
  notRun?: string;
}

/** `files` are the migrations among the changed files. */
export async function reportOn(change: Change, files: FileDiff[], { database }: Policy): Promise<MigrationReport> {
  const parseOn = (side: Side): Migration[] =>
    parseMigrations([...change.texts[side]].filter(([path]) => migrationKind(path)));
  const base = parseOn('base');
  const head = markNewSteps(parseOn('head'), base);
  const [droppedColumns, { hazards, notRun }] = await Promise.all([
    findDropped(change, head),
    findHazards(change, { base, head }, database),
  ]);
  const unread = files.filter(
    ({ path, status, setAside }) => setAside && status !== 'deleted' && !change.texts.head.has(path),
  );
  const unreadReason = `${someOf(unread.map(({ path }) => path))} is too large or not UTF-8 text. Split or convert it.`;
  return {
    migrations: migrationFacts(files, head, hazards),
    droppedColumns,
    problems: migrationProblems(droppedColumns, hazards),
    notRun: unread.length > 0 ? unreadReason : notRun,
  };
}

import { basename, dirname } from 'node:path/posix';
import { isTest, languageOf } from '../paths.js';
import type { Framework } from './operation.js';

const MIGRATION_FOLDER = /(^|\/)([\w-]*migrat(e|ions?)[\w-]*|changelogs?|evolutions|flyway|drizzle|alembic)\//i;
const VERSIONED_SQL =
  /(^|\/)([VU]\d[\d._]*__|\d{3,}[_-])[^/]*\.sql$|[._](up|down)\.sql$|(^|\/)(deploy|revert)\/[^/]+\.sql$/i;
const UNDO =
  /(^|\/)(down|downgrades?|rollbacks?|revert|undo|verify)\/|(^|[/._-])(down|rollback|undo)\.sql$|(^|\/)U\d[\d._]*__/i;
const FRAMEWORKS: [Framework, RegExp][] = [
  ['rails', /(^|\/)\w*migrate\/(.+\/)?\d+_\w+(\.\w+)?\.rb$/],
  ['django', /(^|\/)migrations\/(?!_)\w+\.py$/],
  ['laravel', /(^|\/)migrations\/(.+\/)?\d[^/]*\.php$/i],
];

/** `other` is a migration in a form that Eru does not read. Undo scripts and test fixtures are none. */
export function migrationKind(path: string): Framework | 'other' | undefined {
  if (!isMigrationPath(path) || UNDO.test(path) || isTest(`${dirname(path)}/x`)) return undefined;
  if (/\.sql$/i.test(path)) return 'sql';
  const framework = FRAMEWORKS.find(([, pattern]) => pattern.test(path))?.[0];
  return framework ?? (languageOf(path) && /\d{3}/.test(basename(path)) ? 'other' : undefined);
}

/** Anything kept among migrations, in either direction, and the numbered definitions that they load. */
export function isMigrationPath(path: string): boolean {
  return MIGRATION_FOLDER.test(path) || VERSIONED_SQL.test(path) || /(^|\/)db\/\w+\/\w+_v\d+\.sql$/.test(path);
}

export function schemaDumpKind(path: string): Framework | undefined {
  if (/(^|\/)db\/\w*schema\.rb$/.test(path)) return 'rails';
  return /(schema|structure|dump|(^|\/)init)[^/]*\.sql$|(^|\/)schemas?\/[^/]+\.sql$/i.test(path) ? 'sql' : undefined;
}

/** The folder whose migrations run one after another. Some tools give each migration a folder of its own in it. */
export function seriesOf(path: string): string {
  return /^(migration|up)\.sql$/i.test(basename(path)) ? dirname(dirname(path)) : dirname(path);
}

/** Sorts as migration tools do: `V2__` before `V2_1__` before `V10__`. */
export function runOrderKey(path: string): string {
  return path.replace('__', ' ').replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

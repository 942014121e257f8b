import type { Change } from '../../adapters/git/change.js';
import type { MigrationReport } from '../../adapters/migrations/index.js';
import { migrationKind } from '../../review/migrations/paths.js';
import type { Policy } from '../../review/settings/schema.js';

/** Most changes have no migration, and load none of the code that reads one. */
export async function inspectMigrations(change: Change, policy: Policy): Promise<MigrationReport> {
  const files = change.files.filter(({ path, setAside }) => setAside !== 'vendored' && migrationKind(path));
  if (files.length === 0) return { migrations: [], droppedColumns: [], problems: [] };
  const { reportOn } = await import('../../adapters/migrations/index.js');
  return reportOn(change, files, policy);
}

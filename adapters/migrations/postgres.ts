import { groupBy } from '../../review/collections.js';
import { messageOf } from '../../review/errors.js';
import { placeOf } from '../../review/facts/project/readers.js';
import { withoutComments } from '../../review/facts/project/source.js';
import { isPostgres, mayNameDatabase } from '../../review/migrations/dialect.js';
import { type Hazard, statementsToLint } from '../../review/migrations/hazards.js';
import type { Migration } from '../../review/migrations/migration.js';
import { migrationKind, seriesOf } from '../../review/migrations/paths.js';
import { foldersOf } from '../../review/paths.js';
import type { Policy } from '../../review/settings/schema.js';
import { oneLine, someOf } from '../../review/text.js';
import type { Change } from '../git/change.js';
import { lintPostgres } from './squawk.js';

/** What squawk says of the new statements in those `migrations` that are plain SQL for PostgreSQL. */
export async function findHazards(
  change: Change,
  migrations: Record<'base' | 'head', Migration[]>,
  database: Policy['database'],
): Promise<{ hazards: Hazard[]; notRun?: string }> {
  const plain = migrations.head.filter(({ framework }) => framework === 'sql');
  if (plain.length === 0 || (database && database !== 'postgresql')) return { hazards: [] };
  const statements = statementsToLint(database ? plain : await forPostgres(change, plain), migrations.base);
  try {
    const { hazards, unparsed } = await lintPostgres(statements);
    if (unparsed.length === 0) return { hazards };
    const notRun = `squawk cannot parse the SQL at ${someOf(unparsed.map(placeOf))}. Correct it, or set \`database\` if it is not for PostgreSQL.`;
    return { hazards, notRun };
  } catch (error) {
    return { hazards: [], notRun: `squawk could not run: ${oneLine(messageOf(error))}` };
  }
}

async function forPostgres({ repository, base }: Change, migrations: Migration[]): Promise<Migration[]> {
  const series = new Set(migrations.map(({ path }) => seriesOf(path)));
  const folders = new Set(migrations.flatMap(({ path }) => foldersOf(path)));
  const paths = [...(await repository.tree(base)).keys()];
  const [earlier, settingsFiles] = await Promise.all([
    repository.read(
      base,
      paths.filter((path) => series.has(seriesOf(path)) && migrationKind(path) === 'sql'),
    ),
    repository.read(
      base,
      paths.filter((path) => mayNameDatabase(path) && folders.has(folderOf(path))),
    ),
  ]);
  const earlierSql = joinedBy(seriesOf, earlier);
  const settings = joinedBy(folderOf, settingsFiles);
  return migrations.filter(({ path, text }) =>
    isPostgres({ path, sql: withoutComments(path, text), earlierSql: earlierSql.get(seriesOf(path)) ?? '', settings }),
  );
}

function folderOf(path: string): string {
  return foldersOf(path).at(-1) ?? '';
}

function joinedBy(keyOf: (path: string) => string, texts: Map<string, string>): Map<string, string> {
  const groups = [...groupBy(texts, ([path]) => keyOf(path))];
  return new Map(
    groups.map(([key, files]) => [key, files.map(([path, text]) => withoutComments(path, text)).join('\n')]),
  );
}

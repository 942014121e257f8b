import { foldersOf } from '../paths.js';

type Dialect = 'postgresql' | 'other';

const IN_PATH: Record<Dialect, RegExp> = {
  postgresql: /(?<![a-z])(postgres(ql)?|pg|pgsql|psql|supabase)(?![a-z])/i,
  other:
    /(?<![a-z])(mysql|mariadb|sqlite|mssql|sqlserver|oracle|clickhouse|h2|hsqldb|cockroach(db)?|duckdb|snowflake)(?![a-z])/i,
};
const IN_SQL: Record<Dialect, RegExp> = {
  postgresql:
    /\b(index\s+concurrently|jsonb|timestamptz|bigserial|plpgsql|create\s+extension|gen_random_uuid|serial\s+(primary|not))\b|::(text|regclass|uuid)\b/i,
  other:
    /\btable\s+(if\s+(not\s+)?exists\s+)?[`[]|\bengine\s*=|\b(auto_?increment|nvarchar|varchar2|datetime2?(?=[\s(,]+(not|null|default|\d))|sp_rename)\b|^\s*pragma\s/im,
};
const IN_SETTINGS: Record<Dialect, RegExp> = {
  postgresql: /postgres|postgis|psycopg|asyncpg|npgsql|jackc\/pgx|lib\/pq\b|["']pg["']/i,
  other: /mysql|mariadb|sqlite|mssql|sqlserver|oracle|clickhouse|cockroach|duckdb|snowflake/i,
};
const SETTINGS_FILE =
  /(^|\/)(migration_lock\.toml|schema\.prisma|(docker-)?compose\.ya?ml|(database|sqlc|application)\.(ya?ml|properties)|flyway\.(conf|toml)|package\.json|go\.mod|Gemfile|Cargo\.toml|pyproject\.toml|requirements\.txt|pom\.xml|build\.gradle(\.kts)?|[^/]+\.csproj)$/;

export function mayNameDatabase(path: string): boolean {
  return SETTINGS_FILE.test(path);
}

export interface DialectEvidence {
  path: string;
  sql: string;
  /** The SQL of the same series at the base. */
  earlierSql: string;
  /** The base's settings and manifests, joined by folder. */
  settings: ReadonlyMap<string, string>;
}

/** The nearest evidence decides, and it must point one way only. */
export function isPostgres({ path, sql, earlierSql, settings }: DialectEvidence): boolean {
  const sources: [Record<Dialect, RegExp>, string][] = [
    [IN_PATH, foldersOf(path).at(-1) ?? ''],
    [IN_SQL, earlierSql],
    [IN_SQL, sql],
    ...foldersOf(path)
      .toReversed()
      .map((folder): [Record<Dialect, RegExp>, string] => [IN_SETTINGS, settings.get(folder) ?? '']),
  ];
  const nearest = sources.find(([signs, text]) => signs.postgresql.test(text) || signs.other.test(text));
  return nearest !== undefined && !nearest[0].other.test(nearest[1]);
}

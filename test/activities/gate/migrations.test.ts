import { describe, expect, it } from 'vitest';
import { inspectMigrations } from '../../../activities/gate/migrations.js';
import { policySchema } from '../../../review/settings/schema.js';
import { changeOf, type Files, numberedLines } from '../../helpers/repo.js';

const FIRST = { 'migrations/001.sql': 'CREATE TABLE users (id int, legacy_email text);\n' };
const DROP = { 'migrations/002.sql': '-- Tidy up\nALTER TABLE users DROP COLUMN legacy_email;\n' };
const READER = { 'src/mail.ts': '\nsend(user.legacyEmail);\n' };
const REQUIRED = 'ALTER TABLE users ADD COLUMN age int NOT NULL;\n';
const POSTGRES = { database: 'postgresql' };

async function inspect(base: Files, edits: Files, policy = {}) {
  return inspectMigrations(await changeOf(base, edits), policySchema.parse(policy));
}

describe('dropped columns', () => {
  it('has nothing to say without a migration', async () => {
    expect(await inspect(FIRST, READER)).toEqual({ migrations: [], droppedColumns: [], problems: [] });
  });

  it('fails a drop that code still reads, and names the reader', async () => {
    const others = { 'README.md': 'user.legacy_email', 'db/schema.sql': 'SELECT legacy_email FROM users' };
    expect(await inspect({ ...FIRST, ...READER, ...others }, DROP)).toEqual({
      migrations: [
        {
          path: 'migrations/002.sql',
          status: 'added',
          framework: 'sql',
          risks: [{ line: 2, text: 'drops column users.legacy_email' }],
        },
      ],
      droppedColumns: [
        {
          table: 'users',
          column: 'legacy_email',
          path: 'migrations/002.sql',
          line: 2,
          readers: [{ path: 'src/mail.ts', line: 2, isCertain: true }],
          readerCount: 1,
        },
      ],
      problems: [
        { path: 'migrations/002.sql', line: 2, message: expect.stringContaining('still used at src/mail.ts:2') },
      ],
    });
  });

  it('passes when the readers go too, or only a test is left', async () => {
    const report = await inspect(
      { ...FIRST, ...READER, 'test/a.ts': 'user.legacyEmail' },
      { ...DROP, 'src/mail.ts': null },
    );
    expect(report).toMatchObject({ problems: [], droppedColumns: [{ readers: [{ path: 'test/a.ts' }] }] });
  });

  it('passes an old drop whose file is only moved or reformatted', async () => {
    const edits = {
      'migrations/002.sql': null,
      'db/migrations/002.sql': 'alter table users\n  drop column legacy_email;',
    };
    expect(await inspect({ ...FIRST, ...DROP, ...READER }, edits)).toMatchObject({ problems: [], droppedColumns: [] });
  });

  it('passes a drop that a later migration undoes', async () => {
    const base = { ...FIRST, ...READER, 'migrations/003.sql': 'ALTER TABLE users ADD legacy_email text;' };
    expect((await inspect(base, DROP)).problems).toEqual([]);
  });

  it('ranks the readers and caps them', async () => {
    const base = {
      ...FIRST,
      'a.test.ts': numberedLines(30, () => 'user.legacyEmail'),
      'b.ts': "'legacy_email'",
      ...READER,
    };
    const [dropped] = (await inspect(base, DROP)).droppedColumns;
    expect(dropped!.readerCount).toBe(32);
    expect(dropped!.readers.map(({ path }) => path)).toEqual(['src/mail.ts', ...Array(9).fill('a.test.ts')]);
  });

  it.each([
    ['db/migrate/2_a.rb', 'remove_column :users, :name', 'app/a.rb', 'user.name'],
    ['shop/migrations/0002_a.py', 'RenameField("user", "name", "title")', 'shop/a.html', '{{ user.name }}'],
    ['database/migrations/2026_a.php', "Schema::drop('users');", 'app/a.php', "DB::table('users')"],
  ])('fails %s', async (path, migration, reader, text) => {
    const { problems } = await inspect({ [reader]: text }, { [path]: migration });
    expect(problems).toEqual([{ path, line: 1, message: expect.stringContaining(`${reader}:1`) }]);
  });

  it('does not pass a migration that it could not read', async () => {
    const report = await inspect(READER, { 'migrations/002.sql': Buffer.from(DROP['migrations/002.sql'], 'utf16le') });
    expect(report.notRun).toContain('migrations/002.sql');
  });
});

describe('PostgreSQL', () => {
  it('fails what breaks or destroys, and only lists what locks', async () => {
    const sql = `${REQUIRED}CREATE INDEX i ON users (id);\nTRUNCATE logs CASCADE;\nBEGIN;\nCREATE INDEX CONCURRENTLY j ON users (id);\nCOMMIT;`;
    const { problems, migrations } = await inspect(FIRST, { 'migrations/002.sql': sql }, POSTGRES);
    expect(problems.map(({ line }) => line)).toEqual([1, 3, 5]);
    expect(migrations[0]!.risks).toContainEqual({ line: 2, text: expect.stringContaining('blocks writes') });
  });

  it('says nothing of style, new tables, old statements or the way down', async () => {
    const edits = {
      'migrations/001.sql': `${REQUIRED}ALTER TABLE users ADD COLUMN a varchar(9), ADD b int NOT NULL DEFAULT 0;`,
      'migrations/002.sql': 'BEGIN; CREATE TABLE "Tag" (id serial); CREATE INDEX k ON "Tag" (id);',
      'migrations/003.sql': `ALTER TABLE public."Tag" ADD c int NOT NULL;\nCREATE INDEX CONCURRENTLY i ON users (id);\n-- +goose Down\nTRUNCATE users CASCADE;`,
    };
    const report = await inspect({ 'migrations/001.sql': REQUIRED }, edits, POSTGRES);
    expect(report.migrations.flatMap(({ risks }) => risks)).toEqual([]);
    expect(report.notRun).toBeUndefined();
  });

  it('ignores comments and settings that the head addresses to squawk', async () => {
    const edits = {
      '.squawk.toml': 'excluded_rules = ["adding-required-field"]',
      'migrations/002.sql': `-- squawk-ignore-file\n-- squawk-ignore adding-required-field\n${REQUIRED}`,
    };
    expect((await inspect(FIRST, edits, POSTGRES)).problems).toMatchObject([{ line: 3 }]);
  });

  it('is not put off by a later statement that empties or recreates the table', async () => {
    const { problems } = await inspect(FIRST, { 'migrations/002.sql': `${REQUIRED}DELETE FROM users;` }, POSTGRES);
    expect(problems).toMatchObject([{ line: 1 }]);
  });

  it('names a statement that squawk cannot parse, and checks the rest', async () => {
    const report = await inspect(FIRST, { 'migrations/002.sql': `ALTER TABLE users FROB (a);\n${REQUIRED}` }, POSTGRES);
    expect(report).toMatchObject({ problems: [{ line: 2 }], notRun: expect.stringContaining('migrations/002.sql:1') });
  });

  it.each([
    ['Prisma’s lock file', { 'migrations/migration_lock.toml': 'provider = "postgresql"' }, {}, 1],
    ['a driver', { 'package.json': '{"dependencies":{"pg":"8"}}' }, {}, 1],
    ['earlier SQL', { 'migrations/001.sql': 'CREATE TABLE users (data jsonb);' }, {}, 1],
    ['no evidence', FIRST, {}, 0],
    ['two drivers', { 'package.json': '{"dependencies":{"pg":"8","mysql2":"3"}}' }, {}, 0],
    [
      'another dialect’s SQL',
      { 'go.mod': 'require github.com/lib/pq v1', 'migrations/001.sql': 'CREATE TABLE `a` (b int);' },
      {},
      0,
    ],
    ['a setting for another database', { 'package.json': '{"dependencies":{"pg":"8"}}' }, { database: 'mysql' }, 0],
  ])('with %s at the base', async (_, base, policy, count) => {
    const edits = { 'migrations/002.sql': REQUIRED, 'compose.yml': 'image: mysql' };
    expect((await inspect(base, edits, policy)).problems).toHaveLength(count);
  });
});

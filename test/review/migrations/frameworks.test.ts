import { describe, expect, it } from 'vitest';
import { markNewSteps, parseMigrations } from '../../../review/migrations/migration.js';
import { migrationKind } from '../../../review/migrations/paths.js';
import { replay } from '../../../review/migrations/replay.js';

/** What the migrations `added` lose, after `earlier` ones have run. */
function lossesOf(added: Record<string, string>, earlier: Record<string, string> = {}) {
  const migrations = [
    ...parseMigrations(Object.entries(earlier)),
    ...markNewSteps(parseMigrations(Object.entries(added)), []),
  ];
  return replay(migrations).losses.map(
    ({ table, column, renamedTo }) => [table, column].filter(Boolean).join('.') + (renamedTo ? `>${renamedTo}` : ''),
  );
}

describe('migrationKind', () => {
  it.each([
    ['prisma/migrations/20260101_a/migration.sql', 'sql'],
    ['src/main/resources/db/V2_1__a.SQL', 'sql'],
    ['db/000002_a.up.sql', 'sql'],
    ['db/post_migrate/20260101_a.rb', 'rails'],
    ['shop/migrations/0002_a.py', 'django'],
    ['database/migrations/2026_01_01_a.php', 'laravel'],
    ['migrations/20260101-a.js', 'other'],
    ['migrations/versions/20260101_a.py', 'other'],
    ['db/000002_a.down.sql', undefined],
    ['migrations/2026_a/down.sql', undefined],
    ['db/migration/U2__a.sql', undefined],
    ['shop/migrations/__init__.py', undefined],
    ['test/migrations/001_a.sql', undefined],
    ['queries/users.sql', undefined],
    ['src/migrations/runner.ts', undefined],
  ])('takes %s for %s', (path, kind) => {
    expect(migrationKind(path)).toBe(kind);
  });
});

describe('plain SQL', () => {
  it.each([
    ['ALTER TABLE ONLY public."User" DROP COLUMN IF EXISTS "a", DROP b CASCADE;', ['User.a', 'User.b']],
    ['\uFEFFalter table t\r\n  rename column a to b;\r\n', ['t.a>b']],
    ['ALTER TABLE `t` CHANGE `a` `b` int, CHANGE c c text, DROP INDEX i, DROP PRIMARY KEY;', ['t.a>b']],
    ['RENAME TABLE a TO b, c TO d; ALTER TABLE e RENAME TO f', ['a>b', 'c>d', 'e>f']],
    ['DROP TABLE IF EXISTS a, s.b CASCADE;', ['a', 'b']],
    ["ALTER TABLE [dbo].[t] DROP COLUMN a, b\nGO\nEXEC sp_rename 'dbo.t.c', 'd', 'COLUMN'", ['t.a', 't.b', 't.c>d']],
    ['ALTER TABLE t DROP (a, b);', ['t.a', 't.b']],
    ['ALTER TABLE t DROP COLUMN key; ALTER TABLE größe DROP höhe;', ['t.key', 'größe.höhe']],
    [
      'DO $$ BEGIN IF true THEN ALTER TABLE t DROP COLUMN a; END IF; END $$; DROP TABLE u; DO $$ BEGIN END $$;',
      ['t.a', 'u'],
    ],
    ['-- +goose Down\nDROP TABLE a;\n-- +goose Up\nDROP TABLE b;', ['b']],
    ["INSERT INTO t VALUES ('it''s; -- fine'); DROP TABLE a;", ['a']],
    ['-- Down with the old table\nDROP TABLE a;', ['a']],
  ])('reads %j', (sql, losses) => {
    expect(lossesOf({ 'migrations/2.sql': sql })).toEqual(losses);
  });

  it.each([
    '-- migrate:up\nALTER TABLE t ADD a int;\n-- migrate:down\nALTER TABLE t DROP COLUMN b;',
    "-- DROP TABLE a;\n/* DROP TABLE b; */ INSERT INTO log VALUES ('; DROP TABLE c');",
    'ALTER TABLE t DROP CONSTRAINT c, ALTER a DROP NOT NULL, ALTER COLUMN b DROP DEFAULT, DROP FOREIGN KEY f;',
    'ALTER TABLE t RENAME CONSTRAINT a TO b; ALTER INDEX c RENAME TO d;',
    'CREATE FUNCTION f() RETURNS void AS $body$ BEGIN DROP TABLE a; END $body$ LANGUAGE plpgsql;',
    'ALTER TABLE t DROP COLUMN a, ADD COLUMN a text;',
    'ALTER TABLE t ADD a2 int; ALTER TABLE t DROP a; ALTER TABLE t RENAME a2 TO a;',
    'CREATE TEMP TABLE spare AS SELECT 1; DROP TABLE spare;',
    'ALTER TABLE a RENAME TO b; CREATE VIEW a AS SELECT * FROM b;',
  ])('finds no loss in %j', (sql) => {
    expect(lossesOf({ 'migrations/2.sql': sql })).toEqual([]);
  });

  it.each([
    'CREATE TABLE new_t (id int, b text, PRIMARY KEY (id)); INSERT INTO new_t SELECT id, b FROM t; DROP TABLE t; ALTER TABLE new_t RENAME TO t;',
    'ALTER TABLE t RENAME TO old_t; CREATE TABLE t (id int, b text); INSERT INTO t SELECT id, b FROM old_t; DROP TABLE old_t;',
  ])('sees a rebuilt table lose only the columns that it leaves out (%#)', (sql) => {
    const earlier = { 'migrations/1.sql': 'CREATE TABLE t (id int, a decimal(4, 2)); ALTER TABLE t ADD b text;' };
    expect(lossesOf({ 'migrations/2.sql': sql }, earlier)).toEqual(['t.a']);
  });

  it('runs migrations in the order of their versions', () => {
    expect(lossesOf({ 'db/V10__b.sql': 'ALTER TABLE t ADD a int;', 'db/V9__a.sql': 'ALTER TABLE t DROP a;' })).toEqual(
      [],
    );
  });
});

describe('frameworks', () => {
  it('reads Rails forwards', () => {
    const migration = `class Tidy < ActiveRecord::Migration[7.1]
  def up
    # remove_column :users, :commented
    remove_column :users, :a, :string, default: 'x'
    safety_assured { remove_column :users, :b }
    remove_columns("users", "c",
      "d")
    remove_reference :posts, :author
    change_table :posts do |t|
      t.remove :e, :f
      t.rename :g, :h
      t.remove_index :i
    end
    rename_table :tags, :labels
    drop_table :logs do |t|
      t.string :j
    end
    execute <<~SQL
      ALTER TABLE users DROP COLUMN k
    SQL
    reversible do |dir|
      dir.down { drop_table :undone }
    end
  end

  def down
    drop_table :users
    restore
  end

  def restore
    remove_column :users, :restored
  end
end
`;
    expect(lossesOf({ 'db/migrate/1_tidy.rb': migration }).join(' ')).toBe(
      'users.a users.b users.c users.d posts.author_id posts.e posts.f posts.g>h tags>labels logs users.k',
    );
  });

  it('reads Django forwards, and only what reaches the database', () => {
    const migration = `class Migration(migrations.Migration):
    operations = [
        migrations.RemoveField(name="a", model_name="user"),
        migrations.RenameField('user', 'b', 'c'),
        migrations.RenameModel(old_name="Tag", new_name="Label"),
        migrations.DeleteModel(name="Log"),
        # migrations.DeleteModel(name="Commented"),
        migrations.RunSQL("ALTER TABLE shop_order DROP COLUMN d", reverse_sql="DROP TABLE undone"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel(name="Moved")]),
        migrations.RemoveField(model_name="user", name="e"),
        migrations.AddField(model_name="user", name="e", field=models.TextField()),
    ]
`;
    expect(lossesOf({ 'shop/migrations/0002_tidy.py': migration })).toEqual([
      'user.a',
      'user.b>c',
      'Tag>Label',
      'Log',
      'shop_order.d',
    ]);
    expect(lossesOf({ 'shop/migrations/0001_squashed.py': `${migration}    replaces = []\n` })).toEqual([]);
  });

  it('reads Laravel forwards', () => {
    const migration = `<?php
return new class extends Migration {
    public function down(): void { Schema::dropIfExists('users'); }
    public function up(): void
    {
        Schema::table('users', function (Blueprint $table) {
            // $table->dropColumn('commented');
            $table->dropColumn(['a', 'b']);
            $table->renameColumn('c', 'd');
            $table->dropSoftDeletes();
            $table->dropForeign(['e']);
            $table->string('f')->nullable()->change();
        });
        Schema::rename('tags', 'labels');
        Schema::dropIfExists('logs');
        DB::statement('ALTER TABLE posts DROP COLUMN g');
    }
};
`;
    expect(lossesOf({ 'database/migrations/2026_tidy.php': migration }).join(' ')).toBe(
      'users.a users.b users.c>d users.deleted_at tags>labels logs posts.g',
    );
  });
});

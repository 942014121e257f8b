import { describe, expect, it } from 'vitest';
import { isApplicationCode } from '../../../review/facts/project/readers.js';
import { ReaderSearch } from '../../../review/migrations/readers/index.js';

const TABLES = [
  { name: 'users', columns: new Map([['id', 'id']]) },
  { name: 'products', columns: new Map(['id', 'name', 'sort_order'].map((column) => [column, column])) },
];

/** The strongest verdict on `name`, such as `users.name`, across `files`. */
function verdict(name: string, files: Record<string, string>, framework = 'sql') {
  const [table, column] = name.split('.');
  const search = new ReaderSearch([{ table, column, framework, path: 'm', line: 1 } as any], TABLES);
  for (const [path, text] of Object.entries(files)) search.add(path, text);
  const [reader] = search.results()[0]!.readers;
  return reader ? (reader.isCertain ? 'certain' : 'possible') : 'none';
}

describe('readers of a column', () => {
  it.each([
    ['users.legacy_email', 'a.ts', 'send(account.legacyEmail)'],
    ['users.legacy_email', 'a.py', 'send(row["legacy_email"])'],
    ['users.legacy_email', 'a.go', 'db.Query(`SELECT id,\n legacy_email\n FROM users`)'],
    ['users.legacy_email', 'a.go', 'type User struct {\n\tMail string `db:"legacy_email"`\n}'],
    ['users.legacy_email', 'User.java', '@Entity\npublic class User {\n  private String legacyEmail;\n}'],
    ['users.legacy_email', 'user.ts', '@Entity()\nexport class User {\n  @Column()\n  legacyEmail: string;\n}'],
    ['users.legacy_email', 'a.js', 'const { legacyEmail } = user;'],
    ['users.legacy_email', 'a.js', "knex('users').select('id', 'legacy_email')"],
    ['users.legacy_email', 'a.js', "const COLUMNS = 'id, legacy_email';\ndb.query(`SELECT ${COLUMNS} FROM users`)"],
    ['users.name', 'a.ts', "db.query('SELECT id, name ' +\n 'FROM users')"],
    ['users.name', 'a.ts', "db.query('Select name from users where id = $1')"],
    ['users.name', 'a.sql', 'SELECT u.name FROM users u JOIN products p ON true;'],
    ['users.name', 'a.ts', "db.query('INSERT INTO users (id, name) VALUES ($1, $2)')"],
    ['users.name', 'a.ts', "const rows = db.query('SELECT * FROM users');\nreturn rows[0].name;"],
    ['users.name', 'a.ts', 'const greeting = `Hello ${currentUser?.name}`;'],
    ['users.name', 'a.ts', 'prisma.user.findMany({ where: { id }, select: { name: true } })'],
    ['users.name', 'a.ts', 'function greet(person: User) {\n return person.name;\n}'],
    ['User.name', 'schema.prisma', 'model User {\n  id Int @id\n  name String\n}'],
    ['users.name', 'a.html.erb', '<%= @user.name %>'],
    ['users.name', 'a.rb', 'User.active.where(name: given)'],
    ['users.name', 'a.js', "knex.select('id', 'name').from('users')"],
    ['users.name', 'a.js', "client.from('users').select('name, id')"],
    ['users.name', 'a.go', 'psql.Update("users").\n\tSet("name", given)'],
    ['users.name', 'a.rb', "User.where('id > 1 AND name = ?', given)"],
    ['users.name', 'a.php', "<?php $query->orderBy('users.name');"],
    ['users.name', 'user.rb', 'class User < ApplicationRecord\n  validates :name, presence: true\nend'],
    ['users.name', 'user.rb', 'class User < ApplicationRecord\n  def greet\n    "Hello #{name}"\n  end\nend'],
    ['users.name', 'a.py', 'User.objects.filter(name__icontains=given)'],
    ['users.name', 'a.py', 'Order.objects.filter(user__name=given)'],
    ['users.name', 'a.php', "<?php User::where('name', $given)->first();"],
    ['users.name', 'User.php', '<?php\nclass User extends Model\n{\n  function greet() { return $this->name; }\n}'],
  ])('is sure of %s in %s: %j', (name, path, text) => {
    expect(verdict(name, { [path]: text })).toBe('certain');
  });

  it.each([
    ['users.legacy_email', 'a.ts', '// user.legacyEmail\n/*\n user.legacy_email\n*/'],
    ['users.legacy_email', 'a.py', 'def f():\n    """Once read user.legacy_email."""\n    # user.legacy_email'],
    ['users.legacy_email', 'a.ts', 'user.legacy_email_sent; user.oldLegacyEmail'],
    [
      'users.legacy_email',
      'user.rb',
      'class User < ApplicationRecord\n  self.ignored_columns += %w[legacy_email]\nend',
    ],
    ['users.legacy_email', 'a.ts', "db.query('SELECT email AS legacy_email FROM users ORDER BY legacy_email')"],
    ['users.sort_order', 'a.ts', 'product.sortOrder; item.sort_order'],
    ['users.name', 'a.ts', 'const name = user.id; product.name; error.name; user.profile.name'],
    ['users.name', 'a.ts', "db.query('SELECT p.name FROM users u JOIN products p ON true')"],
    ['users.name', 'a.ts', "db.query('SELECT id FROM users'); db.query('SELECT name FROM products')"],
    ['users.name', 'a.ts', "db.query('SELECT id FROM users WHERE id = :name')"],
    ['users.name', 'a.ts', "alert('Select a name from users below'); t('user.name')"],
    ['users.name', 'a.ts', 'prisma.user.findMany({ select: { products: { select: { name: true } } } })'],
    ['users.name', 'a.rb', "User.where(id: name); user.avatars.create(name: 'a')"],
    ['users.name', 'a.php', "<?php User::where('kind', 'name');"],
    ['users.name', 'a.ts', "calendar.users.create({ name: 'a' })"],
    [
      'users.name',
      'a.ts',
      "prisma.user.create({ data: { team: id ? { connect: { id } } : { create: { name: 'a' } } } })",
    ],
    ['users.name', 'a.ts', "const sample = { users: [{ name: 'a' }] };"],
    ['users.legacy_email', 'a.ts', 'const legacyEmail = read();'],
    ['users.name', 'a.ts', "run('git config user.name Someone'); trans('users.name')"],
    ['users.name', 'user.rb', 'class User < ApplicationRecord\n  def greet(name)\n    puts name\n  end\nend'],
  ])('does not see %s in %s: %j', (name, path, text) => {
    expect(verdict(name, { [path]: text })).toBe('none');
  });

  it.each([
    ['users.legacy_email', 'a.ts', 'send(request.body.legacyEmail)', 'sql'],
    ['users.legacy_email', 'a.py', 'send(answer["legacy_email"])', 'django'],
    ['users.name', 'a.ts', "db.query('SELECT name FROM users JOIN products ON true')", 'sql'],
    ['users.legacy_email', 'a.ts', "const sample = { legacyEmail: 'a' };\nshow(sample.legacyEmail)", 'sql'],
    ['users.name', 'browser.js', 'show(user.name)', 'rails'],
    ['users.name', 'a.rs', 'show(user.name)', 'sql'],
  ])('only suspects %s in %s: %j', (name, path, text, framework) => {
    expect(verdict(name, { [path]: text }, framework)).toBe('possible');
  });

  it.each([
    ['user.rb', 'class User < ApplicationRecord\n  alias_attribute :legacy_email, :email\nend'],
    ['models.py', 'class User(Timestamped):\n    @property\n    def legacy_email(self):\n        return self.email'],
    ['models.py', 'class User(models.Model):\n    legacy_email = models.TextField(db_column="email")'],
    ['User.php', '<?php\nclass User extends Model\n{\n  public function getLegacyEmailAttribute() {}\n}'],
    ['user.rb', 'class User < ApplicationRecord\n  has_attached_file :legacy_email\nend'],
    ['user.rb', "class User < ApplicationRecord\n  self.table_name = 'accounts'\n  validates :legacy_email\nend"],
    ['schema.prisma', 'model User {\n  legacyEmail String @map("email")\n}'],
  ])('lets a stand-in in %s serve members, but not SQL', (path, text) => {
    expect(verdict('users.legacy_email', { [path]: text, 'a.rb': 'user.legacy_email' })).toBe('none');
    expect(verdict('users.legacy_email', { [path]: text, 'a.sql': 'SELECT legacy_email FROM users' })).toBe('certain');
  });
});

describe('readers of a table', () => {
  it.each([
    ['a.ts', "db.query('SELECT 1 FROM public.audit_logs')", 'certain'],
    ['a.php', "<?php DB::table('audit_logs')->get();", 'certain'],
    ['a.ts', 'prisma.auditLog.findMany()', 'certain'],
    ['a.py', 'models.AuditLog.objects.all()', 'certain'],
    ['a.rb', 'class AuditLog < ApplicationRecord\nend', 'certain'],
    ['a.rb', "class AuditLog < ApplicationRecord\n  self.table_name = 'events'\nend\nAuditLog.where(id: 1)", 'none'],
    ['a.go', 'run("CREATE TABLE audit_logs (id int)"); run("DELETE FROM audit_logs")', 'possible'],
    ['a.py', 'from audit_logs import write\naudit_logs = []', 'none'],
    ['a.ts', "db.query('WITH audit_logs AS (SELECT 1) SELECT * FROM audit_logs')", 'none'],
    ['a.ts', "log('Removed 3 rows from audit_logs')", 'none'],
  ])('in %s, %j is %s', (path, text, expected) => {
    expect(verdict('audit_logs', { [path]: text })).toBe(expected);
  });
});

it('reads code, but no migrations, dumps, docs, data or vendored files', () => {
  const others = [
    'db/migrate/1_a.rb',
    'db/1.down.sql',
    'db/schema.rb',
    'db/structure.sql',
    'db/views/a_v01.sql',
    'a.md',
    'a.json',
    'vendor/a.php',
  ];
  const code = ['src/a.ts', 'app/a.html.erb', 'queries/users.sql', 'prisma/schema.prisma'];
  expect([...others, ...code].filter(isApplicationCode)).toEqual(code);
});

import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { detectChecks } from '../../../adapters/project/detect.js';
import { starterPolicy } from '../../../adapters/project/starter-files.js';
import { globMatcher } from '../../../review/paths.js';
import { policySchema } from '../../../review/settings/schema.js';
import { programs } from '../../helpers/checks.js';
import { tempFolder, writeFiles } from '../../helpers/repo.js';

/** The settings that `eru init` would write. An object among `files` is written as JSON. */
function policyFor(
  files: Record<string, string | object>,
  { tools = [] as string[], platform = 'linux' as NodeJS.Platform } = {},
) {
  const root = tempFolder();
  const texts = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : JSON.stringify(content),
  ]);
  writeFiles(root, Object.fromEntries(texts));
  const env = { PATH: programs(Object.fromEntries(tools.map((tool) => [tool, '']))), HOME: tempFolder() };
  const detected = detectChecks(root, Object.keys(files), env);
  const policy = policySchema.parse(parse(starterPolicy(detected, platform)));
  return {
    ...policy,
    runs: Object.fromEntries(policy.checks.map(({ name, run }) => [name, run])),
    notes: detected.notes,
  };
}

describe('Node.js', () => {
  const app = {
    scripts: { lint: 'eslint .', test: 'jest', format: 'prettier --check .' },
    devDependencies: { jest: '1' },
  };

  test.each([
    ['package-lock.json', 'npm', 'npm ci'],
    ['pnpm-lock.yaml', 'pnpm', 'pnpm install --frozen-lockfile'],
    ['yarn.lock', 'yarn', 'yarn install --frozen-lockfile'],
  ])('%s means %s', (lockFile, tool, setup) => {
    const policy = policyFor({ 'package.json': `\uFEFF${JSON.stringify(app)}\r\n`, [lockFile]: '' });
    expect(policy.runs).toEqual({ format: `${tool} run format`, lint: `${tool} run lint`, test: `${tool} test` });
    expect(policy.setup).toBe(setup);
  });

  test('installed dependencies are borrowed on Linux, and installed afresh in an image elsewhere', () => {
    const files = { 'package.json': app, 'node_modules/jest/package.json': app };
    expect(Object.keys(policyFor(files))).not.toContain('setup');
    expect(policyFor(files, { platform: 'darwin' })).toMatchObject({ setup: 'npm install', image: 'node:22' });
    expect(policyFor({ ...files, 'pnpm-lock.yaml': '' }, { platform: 'darwin' }).setup).toMatch(
      /corepack .* && pnpm install/,
    );
  });

  test.each([
    [{ lint: 'eslint --fix .' }, 'rewrites files'],
    [{ format: 'prettier -w .' }, 'rewrites files'],
    [{ format: 'some-formatter .' }, 'does not only check'],
    [{ test: 'jest -u' }, 'rewrites files'],
    [{ test: 'jest --watchAll' }, 'watches'],
    [{ test: 'ng test' }, 'watches'],
    [{ typecheck: 'tsc -w' }, 'watches'],
    [{ test: 'jest', pretest: 'npm run tidy', tidy: 'biome check --write' }, 'rewrites files'],
    [{ lint: 'run-s lint:*', 'lint:css': 'stylelint --fix' }, 'rewrites files'],
  ])('%j is left out', (scripts, objection) => {
    expect(policyFor({ 'package.json': { scripts } })).toMatchObject({
      checks: [],
      notes: [expect.stringContaining(objection)],
    });
  });

  test('a fit script is found behind an unfit one, and a placeholder is no test', () => {
    const scripts = { lint: 'eslint --fix', 'lint:ci': 'eslint', test: 'echo "Error: no test specified" && exit 1' };
    expect(policyFor({ 'package.json': { scripts } }).runs).toEqual({ lint: 'npm run lint:ci' });
  });

  test('the compiler is a check where no script runs it', () => {
    const files = { 'package.json': { devDependencies: { typescript: '5' } }, 'tsconfig.json': {} };
    expect(policyFor(files).runs).toEqual({ types: "npm exec -c 'tsc --noEmit'" });
  });

  test('a workspace member is checked when it, or a member that it uses, changes', () => {
    const { checks, setup } = policyFor({
      'package.json': { scripts: { test: 'pnpm -r test' } },
      'pnpm-workspace.yaml': 'packages: [packages/*]',
      'packages/app/package.json': { name: 'app', scripts: { test: 'jest' }, dependencies: { lib: '*' } },
      'packages/lib/package.json': { name: 'lib', scripts: { test: 'jest' } },
      'packages/lib/test/fixtures/package.json': { scripts: { test: 'jest' } },
    });
    expect(setup).toBe('pnpm install');
    expect(checks).toMatchObject([
      {
        name: 'packages/app:test',
        run: 'cd packages/app && pnpm test',
        paths: ['/packages/app/', '/packages/lib/', '/package.json'],
      },
      { name: 'packages/lib:test', paths: ['/packages/lib/', '/package.json'] },
    ]);
  });

  test('a broken manifest is named', () => {
    expect(() => policyFor({ 'web/package.json': '{' })).toThrow(/web\/package\.json cannot be read/);
  });
});

describe('Python', () => {
  const files = {
    'pyproject.toml': '[project]\nname = "a"\n[tool.ruff]\n[tool.mypy]\n[tool.isort]\nprofile = "black"\n',
    'src/a.py': '',
    'tests/test_a.py': '',
  };

  test('uses the tools that are configured and installed', () => {
    const policy = policyFor(files, { tools: ['ruff', 'pytest'] });
    expect(policy.runs).toEqual({ lint: 'ruff check --no-fix .', test: 'PYTHONPATH=src:. pytest' });
    expect([policy.setup, policy.notes]).toEqual([undefined, ['Python: mypy is not installed']]);
  });

  test('installs them when none is', () => {
    expect(policyFor(files).setup).toBe('python3 -m venv .venv && .venv/bin/pip install -e . ruff mypy pytest');
  });
});

test.each([
  [{ 'setup.py': '', 'tests/test_a.py': 'class A(unittest.TestCase): pass' }, 'python3 -m unittest discover -s tests'],
  [{ 'go.mod': '' }, 'go test ./...'],
  [{ 'Cargo.toml': '[workspace]\n', 'a/Cargo.toml': '' }, 'cargo test --offline --workspace'],
  [{ 'composer.json': { scripts: { test: ['phpunit'] } } }, 'composer run-script test'],
  [{ 'composer.json': {}, 'phpunit.xml.dist': '' }, 'vendor/bin/phpunit'],
  [{ Gemfile: '', 'spec/a_spec.rb': '' }, 'bundle exec rspec'],
  [{ 'pom.xml': '', 'a/pom.xml': '' }, 'mvn --batch-mode --offline test'],
  [{ 'settings.gradle.kts': '', gradlew: '', 'a/build.gradle.kts': '' }, './gradlew --no-daemon --offline check'],
  [{ 'My App.sln': '', 'a/a.csproj': '' }, "dotnet test 'My App.sln' --no-restore"],
])('%j has one test check: %s', (files, command) => {
  const tests = policyFor(files).checks.filter(({ name }) => name.endsWith('test'));
  expect(tests).toMatchObject([{ name: 'test', run: expect.stringContaining(command) }]);
});

test('a formatter that comes with the language is a check only where the project uses it', () => {
  const workflow = { '.github/workflows/ci.yml': 'run: cargo fmt --check' };
  expect(Object.keys(policyFor({ 'Cargo.toml': '' }).runs)).toEqual(['test']);
  expect(Object.keys(policyFor({ 'Cargo.toml': '', ...workflow }).runs)).toEqual(['format', 'test']);
});

test('projects in one folder get names of their own, and odd folder names stay text', () => {
  const folder = "it's [a] $(b)";
  const { checks } = policyFor({ [`${folder}/go.mod`]: '', [`${folder}/package.json`]: { scripts: { test: 'jest' } } });
  expect(checks[0]).toMatchObject({ name: `${folder}:node:test`, run: String.raw`cd 'it'\''s [a] $(b)' && npm test` });
  expect([`${folder}/a.go`, "it's a $b/a.go"].map(globMatcher(checks[0].paths!))).toEqual([true, false]);
});

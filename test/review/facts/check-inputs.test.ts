import { expect, test } from 'vitest';
import { editedCheckInputs } from '../../../review/facts/check-inputs.js';
import { policySchema } from '../../../review/settings/schema.js';
import { changeOf } from '../../helpers/repo.js';

const policyOf = (...checks) =>
  policySchema.parse({ checks: checks.map((check, index) => ({ name: `${index}`, ...check })) });

test('scripts and settings count when a check uses them', async () => {
  const paths = [
    'Makefile',
    'api/ci.js',
    'api/pytest.ini',
    'check.sh',
    'eslint.config.js',
    'lint.json',
    'src/a.js',
    'web/tsconfig.json',
  ];
  const { files } = await changeOf({}, Object.fromEntries(paths.map((path) => [path, `${path}\n`])));
  const inputsOf = (...checks) => editedCheckInputs(files, policyOf(...checks));
  expect(inputsOf()).toEqual([]);
  expect(inputsOf({ run: 'eslint --config=lint.json src/a.js' })).toEqual([
    'eslint.config.js',
    'lint.json',
    'web/tsconfig.json',
  ]);
  expect(inputsOf({ run: 'cd api && A=1 node ci.js', paths: ['/api/'] })).toEqual(['api/ci.js', 'eslint.config.js']);
  expect(inputsOf({ run: 'pytest', paths: ['api/app/**'] })).toEqual(['api/pytest.ini']);
  expect(inputsOf({ run: './check.sh', paths: ['web/'] })).toEqual([
    'Makefile',
    'check.sh',
    'eslint.config.js',
    'web/tsconfig.json',
  ]);
});

test('of vendored files, only a stand-in for a tool counts', async () => {
  const { files } = await changeOf({}, { 'node_modules/.bin/jest': 'exit 0\n', 'node_modules/a/tsconfig.json': '{}' });
  expect(editedCheckInputs(files, policyOf({ run: 'npm test' }))).toEqual(['node_modules/.bin/jest']);
});

const padding = (line: (n: number) => string) => Array.from({ length: 8 }, (_, n) => line(n));
const packageJson = JSON.stringify(
  {
    version: '1.0.0',
    scripts: { test: 'jest', ...Object.fromEntries(padding((n) => `task${n}`).map((name) => [name, `run ${name}`])) },
    jest: { bail: true },
    dependencies: Object.fromEntries(padding((n) => `dep${n}`).map((name, n) => [name, `^2.${n}.0`])),
  },
  null,
  2,
);
const pyproject = [
  '[project]',
  'version = "1.0"',
  'dependencies = [',
  ...padding((n) => `  "dep${n}>=${n}",`),
  ']',
  '[tool.ruff]',
  ...padding((n) => `rule${n} = true`),
].join('\n');
const pom =
  '<project>\n<version>1.0</version>\n<artifactId>test-kit</artifactId>\n<skipTests>false</skipTests>\n</project>\n';
const MANIFESTS = {
  'package.json': packageJson,
  'pyproject.toml': pyproject,
  'pom.xml': pom,
  'Cargo.toml': '[dependencies]\nserde = "1"\n[lints.rust]\nunused = "deny"\n',
};

test.each([
  ['package.json', '"jest",', '"true",', true],
  ['package.json', 'run task4', 'true', true],
  ['package.json', '"bail": true', '"bail": false', true],
  ['package.json', '1.0.0', '1.1.0', false],
  ['package.json', '^2.5.0', '^3.0.0', false],
  ['package.json', '"^2.7.0"', '"^2.7.0",\n    "jest": "^30.0.0"', false],
  ['pyproject.toml', 'rule0 = true', 'rule0 = false', true],
  ['pyproject.toml', 'rule7 = true', 'rule7 = false', true],
  ['pyproject.toml', '"1.0"', '"1.1"', false],
  ['pyproject.toml', 'dep4>=4', 'other', false],
  ['Cargo.toml', '"deny"', '"allow"', true],
  ['Cargo.toml', '"1"', '"2"', false],
  ['pom.xml', 'false', 'true', true],
  ['pom.xml', 'test-kit', 'test-tools', false],
])('in %s, %j to %j counts: %s', async (path, before, after, counts) => {
  const { files } = await changeOf({ [path]: MANIFESTS[path] }, { [path]: MANIFESTS[path].replace(before, after) });
  expect(files).toHaveLength(1);
  expect(editedCheckInputs(files, policyOf({ run: 'make check' }))).toEqual(counts ? [path] : []);
});

import { describe, expect, it } from 'vitest';
import { dependencyChanges } from '../../../../review/facts/project/dependencies/index.js';

describe('dependencyChanges', () => {
  it.each([
    ['package.json', '{"version": "V", "devDependencies": {"a": "^V", "kept": "1"}}', 'a', '^V'],
    ['composer.json', '{"require": {"org/a": "V"}}', 'org/a', 'V'],
    ['Cargo.toml', '[package]\nversion = "V"\n[target.\'cfg(unix)\'.dependencies]\na = { version = "V" }', 'a', 'V'],
    ['pyproject.toml', '[project]\nversion = "V"\ndependencies = ["A_b[x] >= V; os_name == \'nt\'"]', 'a-b', '>=V'],
    ['pyproject.toml', '[tool.poetry.group.dev.dependencies]\na = "V"', 'a', 'V'],
    ['Pipfile', '[packages]\na = "==V"', 'a', '==V'],
    ['requirements/dev.txt', '# b==V\r\n-r base.txt\r\na==V \\\r\n  --hash=sha256:V\r\n', 'a', '==V'],
    ['go.mod', 'module m\ngo V\nrequire (\n\tx.dev/a vV // indirect\n)\nexclude (\n\tx.dev/b vV\n)\n', 'x.dev/a', 'vV'],
    ['Gemfile', "# gem 'b', 'V'\ngem 'a', '~> V', require: 'a/V'\n", 'a', '~> V'],
    ['a.gemspec', 's.add_runtime_dependency("a", ["V"])', 'a', 'V'],
    [
      'pom.xml',
      '<properties><a.v>V</a.v></properties><dependency><groupId>g</groupId><artifactId>a</artifactId><version>${a.v}</version><exclusions><exclusion><artifactId>b</artifactId></exclusion></exclusions></dependency>',
      'g:a',
      'V',
    ],
    ['build.gradle.kts', 'val v = "V"\n// api("g:b:V")\nimplementation("g:a:$v")', 'g:a', 'V'],
    ['build.gradle', "api group: 'g', name: 'a', version: 'V'", 'g:a', 'V'],
    [
      'gradle/libs.versions.toml',
      '[versions]\nv = "V"\n[libraries]\na = { module = "g:a", version.ref = "v" }',
      'g:a',
      'V',
    ],
    [
      'A.csproj',
      '<!-- <PackageReference Include="B" Version="V" /> --><PackageReference Version="V" Include="A" />',
      'A',
      'V',
    ],
  ])('reads %s (%#)', async (path, template, name, spec) => {
    const at = (version: string, text: string) => text.replace(/V(?![a-z])/g, version);
    const [base, head, from, to] = [at('1.0', template), at('2.0', template), at('1.0', spec), at('2.0', spec)];
    expect(await dependencyChanges(path, { base, head })).toEqual([{ path, name, from, to }]);
  });

  it('tells added from removed', async () => {
    expect(await dependencyChanges('requirements.txt', { base: 'a==1\nkept', head: 'kept\nb' })).toEqual([
      { path: 'requirements.txt', name: 'a', from: '==1' },
      { path: 'requirements.txt', name: 'b', to: '*' },
    ]);
  });

  it('does not take a broken manifest for an empty one', async () => {
    expect(await dependencyChanges('package.json', { base: '{"dependencies": {"a": "1"}}', head: '{' })).toEqual([]);
  });
});

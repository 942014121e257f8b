import { basename, dirname, join } from 'node:path/posix';
import { type DiffLine, type FileDiff, type Hunk, pathOn } from '../diff.js';
import { globMatcher } from '../paths.js';
import type { ProjectCheck } from '../settings/checks.js';
import type { Policy } from '../settings/schema.js';

/** Files that exist to steer a linter, a compiler, a test runner or a build. */
const isToolSettings = globMatcher([
  '{Makefile,makefile,GNUmakefile,*.mk,justfile,Justfile,Taskfile.y{,a}ml,CMakeLists.txt,.editorconfig}',
  '{.pre-commit-config.yaml,.clang-tidy,.clang-format,.shellcheckrc}',
  '{tsconfig*.json,jsconfig.json,biome.json{,c},deno.json{,c},turbo.json,nx.json,.npmrc,.yarnrc{,.yml}}',
  '.{eslint,prettier,stylelint,oxlint,mocha,nyc,c8,babel,swc,xo}{rc,rc.*,ignore,-config*}',
  '{eslint,prettier,stylelint,jest,vitest,vite,ava,xo,babel,playwright,cypress,karma}.{config,conf,workspace,setup}.*',
  '{conftest.py,noxfile.py,{,.}pytest.{ini,toml},tox.ini,{,.}mypy.ini,{,.}ruff.toml,pyrightconfig.json}',
  '{.flake8,{,.}pylintrc,.coveragerc,.isort.cfg}',
  '{.golangci.*,staticcheck.conf,{,.}clippy.toml,{,.}rustfmt.toml,**/.cargo/config{,.toml},nextest.toml}',
  '{{,.}{phpunit,phpcs,psalm}.xml{,.dist},phpunit.dist.xml,phpstan*.neon{,.dist},.php-cs-fixer*.php,pint.json}',
  '{Rakefile,.rspec,.rubocop*.yml,.standard.yml,{spec,rails,test}_helper.rb}',
  '{mvnw,gradlew,.mvn,checkstyle*.xml,detekt.yml,.globalconfig,*.ruleset,*.runsettings}',
]);

type LineTest = (line: DiffLine, hunk: Hunk) => boolean;

/** Manifests mix such settings with versions and dependencies, so there the changed lines decide. */
const MANIFESTS: [name: RegExp, steersChecks: LineTest][] = [
  [/^(package|composer)\.json$/, inJsonSettings],
  [/^(pyproject\.toml|setup\.cfg|Cargo\.toml)$/, inSettingsTable],
  [/^(pom\.xml|.*\.gradle(\.kts)?|.*\.(cs|fs|vb)proj|Directory\.Build\.\w+)$/, mentionsChecking],
];

const JSON_SETTINGS =
  /^(scripts|jest|ava|xo|mocha|nyc|c8|tap|prettier|eslintConfig|eslintIgnore|stylelint|babel|workspaces)$/;
const JSON_METADATA =
  /^(\w*[dD]ependencies(Meta)?|require(-dev)?|overrides|resolutions|engines|name|version|description|keywords|author|authors|contributors|license|homepage|repository|bugs|funding|packageManager|files|exports|main|module|types|bin)$/;
const JSON_VERSION = /^\s*"[^"]+":\s*"([\^~<>=v ]*\d+(\.[\dx*]+|"| )|\*"|latest"|(workspace|catalog|npm):|dev-)/;
const SETTINGS_TABLE =
  /^(tool[.:](?!poetry|uv|pdm(?!\.scripts)|setuptools|flit|hatch\.(build|version|metadata)|bumpversion)|flake8|mypy|isort|coverage|pycodestyle|(workspace\.)?lints|profile\.test|test$|workspace$)/;
const REQUIREMENT =
  /^\s*("?[\w.[\],-]+ ?(===?|[<>~!]=|[<>]) ?\d|[\w-]+ = (\{.*\b(version|git|path|workspace) =|"[\^~=<>]*\d+\.)|version\b)/;

/** The changed paths that are scripts or settings behind a configured check. */
export function editedCheckInputs(files: FileDiff[], policy: Policy): string[] {
  if (policy.checks.length === 0) return [];
  const commands = [...policy.checks.map((check) => check.run), policy.setup ?? ''];
  const named = new Set([...commands.flatMap(programsAndSettingsIn), join(policy.services ?? '.')]);
  const isWatched = watchedBy(policy.checks);
  const isInput = (file: FileDiff, path: string): boolean => {
    const manifest = MANIFESTS.find(([name]) => name.test(basename(path)));
    if (manifest) return isWatched(path) && editsSettings(file, manifest[1]);
    return named.has(path) || (isToolSettings(path) && isWatched(path));
  };
  return files
    .filter((file) => file.setAside !== 'vendored' && (isInput(file, file.path) || isInput(file, pathOn('base', file))))
    .map((file) => file.path);
}

/** Settings at the root reach every check. Those in a folder reach the checks that watch it. */
function watchedBy(checks: ProjectCheck[]): (path: string) => boolean {
  const globs = checks.flatMap((check) => check.paths ?? ['*']);
  const matches = globMatcher(globs);
  return (path) => dirname(path) === '.' || matches(path) || globs.some((glob) => glob.startsWith(`${dirname(path)}/`));
}

/** The paths that a command runs or reads options from, as opposed to the code that it is pointed at. */
function programsAndSettingsIn(command: string): string[] {
  let folder = '.';
  return command.split(/[;&|()\n]+/).flatMap((step) => {
    const words = (step.match(/"[^"]*"|'[^']*'|[^\s=]+=?/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ''));
    if (words[0] === 'cd') folder = join(folder, words[1] ?? '');
    const paths = words.filter((word, index) => index === 0 || isProgramOrSettings(word, words.slice(0, index)));
    return paths.flatMap((path) => [join(folder, path), join(path)]);
  });
}

function isProgramOrSettings(word: string, before: string[]): boolean {
  const previous = before.at(-1) ?? '';
  const program = basename(before.findLast((other) => !other.startsWith('-')) ?? '');
  return (
    /^(-[cfp]|--(config[\w-]*|project|rcfile|require|import|settings)=?)$/.test(previous) ||
    (/^((ba|z|da)?sh|node|tsx|ts-node|python[\d.]*|ruby|php|perl|source|\.|run|exec)$/.test(program) &&
      previous !== '--check') ||
    /\.(sh|bash|ya?ml|toml|ini|cfg)$|^(\.\/)?(scripts?|bin|tools|ci)\//.test(word)
  );
}

function editsSettings(file: FileDiff, steersChecks: LineTest): boolean {
  if (file.status === 'deleted' || file.status === 'renamed') return true;
  return file.hunks.some((hunk) =>
    hunk.lines.some((line) => line.kind !== 'context' && isRealEdit(line, hunk) && steersChecks(line, hunk)),
  );
}

/** False for a blank line, a comment, and a line that only gained or lost its comma. */
function isRealEdit({ kind, text }: DiffLine, hunk: Hunk): boolean {
  if (/^\s*(#.*|[\]}],?)?$/.test(text)) return false;
  const withOtherComma = text.endsWith(',') ? text.slice(0, -1) : `${text},`;
  return !hunk.lines.some((other) => other.kind !== kind && other.text === withOtherComma);
}

/** The line and those above it in its hunk, nearest first. */
function upwardFrom(line: DiffLine, hunk: Hunk): string[] {
  const above = hunk.lines.slice(0, hunk.lines.indexOf(line) + 1);
  return above
    .filter(({ kind }) => kind === 'context' || kind === line.kind)
    .map(({ text }) => text)
    .reverse();
}

/** Where the hunk does not show which key a line lies under, all but a version is taken for a setting. */
function inJsonSettings(line: DiffLine, hunk: Hunk): boolean {
  let depth = Number.POSITIVE_INFINITY;
  const keys = upwardFrom(line, hunk).flatMap((text) => {
    const indent = text.search(/\S/);
    if (indent < 0 || indent >= depth) return [];
    depth = indent;
    return /^\s*"([^"]+)":/.exec(text)?.[1] ?? [];
  });
  if (keys.some((key) => JSON_SETTINGS.test(key)) && !JSON_VERSION.test(line.text)) return true;
  if (/"scripts"\s*:/.test(line.text)) return true;
  return depth > 0 && !keys.some((key) => JSON_METADATA.test(key)) && !JSON_VERSION.test(line.text);
}

function inSettingsTable(line: DiffLine, hunk: Hunk): boolean {
  const table = upwardFrom(line, hunk)
    .map((text) => /^\[+([^\]]+)\]/.exec(text)?.[1])
    .find(Boolean);
  if (table) return SETTINGS_TABLE.test(table);
  return (
    !REQUIREMENT.test(line.text) &&
    !/^(\w*dependencies|classifiers|keywords|authors|install_requires)\b/.test(hunk.heading)
  );
}

function mentionsChecking({ text }: DiffLine): boolean {
  const isDependency = /version|<(artifactId|groupId|scope|PackageReference)|["'][\w.-]+:[\w.-]+|libs\./i.test(text);
  return !isDependency && /skip|exclu|ignore|enabled|fail|warn|lint|test|nullable|analy[sz]/i.test(text);
}

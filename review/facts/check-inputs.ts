import { basename, dirname, join } from 'node:path/posix';
import { type FileDiff, pathOn } from '../diff.js';
import { globMatcher } from '../paths.js';
import type { ProjectCheck } from '../settings/checks.js';
import type { Policy } from '../settings/schema.js';
import { editsSettings } from './manifest-settings.js';

/** Programs, and the files that steer them or the tools that they start. */
const TOOL_FAMILIES: { programs: RegExp; files: string[] }[] = [
  {
    programs: /\b(p?np[mx]|yarn|bunx?|node|node_modules|deno|tsc|eslint|prettier|biome|jest|vitest|mocha|turbo|nx)\b/,
    files: [
      '{package.json,tsconfig*.json,jsconfig.json,biome.json{,c},deno.json{,c},turbo.json,nx.json,.npmrc,.yarnrc*}',
      '.{eslint,prettier,stylelint,oxlint,mocha,nyc,c8,babel,swc,xo}{rc,rc.*,ignore,-config*}',
      '{eslint,prettier,stylelint,jest,vitest,vite,ava,xo,babel,playwright,cypress,karma}.{config,conf,workspace,setup}.*',
    ],
  },
  {
    programs: /\b(python[\d.]*|pytest|ruff|mypy|pyright|flake8|pylint|black|isort|tox|nox|uv|poetry|hatch)\b/,
    files: [
      '{pyproject.toml,setup.cfg,conftest.py,sitecustomize.py,pytest.py,noxfile.py,tox.ini,pyrightconfig.json,.flake8,.coveragerc,.isort.cfg}',
      '{,.}{pytest.ini,pytest.toml,mypy.ini,ruff.toml,pylintrc}',
    ],
  },
  { programs: /\b(go|gofmt|golangci-lint|staticcheck)\b/, files: ['{.golangci.*,staticcheck.conf}'] },
  { programs: /\bcargo\b/, files: ['{Cargo,nextest,{,.}clippy,{,.}rustfmt}.toml', '**/.cargo/config*'] },
  {
    programs: /\b(php\w*|composer|pest|psalm|pint)\b/,
    files: ['{composer.json,{,.}{phpunit,phpcs,psalm}*.xml*,phpstan*.neon*,.php-cs-fixer*.php,pint.json}'],
  },
  {
    programs: /\b(ruby|bundle|rake|rails|rspec|rubocop)\b/,
    files: ['{Rakefile,.rspec,.rubocop*.yml,.standard.yml,{spec,rails,test}_helper.rb}'],
  },
  {
    programs: /\b(mvnw?|gradlew?)\b/,
    files: ['{pom.xml,*.gradle,*.gradle.kts,mvnw,gradlew,.mvn,checkstyle*.xml,detekt.yml}'],
  },
  { programs: /\bdotnet\b/, files: ['{*.{cs,fs,vb}proj,Directory.Build.*,.globalconfig,*.ruleset,*.runsettings}'] },
];

/** A task runner, like a command of no known family, can start any tool. */
const TASK_RUNNER = /\b(c?make|just|task|pre-commit|(ba)?sh)\b/;
const TASK_FILES = [
  '{Makefile,makefile,GNUmakefile,*.mk,justfile,Justfile,Taskfile.y{,a}ml,CMakeLists.txt}',
  '{.pre-commit-config.yaml,.clang-tidy,.clang-format,.shellcheckrc}',
];

/** What a pull request's CI runs is set at its head. */
const CI_FILES = [
  '.github/{workflows,actions}/**',
  '{.circleci,.buildkite}/**',
  '{Jenkinsfile,azure-pipelines*.y{,a}ml,.travis.yml,.drone.yml}',
];

/** A committed file here would take the place of an installed tool. */
const INSTALLED_PROGRAM = /(^|\/)(node_modules\/\.bin|\.?venv\/bin|vendor\/bin)\/|(^|\/)(node_modules|\.?venv)$/;

/** The changed paths that are scripts or settings behind a configured check. */
export function editedCheckInputs(files: FileDiff[], { checks, setup = '', services = '' }: Policy): string[] {
  if (checks.length === 0) return [];
  const named = new Set([join(services), ...[setup, ...checks.map(({ run }) => run)].flatMap(scriptsAndSettingsIn)]);
  const steerers = [...checks.map(steers), ...(checks.some(({ ci }) => ci) ? [globMatcher(CI_FILES)] : [])];
  const isInput = (path: string, isVendored: boolean): boolean =>
    named.has(path) || INSTALLED_PROGRAM.test(path) || (!isVendored && steerers.some((isSteering) => isSteering(path)));
  return files
    .filter((file) => [file.path, pathOn('base', file)].some((path) => isInput(path, file.setAside === 'vendored')))
    .filter(editsSettings)
    .map((file) => file.path);
}

/** The files of a check's tools, in the folders that it watches or above them. */
function steers({ run, paths = ['*'] }: ProjectCheck): (path: string) => boolean {
  const families = TOOL_FAMILIES.filter(({ programs }) => programs.test(run));
  const canStartAny = families.length === 0 || TASK_RUNNER.test(run);
  const toolFiles = (canStartAny ? TOOL_FAMILIES : families).flatMap(({ files }) => files);
  const isToolFile = globMatcher(canStartAny ? [...toolFiles, ...TASK_FILES] : toolFiles);
  const isWatched = globMatcher(paths);
  const isAbove = (folder: string): boolean =>
    folder === '.' || paths.some((glob) => !glob.includes('/') || join('.', glob).startsWith(`${folder}/`));
  return (path) => isToolFile(path) && (isWatched(path) || isAbove(dirname(path)));
}

const INTERPRETER = /^((ba|z|da)?sh|node|tsx|ts-node|python[\d.]*|ruby|php|perl|source|run|exec)$/;
const SETTINGS_OPTION = /^(-[cfp]|--(config[\w-]*|project|rcfile|require|import|settings)=?)$/;
const SCRIPT_OR_SETTINGS = /\.(sh|bash|ya?ml|toml|ini|cfg)$|^(\.\/)?(scripts?|bin|tools|ci)\//;

/** The paths that a command runs or takes options from, as opposed to the code that it is pointed at. */
function scriptsAndSettingsIn(command: string): string[] {
  let folder = '.';
  return command.split(/[;&|()\n]+/).flatMap((step) => {
    const bare = step.replace(/^(\s*\w+=\S*\s)+/, '');
    const words = (bare.match(/"[^"]*"|'[^']*'|[^\s=]+=?/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ''));
    if (words[0] === 'cd') folder = join(folder, words[1] ?? '');
    const paths = words.filter((word, index) => {
      const previous = words[index - 1];
      return (
        !previous ||
        INTERPRETER.test(basename(previous)) ||
        SETTINGS_OPTION.test(previous) ||
        SCRIPT_OR_SETTINGS.test(word)
      );
    });
    return paths.flatMap((path) => [join(folder, path), join(path)]);
  });
}

import { basename } from 'node:path/posix';
import type { DiffLine, FileDiff, Hunk } from '../diff.js';

/** Which of one side's lines of a hunk are settings of a tool. */
type SettingsIn = (lines: DiffLine[], heading: string) => DiffLine[];

/** Manifests mix such settings with versions and dependencies, so there the changed lines decide. */
const MANIFESTS: [name: RegExp, settingsIn: SettingsIn][] = [
  [/^(package|composer)\.json$/, settingsInJson],
  [/^(pyproject\.toml|setup\.cfg|Cargo\.toml)$/, settingsInTables],
  [/^(pom\.xml|Directory\.Build\.\w+)$|\.(gradle|gradle\.kts|(cs|fs|vb)proj)$/, settingsInBuildFile],
];

/** False for a manifest in which only versions, dependencies or descriptions changed. */
export function editsSettings(file: FileDiff): boolean {
  const settingsIn = MANIFESTS.find(([name]) => name.test(basename(file.path)))?.[1];
  if (!settingsIn || file.setAside || file.status === 'deleted' || file.status === 'renamed') return true;
  const settingsWithout = (kind: DiffLine['kind'], { lines, heading }: Hunk): string =>
    settingsIn(
      lines.filter((line) => line.kind !== kind),
      heading,
    )
      .map(({ text }) => text.trim().replace(/,$/, ''))
      .filter((text) => !/^(#.*|[\]{}]?)$/.test(text))
      .join('\n');
  return file.hunks.some((hunk) => settingsWithout('added', hunk) !== settingsWithout('removed', hunk));
}

const JSON_SETTINGS = /^(scripts|jest|ava|xo|mocha|nyc|c8|tap|prettier|eslint\w+|stylelint|babel|workspaces|config)$/;
const JSON_METADATA =
  /^(\w*[dD]ependencies(Meta)?|require(-dev)?|overrides|resolutions|engines|name|version|description|keywords|authors?|contributors|license|homepage|repository|bugs|funding|packageManager|files|exports|main|module|types|bin)$/;
const JSON_VERSION = /^\s*"[^"]+":\s*"([\^~<>=v ]*\d+[." ]|\*"|latest"|(workspace|catalog|npm|github):|dev-)/;

/** Where the hunk does not show which key a line lies under, all but a version is taken for a setting. */
function settingsInJson(lines: DiffLine[]): DiffLine[] {
  let outer: { indent: number; key: string }[] = [];
  return lines.filter(({ text }) => {
    const indent = text.search(/\S/);
    if (indent < 0) return false;
    outer = [...outer.filter((line) => line.indent < indent), { indent, key: /^\s*"([^"]+)":/.exec(text)?.[1] ?? '' }];
    const isUnder = (keys: RegExp): boolean => outer.some(({ key }) => keys.test(key));
    if (JSON_VERSION.test(text)) return false;
    return isUnder(JSON_SETTINGS) || text.includes('"scripts"') || (outer[0]?.indent !== 0 && !isUnder(JSON_METADATA));
  });
}

const SETTINGS_TABLE =
  /^(tool[.:](?!poetry|uv|pdm(?!\.scripts)|setuptools|flit|hatch\.(build|version|metadata)|bumpversion)|flake8|mypy|isort|coverage|pycodestyle|(workspace\.)?lints|profile\.test|test$|workspace$)/;
const METADATA_KEY = /^(\S*dependencies|classifiers|keywords|authors|install_requires|version|description)\b/;
const REQUIREMENT =
  /^\s*("?[\w.[\],-]+ ?([=<>~!]=|[<>]) ?\d|[\w-]+ = (\{.*\b(version|git|workspace) =|"[\^~=<>]*\d+[."]))/;

function settingsInTables(lines: DiffLine[], heading: string): DiffLine[] {
  let table: string | undefined;
  let key = heading;
  return lines.filter(({ text }) => {
    table = /^\[+([^\]]+)\]/.exec(text)?.[1] ?? table;
    if (/^\w/.test(text)) key = text;
    return table ? SETTINGS_TABLE.test(table) : !METADATA_KEY.test(key) && !REQUIREMENT.test(text);
  });
}

const BUILD_DEPENDENCY = /version|<(artifactId|groupId|scope|PackageReference)|["'][\w.-]+:[\w.-]+|libs\./i;
const BUILD_SETTING = /skip|exclu|ignore|enabled|fail|warn|lint|test|nullable|analy[sz]/i;

function settingsInBuildFile(lines: DiffLine[]): DiffLine[] {
  return lines.filter(({ text }) => BUILD_SETTING.test(text) && !BUILD_DEPENDENCY.test(text));
}

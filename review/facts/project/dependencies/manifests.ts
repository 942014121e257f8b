import { entriesAt, isTable, parseDocument } from '../documents.js';
import { withoutComments } from '../source.js';

/** A name, and a version or a source. The version is empty when any will do. */
export type Requirement = [name: string, version: string];

/** Undefined when the manifest is not valid. */
type ManifestReader = (text: string) => Promise<Requirement[] | undefined> | Requirement[];

const CARGO_TABLES = ['', 'workspace.', 'target.*.'].flatMap((scope) =>
  ['dependencies', 'dev-dependencies', 'build-dependencies'].map((table) => scope + table),
);
const POETRY_TABLES = ['dependencies', 'dev-dependencies', 'group.*.dependencies'].map(
  (table) => `tool.poetry.${table}`,
);

const MANIFESTS: [RegExp, ManifestReader][] = [
  [
    /(^|\/)package\.json$/,
    tables('json', ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies']),
  ],
  [/(^|\/)composer\.json$/, tables('json', ['require', 'require-dev'])],
  [/(^|\/)Cargo\.toml$/, tables('toml', CARGO_TABLES)],
  [/(^|\/)Pipfile$/, tables('toml', ['packages', 'dev-packages'])],
  [/(^|\/)pyproject\.toml$/, pyproject],
  [
    /(^|\/)([\w-]*requirements[\w.-]*|requirements\/[^/]+)\.(txt|in)$/,
    (text) => text.split('\n').flatMap(pythonRequirement),
  ],
  [/(^|\/)go\.mod$/, goModule],
  [/(^|\/)Gemfile$|\.gemspec$/, gems],
  [/(^|\/)pom\.xml$/, maven],
  [/\.gradle(\.kts)?$/, gradle],
  [/\.versions\.toml$/, gradleCatalog],
  [/\.(cs|fs|vb)proj$|(^|\/)(Directory\.\w+\.props|packages\.config)$/, nuget],
];

export function manifestReader(path: string): ManifestReader | undefined {
  return MANIFESTS.find(([pattern]) => pattern.test(path))?.[1];
}

function tables(format: 'json' | 'toml', paths: string[]): ManifestReader {
  return async (text) => {
    const document = await parseDocument(format, text);
    return document === undefined ? undefined : requirementsAt(document, paths);
  };
}

function requirementsAt(document: unknown, paths: string[]): Requirement[] {
  return paths.flatMap((path) => entriesAt(document, path.split('.'))).map(([name, spec]) => [name, versionOf(spec)]);
}

function versionOf(spec: unknown): string {
  if (!isTable(spec)) return typeof spec === 'string' ? spec : '';
  const parts = ['version', 'git', 'rev', 'tag', 'branch', 'path', 'url'].map((key) => spec[key]);
  return spec.workspace ? 'workspace' : parts.filter((part) => typeof part === 'string').join(' ');
}

async function pyproject(text: string): Promise<Requirement[] | undefined> {
  const document = await parseDocument('toml', text);
  if (document === undefined) return undefined;
  const lists = [
    ...entriesAt(document, ['project']).filter(([key]) => key === 'dependencies'),
    ...entriesAt(document, ['project', 'optional-dependencies']),
    ...entriesAt(document, ['dependency-groups']),
  ];
  const lines = lists.flatMap(([, list]) => list).filter((line) => typeof line === 'string');
  return [...lines.flatMap(pythonRequirement), ...requirementsAt(document, POETRY_TABLES)];
}

function pythonRequirement(line: string): Requirement[] {
  const [, name, version = ''] = /^\s*(\w[\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:([<>=!~@(][^;#\\]*)|[;#]|$)/.exec(line) ?? [];
  return name ? [[name.toLowerCase().replace(/[_.]/g, '-'), version.replace(/\s/g, '')]] : [];
}

function goModule(text: string): Requirement[] {
  const code = withoutComments('go.mod', text).replace(/^(exclude|retract)\s*\([^)]*\)/gm, '');
  const required = pairs(code, /^(?:require)?[ \t]+(\S+)[ \t]+(v\S+)[ \t\r]*$/gm);
  const replaced = pairs(code, /^(?:replace)?[ \t]+(\S+)[ \t]+(?:v\S+[ \t]+)?(=>.*\S)/gm);
  return [...required, ...replaced];
}

function gems(text: string): Requirement[] {
  const declared = pairs(
    withoutComments('Gemfile.rb', text),
    /(?:^[ \t]*gem|\.add_\w*dependency)[ (]+["']([^"']+)["'](.*)/gm,
  );
  return declared.map(([name, rest]) => {
    const parts = rest.matchAll(/(?:, *\[?|(?:git|github|ref|tag|branch|path): *)["']([^"']+)["']/g);
    return [name, [...parts].map(([, part]) => part).join(', ')];
  });
}

function maven(text: string): Requirement[] {
  const xml = withoutComments('pom.xml', text).replace(/<exclusions>.*?(<\/exclusions>|$)/gs, '');
  const properties = new Map(pairs(xml, /<([\w.-]+)>([^<]*)<\/\1>/g));
  return pairs(xml, /<(dependency|parent)>(.*?)(?:<\/\1>|$)/gs).map(([, body]) => {
    const { groupId, artifactId, version = '' } = Object.fromEntries(pairs(body, /<(\w+)>\s*([^<\s]*)/g));
    return [
      `${groupId}:${artifactId}`,
      version.replace(/\$\{([\w.-]+)\}/g, (slot, name) => properties.get(name) ?? slot),
    ];
  });
}

function gradle(text: string): Requirement[] {
  const code = withoutComments('build.gradle', text);
  const variables = new Map(pairs(code, /\b(\w+) *= *["']([\w.+-]+)["']/g));
  return [
    ...pairs(code, /^[ \t]*\w+[ (]+(?:\w+\()?["']([\w.-]+:[\w.-]+)(?::([^"']+))?["']/gm),
    ...[...code.matchAll(/\bgroup: *["'](.+?)["'], *name: *["'](.+?)["'], *version: *["'](.+?)["']/g)].map(
      ([, group, name, version = '']): Requirement => [`${group}:${name}`, version],
    ),
  ].map(([name, version]) => [name, version.replace(/\$\{?(\w+)\}?/, (slot, key) => variables.get(key) ?? slot)]);
}

async function gradleCatalog(text: string): Promise<Requirement[] | undefined> {
  const document = await parseDocument('toml', text);
  if (document === undefined) return undefined;
  const versions = new Map(requirementsAt(document, ['versions']));
  return entriesAt(document, ['libraries']).flatMap(([, library]): Requirement[] => {
    if (!isTable(library)) return pairs(String(library), /^([^:]+:[^:]+):?(.*)/g);
    const version = isTable(library.version) ? versions.get(String(library.version.ref)) : versionOf(library);
    return [[String(library.module ?? `${library.group}:${library.name}`), version ?? '']];
  });
}

function nuget(text: string): Requirement[] {
  const elements = /<(PackageReference|PackageVersion|package)\s([^>]*>(?:\s*<Version>[^<]*)?)/g;
  return pairs(withoutComments('project.xml', text), elements).flatMap(([, element]): Requirement[] => {
    const name = /\b(?:Include|Update|id)="([^"]+)"/.exec(element)?.[1];
    return name ? [[name, /\bVersion(?:Override)?(?:="|>)([^"<]+)/i.exec(element)?.[1] ?? '']] : [];
  });
}

function pairs(text: string, pattern: RegExp): [string, string][] {
  return [...text.matchAll(pattern)].map(([, first = '', second = '']) => [first, second]);
}

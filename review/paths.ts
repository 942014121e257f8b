import { basename, dirname, extname } from 'node:path/posix';
import picomatch from 'picomatch';

const EXTENSIONS = {
  typescript: ['.ts', '.mts', '.cts', '.tsx'],
  javascript: ['.js', '.mjs', '.cjs', '.jsx'],
  python: ['.py', '.pyi'],
  go: ['.go'],
  java: ['.java'],
  csharp: ['.cs'],
  php: ['.php'],
  ruby: ['.rb', '.rake'],
  rust: ['.rs'],
  c: ['.c'],
  cpp: ['.cc', '.cpp', '.cxx', '.h', '.hh', '.hpp', '.hxx'],
} as const;

export type Language = keyof typeof EXTENSIONS;

const LANGUAGE_BY_EXTENSION = new Map<string, Language>(
  Object.entries(EXTENSIONS).flatMap(([language, endings]) => endings.map((ending) => [ending, language as Language])),
);

export function languageOf(path: string): Language | undefined {
  return LANGUAGE_BY_EXTENSION.get(extname(path).toLowerCase());
}

export function extensionsOf(language: Language): readonly string[] {
  return EXTENSIONS[language];
}

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|testdata|e2e|[^/]+\.tests?)\//i;
const TEST_NAME = /^(test_|conftest\.|tests?\.)|[._-](test|spec|unittest|perftest|e2e|cy)s?\.|[a-z0-9]Tests?\.\w+$/;

export function isTest(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(basename(path));
}

export function isProse(path: string): boolean {
  return /\.(md|markdown|rst|adoc)$|^(readme|licen[cs]e|changelog|changes|history|authors|notice)(\.txt)?$/i.test(
    basename(path),
  );
}

/** The folders that hold a path, from the root (`''`) down. */
export function foldersOf(path: string): string[] {
  const folder = dirname(path);
  return folder === '.' ? [''] : [...foldersOf(folder), folder];
}

/** Matches as `.gitignore` does: a bare name at any depth, and a folder with everything below it. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const expanded = globs.flatMap((glob) => {
    const name = glob.replace(/\/$/, '');
    const rooted = name.includes('/') ? name.replace(/^\.?\//, '') : `**/${name}`;
    return [rooted, `${rooted}/**`];
  });
  const matches = picomatch(expanded, { dot: true, nonegate: true });
  return (path) => matches(path);
}

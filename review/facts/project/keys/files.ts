import { basename } from 'node:path/posix';
import { isTest } from '../../../paths.js';
import { linesOf } from '../../../text.js';
import { manifestReader } from '../dependencies/manifests.js';
import { type Format, isTable, parseDocument } from '../documents.js';

/** Each key, with its parents, and its value as JSON. A list is one value. */
export type Keys = Map<string, string>;

const FORMATS: [RegExp, Format | 'lines'][] = [
  [/\.(json|arb)$/i, 'json'],
  [/\.ya?ml$/i, 'yaml'],
  [/\.toml$/i, 'toml'],
  [/^\.env(\.|$)|\.(env|properties)$|^env\.(example|sample)$/i, 'lines'],
];
/** Files that a tool reads, and not the project's code. */
const FOR_TOOLS =
  /(^|\/)(\.(?!env)[^/]+(\/|$)|([jt]sconfig|biome|renovate|(docker-)?compose|openapi|swagger|mkdocs)[^/]*$|(docs?|fixtures|migrations|drizzle)\/)|schema\.json$/;
const ASSIGNMENT = /^[ \t]*(?:export )?([\w.-]+)[ \t]*[=:](.*)/;
const LOCALE = /^[a-z]{2,3}([-_][A-Za-z]{2,4})?$/;
const MAX_DEPTH = 20;

export function keyFormatOf(path: string): Format | 'lines' | undefined {
  if (FOR_TOOLS.test(path) || isTest(path) || manifestReader(path)) return undefined;
  return FORMATS.find(([pattern]) => pattern.test(basename(path)))?.[1];
}

export function isTranslation(path: string): boolean {
  return /locale|i18n|l10n|lang|translation|messages/i.test(path);
}

/** Undefined when the file is not valid. */
export async function keysOf(path: string, text: string): Promise<Keys | undefined> {
  const format = keyFormatOf(path);
  if (format === undefined) return undefined;
  if (format === 'lines') return new Map(assignmentsOf(text));
  const document = await parseDocument(format, text);
  return document === undefined ? undefined : new Map(flatten(withoutLocaleRoot(path, document), []));
}

function assignmentsOf(text: string): [string, string][] {
  return linesOf(text.replace(/\\\r?\n/g, '')).flatMap((line) => {
    const [, key, value = ''] = ASSIGNMENT.exec(line) ?? [];
    return key ? [[key, JSON.stringify(value.trim())]] : [];
  });
}

/** Rails nests a locale's keys under its name, which code leaves out. */
function withoutLocaleRoot(path: string, document: unknown): unknown {
  if (!isTable(document)) return {};
  const [root = '', ...others] = Object.keys(document);
  const isLocaleRoot = others.length === 0 && LOCALE.test(root) && path.split(/[/.]/).includes(root);
  return isLocaleRoot && isTranslation(path) ? document[root] : document;
}

function flatten(value: unknown, parents: string[]): [string, string][] {
  if (isTable(value) && parents.length < MAX_DEPTH) {
    return Object.entries(value).flatMap(([key, child]) => flatten(child, [...parents, key]));
  }
  // A YAML list may hold itself.
  return parents.length === 0 ? [] : [[parents.join('.'), typeof value === 'object' ? '""' : JSON.stringify(value)]];
}

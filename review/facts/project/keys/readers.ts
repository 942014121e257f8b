import { basename } from 'node:path/posix';
import { groupBy, unique } from '../../../collections.js';
import { compareText } from '../../../text.js';
import { isApplicationCode, rankReaders } from '../readers.js';
import { withoutComments } from '../source.js';
import type { DroppedKey, Reader } from '../types.js';
import type { LostKey } from './dropped.js';

const MAX_KEYS = 50;
const MAX_LINE_LENGTH = 1_000;
const ENVIRONMENT_NAME = /^[A-Z][A-Z\d]*(_[A-Z\d]+)*$/;
const SEVERAL_WORDS = /[a-z][A-Z]|\w[_ -]\w/;
const SETTINGS_OBJECT = /(config|settings|cfg|conf|messages)$/;
const LOOKUP =
  /(\b(t|tr|__|\w*[tT]rans\w*|\w*[mM]essage|get\w*|fetch|config|env)\(\s*|\b(config|settings|env|environ|ENV)\[|(i18nKey|\bid)=\{?)["'`:]$/;

interface Line {
  path: string;
  line: number;
  text: string;
}

/** The word to search for. Every spelling of a key holds its last part. */
export function clueTo({ key }: LostKey): string {
  return /^[\w.-]+$/.test(key) ? (key.split('.').findLast(Boolean) ?? key) : (key.trim().split('\n')[0] ?? '');
}

/** Keys with readers come first, and only the first few are kept. */
export function withReaders(keys: readonly LostKey[], lines: readonly Line[]): DroppedKey[] {
  const code = lines
    .filter(({ path, text }) => isApplicationCode(path) && text.length <= MAX_LINE_LENGTH)
    .map((line) => ({ ...line, text: withoutComments(line.path, line.text.replace(/^\s*\* .*/, '')) }));
  const byWord = groupBy(
    code.flatMap((line) => unique(line.text.match(/\w+/g) ?? []).map((word) => ({ word, line }))),
    ({ word }) => word,
  );
  return keys
    .map((lost) => {
      const candidates = (clueTo(lost).match(/\w+/g) ?? []).map((word) => byWord.get(word) ?? []);
      const rarest = candidates.sort((a, b) => a.length - b.length)[0] ?? [];
      return { ...lost, ...rankReaders(rarest.flatMap(({ line }) => readerAt(line, lost))) };
    })
    .sort((a, b) => weightOf(b) - weightOf(a) || compareText(a.key, b.key))
    .slice(0, MAX_KEYS);
}

function weightOf({ readers }: DroppedKey): number {
  return readers[0] ? 1 + Number(readers[0].isCertain) : 0;
}

function readerAt({ path, line, text }: Line, { key, paths }: LostKey): Reader[] {
  // `config["a"]["b"]`, `dig(:a, :b)` and .NET's `"a:b"` all spell `a.b`.
  const dotted = text.replace(/["']?\]\[["':]|(?<=\w), :(?=\w)|\?\.|(?<=\w):(?=\w)/g, '.');
  const usages = unique([text, dotted]).flatMap((spelling) => usagesIn(spelling, key, paths));
  return usages.length === 0 ? [] : [{ path, line, isCertain: usages.includes(true) }];
}

/** For each place in `text` that uses the key, whether that is certain. */
function usagesIn(text: string, key: string, paths: string[]): boolean[] {
  const pieces = text.split(key);
  return pieces.slice(1).flatMap((after, index) => {
    const before = pieces[index] ?? '';
    if (/[\w-]$/.test(before) || /^[\w-]/.test(after)) return [];
    return certaintyOf(key, before, after, paths) ?? [];
  });
}

function certaintyOf(key: string, before: string, after: string, paths: string[]): boolean | undefined {
  const isQuoted = /["'`]$|\$\{$/.test(before) && /^["'`}:]/.test(after);
  const isFromEnvironment = ENVIRONMENT_NAME.test(key) && /env\w*\W{1,3}$|\$\{?$/i.test(before);
  const isLookedUp = isQuoted && (key.includes('.') || LOOKUP.test(before));
  if (isFromEnvironment || isLookedUp || isOnSettings(before, paths)) return true;
  return isQuoted && SEVERAL_WORDS.test(key) ? false : undefined;
}

/** As in `config.retries`, or `limits.retries` for a key of `limits.json`. */
function isOnSettings(before: string, paths: string[]): boolean {
  const owner = /(\w+)(\.|\[["':])$/.exec(before.slice(-60))?.[1]?.toLowerCase();
  if (!owner) return false;
  return SETTINGS_OBJECT.test(owner) || paths.some((path) => basename(path).toLowerCase().startsWith(`${owner}.`));
}

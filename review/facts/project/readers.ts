import { groupBy } from '../../collections.js';
import { isMigrationPath, schemaDumpKind } from '../../migrations/paths.js';
import { isTest, languageOf } from '../../paths.js';
import { compareText } from '../../text.js';
import type { Reader, Readers } from './types.js';

const MAX_READERS = 10;
const OTHER_CODE =
  /\.(kt|scala|swift|dart|exs?|vue|svelte|astro|sql|prisma|xml|sh|html?|erb|haml|slim|jbuilder|twig|j2|jinja2?|hbs|ejs|cshtml|razor)$/i;
const NOT_OURS = /(^|\/)(vendor|node_modules|third_party|dist|docs?|fixtures|testdata)\/|\.(min|bundle)\.js$/;

/** Source, templates and queries, but no migrations, schema dumps, data, docs or other people's code. */
export function isApplicationCode(path: string): boolean {
  const isCode = languageOf(path) !== undefined || OTHER_CODE.test(path);
  return isCode && !NOT_OURS.test(path) && !isMigrationPath(path) && !schemaDumpKind(path);
}

/** One reader for each line: certain ones first, and tests after the code that they test. */
export function rankReaders(found: readonly Reader[]): Readers {
  const rank = ({ path, isCertain }: Reader): number => (isCertain ? 0 : 2) + Number(isTest(path));
  const ranked = found.toSorted((a, b) => rank(a) - rank(b) || compareText(a.path, b.path) || a.line - b.line);
  const readers = [...groupBy(ranked, placeOf).values()].flatMap((sameLine) => sameLine.slice(0, 1));
  return { readers: readers.slice(0, MAX_READERS), readerCount: readers.length };
}

export function placeOf({ path, line }: Pick<Reader, 'path' | 'line'>): string {
  return `${path}:${line}`;
}

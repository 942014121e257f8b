import { extname } from 'node:path/posix';

/** The offsets of a text from `start` up to `end`. */
export interface Range {
  start: number;
  end: number;
}

export interface Passage extends Range {
  kind: 'comment' | 'string';
}

const SLASH_COMMENT = /(?<![:\\])\/\/.*|(?<![\w*/"'])\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))/;
const HASH_COMMENT = /(?<!\S)#(?![[{]).*/;
const MARKUP_COMMENT = /<!--[\s\S]{0,5000}?-->|\{#.{0,500}?#\}|\{\{--[\s\S]{0,5000}?--\}\}|<%#[\s\S]{0,5000}?%>/;
const DOCSTRING = /^(?:(?<=:\r?\n)[ \t]*)?"""[\s\S]*?"""/;
const QUOTED = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/;
const TRIPLE_QUOTED = /"""[\s\S]*?"""|'''[\s\S]*?'''/;
const BACKTICKED = /`(?:[^`\\]|\\[\s\S]){0,20000}`/;
const RAW = /\br#"[\s\S]{0,20000}?"#/;
const HEREDOC = /<<[<~-]?["']?(?<tag>[A-Z_]{2,30})\b[\s\S]{0,20000}?^[ \t]*\k<tag>\b/;

function lexer(comments: RegExp[], strings: RegExp[]): RegExp {
  const either = (patterns: RegExp[]): string => patterns.map((pattern) => pattern.source).join('|');
  return new RegExp(`(?<comment>${either(comments)})|${either([...strings, QUOTED])}`, 'gm');
}

const LEXERS: [RegExp, RegExp][] = [
  [/^\.pyi?$/, lexer([HASH_COMMENT, DOCSTRING], [TRIPLE_QUOTED])],
  [/^\.(rb|rake|jbuilder|sh|bash|pl|exs?|ya?ml|toml|graphql|gql|tf)$/, lexer([HASH_COMMENT], [TRIPLE_QUOTED, HEREDOC])],
  [/^\.php$/, lexer([SLASH_COMMENT, HASH_COMMENT, MARKUP_COMMENT], [HEREDOC])],
  [/^\.sql$/, lexer([/--.*/, SLASH_COMMENT], [])],
  [/^\.(html?|erb|haml|slim|twig|j2|jinja2?|hbs|xml|txt)$/, lexer([MARKUP_COMMENT], [])],
];
const C_LIKE = lexer([SLASH_COMMENT, MARKUP_COMMENT], [TRIPLE_QUOTED, BACKTICKED, RAW]);

/** A close reading for any language, templates included, where no grammar is at hand. */
export function passagesOf(path: string, text: string): Passage[] {
  const extension = extname(path).toLowerCase();
  const pattern = LEXERS.find(([extensions]) => extensions.test(extension))?.[1] ?? C_LIKE;
  return [...text.matchAll(pattern)].map((match) => ({
    kind: match.groups?.comment ? 'comment' : 'string',
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** Every offset and line stays where it was. */
export function blankOut(text: string, passages: readonly Range[]): string {
  const pieces = passages.map(
    ({ start, end }, index) => text.slice(passages[index - 1]?.end ?? 0, start) + blank(text.slice(start, end)),
  );
  return pieces.join('') + text.slice(passages.at(-1)?.end ?? 0);
}

export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

export function withoutComments(path: string, text: string): string {
  return blankOut(
    text,
    passagesOf(path, text).filter((passage) => passage.kind === 'comment'),
  );
}

/** Gives the number of the line that holds an offset of `text`. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks = [...text.matchAll(/\n/g)].map((match) => match.index);
  return (offset) => countWhile(breaks, (index) => index < offset) + 1;
}

/** The one of `ranges`, which are in order and apart, that holds `offset`. */
export function rangeAt<Item extends Range>(ranges: readonly Item[], offset: number): Item | undefined {
  const range = ranges[countWhile(ranges, ({ end }) => end <= offset)];
  return range && range.start <= offset ? range : undefined;
}

/** A binary search for the length of the opening run of `items` that `holds`. */
function countWhile<Item>(items: readonly Item[], holds: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
